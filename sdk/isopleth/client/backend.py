"""What a client needs from whatever runs its jobs."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol
from uuid import uuid4

from isopleth.client.status import Event, JobStatus, State, Tally
from isopleth.errors import InputError, NotFoundError
from isopleth.jobs.catalog import JobSpec
from isopleth.jobs.uploads import Upload

LONGEST_NAME = 200


@dataclass(frozen=True)
class Request:
    spec: JobSpec
    uploads: Mapping[str, Upload]
    # Submitting a name again, in the same campaign, gives the same job. That makes it safe to repeat a call.
    name: str = field(default_factory=lambda: uuid4().hex[:16])

    def __post_init__(self) -> None:
        check_name("job", self.name)


@dataclass(frozen=True)
class JobFilter:
    """An empty field matches every job."""

    campaign: str = ""
    kind: str = ""
    states: tuple[State, ...] = ()


class Backend(Protocol):
    def submit(self, requests: Sequence[Request], campaign: str) -> list[str]:
        """The jobs' ids. Jobs of a campaign give way to the others."""

    def status(self, job_id: str) -> JobStatus: ...

    def statuses(self, among: JobFilter) -> Iterator[JobStatus]:
        """Newest first."""

    def tally(self, among: JobFilter) -> Tally: ...

    def watch(self, job_id: str, start: int) -> Iterator[Event]:
        """Every event from `start` on, until the job has ended."""

    def files(self, job_id: str, names: Collection[str]) -> dict[str, bytes]:
        """A succeeded job's files: those named, or all."""

    def cancel(self, job_ids: Sequence[str]) -> None:
        """Jobs that have ended stay as they are."""

    def retry(self, job_ids: Sequence[str]) -> None:
        """Start failed and cancelled jobs again. Others stay as they are."""

    def delete(self, job_ids: Sequence[str]) -> None: ...

    def close(self) -> None: ...


def check_name(subject: str, name: str) -> None:
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise InputError(f"A {subject}'s name needs 1 to {LONGEST_NAME} printable characters, unlike {name!r:.60}.")


def derive_id(owner: str, campaign: str, name: str) -> str:
    """The same name gives the same id, and one owner's names never collide with another's."""
    return hashlib.sha256(json.dumps([owner, campaign, name]).encode()).hexdigest()[:24]


def content_digests() -> Callable[[bytes], str]:
    """SHA-256 that remembers, for a batch in which thousands of jobs share one table."""
    return cache(lambda content: hashlib.sha256(content).hexdigest())


def no_such_job(job_id: str) -> NotFoundError:
    return NotFoundError(f"There is no job {job_id!r:.60}.")


def name_taken(name: str) -> InputError:
    return InputError(f"A job named {name!r} was submitted before with other options or files. Choose a new name.")
