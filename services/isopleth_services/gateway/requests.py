"""Checking what a request holds, before any of it is kept."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from isopleth.client import wire
from isopleth.client.backend import JobFilter, check_name
from isopleth.client.v1 import jobs_pb2 as pb
from isopleth.errors import InputError
from isopleth.jobs.catalog import parse_spec
from isopleth_services.database.intake import Submission

LONGEST_SPEC = 64 << 10
MOST_UPLOADS = 64
LARGEST_NUMBER = 2**31 - 1


def batch[T](items: Sequence[T]) -> list[T]:
    if len(items) > wire.JOBS_PER_CALL:
        raise InputError(f"One call may name {wire.JOBS_PER_CALL} jobs, and this one has {len(items):,}.")
    return list(items)


def submission(job: pb.Submission) -> Submission:
    check_name("job", job.name)
    if len(job.spec_json) > LONGEST_SPEC:
        raise InputError(f"A job's options may take {LONGEST_SPEC:,} characters.")
    if len(job.uploads) > MOST_UPLOADS:
        raise InputError(f"A job may read {MOST_UPLOADS} files.")
    for role, file in job.uploads.items():
        if len(role) > 64 or len(file.name) > 255 or not re.fullmatch("[0-9a-f]{64}", file.sha256):
            raise InputError(f"The upload {role!r:.60} needs a short name and a SHA-256 digest in hexadecimal.")
    files = {role: (file.name, file.sha256) for role, file in job.uploads.items()}
    return Submission(job.name, parse_spec(job.spec_json), files)


def campaign(name: str) -> str:
    if name:
        check_name("campaign", name)
    return name


def job_filter(among: pb.Filter) -> JobFilter:
    campaign(among.campaign)
    if among.kind:
        check_name("kind", among.kind)
    return wire.read_filter(among)


def page_start(token: str) -> int | None:
    if token and not (re.fullmatch("[0-9]{1,10}", token) and int(token) <= LARGEST_NUMBER):
        raise InputError("The page token is not one that this service gave.")
    return int(token) if token else None


def receive(messages: Iterator[pb.UploadRequest], file: BinaryIO, most_mb: float) -> None:
    """An upload says its size first, so that one which is too large is refused before it is sent."""
    size = None
    for message in messages:
        size = message.size if size is None else size
        if size > most_mb * 1e6:
            raise InputError(f"The file has {size / 1e6:,.1f} MB, and this service takes up to {most_mb:g} MB.")
        file.write(message.chunk)
        if file.tell() > size:
            break
    if file.tell() != size:
        raise InputError("The upload is not of the size that it stated.")
