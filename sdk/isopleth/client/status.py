"""What is known of a job, in the same terms in this process and on a service."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Self

from isopleth.errors import InputError, IsoplethError, JobError, MissingExtraError


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def final(self) -> bool:
        return self not in (State.QUEUED, State.RUNNING)


@dataclass(frozen=True)
class Event:
    sequence: int  # 0, 1, 2, ... within a job
    kind: str  # "started"; "epoch" or "step" for each finished round; then the job's final state
    message: str
    done: float  # the share of the job that is finished


@dataclass(frozen=True)
class Failure:
    """An error as text, so that it can be stored, sent, and raised again."""

    error: str
    message: str

    @classmethod
    def of(cls, error: BaseException) -> Self:
        for name, known in _ERRORS.items():
            if isinstance(error, known):
                return cls(name, str(error))
        return cls(JobError.__name__, f"{type(error).__name__}: {error}")

    def exception(self) -> IsoplethError:
        return _ERRORS.get(self.error, JobError)(self.message)


_ERRORS = {error.__name__: error for error in (InputError, MissingExtraError, JobError)}


@dataclass(frozen=True)
class JobStatus:
    id: str
    kind: str
    name: str
    campaign: str
    spec_json: str
    state: State
    done: float
    submitted: datetime
    finished: datetime | None = None
    failure: Failure | None = None


@dataclass(frozen=True)
class Tally:
    """The joint progress of many jobs."""

    counts: Mapping[State, int]
    done: float  # a job that has ended counts as whole, however it ended

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def final(self) -> bool:
        return all(state.final for state in self.counts)

    @property
    def message(self) -> str:
        return ", ".join(f"{self.counts[state]} {state}" for state in State if state in self.counts) or "no jobs"
