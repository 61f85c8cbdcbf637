"""Putting uploads and new jobs on record."""

import hashlib
import json
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from isopleth.client.backend import derive_id, name_taken
from isopleth.client.status import State
from isopleth.errors import BusyError
from isopleth.jobs.catalog import JobSpec
from isopleth_services.database.connection import Database
from isopleth_services.database.queue import RunQueue
from isopleth_services.database.schema import installation, jobs, uploads
from isopleth_services.database.transitions import UNFINISHED, new_run


@dataclass(frozen=True)
class Submission:
    name: str
    spec: JobSpec
    uploads: Mapping[str, tuple[str, str]]  # role: (name, sha256)

    def fingerprint(self) -> str:
        """Without the defaults, so that a release with a new option still knows a repeated request."""
        asked = [self.spec.kind, self.spec.model_dump_json(exclude_defaults=True), sorted(self.uploads.items())]
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()


class MissingUploadsError(Exception):
    def __init__(self, digests: Collection[str]) -> None:
        self.digests = sorted(digests)


@dataclass(frozen=True)
class Intake:
    database: Database
    queue: RunQueue
    owner: str
    most_queued: int

    def add_upload(self, sha256: str, key: str) -> None:
        row = {"key": key, "used": time.time()}
        insert = self.database.upsert(uploads).values(owner=self.owner, sha256=sha256, **row)
        self.database.run(insert.on_conflict_do_update(index_elements=["owner", "sha256"], set_=row))

    def add_jobs(self, submissions: Sequence[Submission], campaign: str) -> list[str]:
        """All or none. A job that is on record already stays as it is."""
        ids = [derive_id(self.owner, campaign, submission.name) for submission in submissions]
        with self.database.transaction() as connection:
            _take_turn(connection)
            if new := _unknown(connection, ids, submissions):
                self._check_room(connection, len(new))
                keys = self._use_uploads(connection, new.values())
                rows = [self._row(job_id, campaign, submission, keys) for job_id, submission in new.items()]
                connection.execute(jobs.insert(), rows)
                for row in rows:
                    self.queue.add(connection, row["run"], self.owner, campaign)
        return ids

    def retry(self, ids: Sequence[str]) -> None:
        stopped = jobs.c.id.in_(ids) & (jobs.c.owner == self.owner) & jobs.c.state.in_([State.FAILED, State.CANCELLED])
        with self.database.transaction() as connection:
            _take_turn(connection)
            found = connection.execute(sa.select(jobs.c.id, jobs.c.campaign).where(stopped).order_by("number")).all()
            self._check_room(connection, len(found))
            for job in found:
                connection.execute(jobs.update().where(jobs.c.id == job.id).values(fresh := new_run()))
                self.queue.add(connection, fresh["run"], self.owner, job.campaign)

    def _check_room(self, connection: sa.Connection, more: int) -> None:
        waiting = connection.execute(sa.select(sa.func.count()).where(UNFINISHED, jobs.c.owner == self.owner)).one()[0]
        if more and waiting + more > self.most_queued:
            raise BusyError(f"A token may have {self.most_queued:,} unfinished jobs, and yours has {waiting:,}.")

    def _use_uploads(self, connection: sa.Connection, submissions: Collection[Submission]) -> dict[str, str]:
        """The uploads' keys by digest. Marking them as used keeps a sweep that runs meanwhile off them."""
        needed = {sha256 for submission in submissions for _, sha256 in submission.uploads.values()}
        use = (
            uploads.update().where(uploads.c.owner == self.owner, uploads.c.sha256.in_(needed)).values(used=time.time())
        )
        keys = {row.sha256: row.key for row in connection.execute(use.returning(uploads.c.sha256, uploads.c.key))}
        if missing := needed - keys.keys():
            raise MissingUploadsError(missing)
        return keys

    def _row(self, job_id: str, campaign: str, submission: Submission, keys: Mapping[str, str]) -> dict[str, Any]:
        return new_run() | {
            "id": job_id,
            "owner": self.owner,
            "campaign": campaign,
            "name": submission.name,
            "kind": submission.spec.kind,
            "spec": submission.spec.model_dump_json(),
            "uploads": {role: [name, keys[sha256]] for role, (name, sha256) in submission.uploads.items()},
            "fingerprint": submission.fingerprint(),
            "submitted": time.time(),
            "events": 0,
        }


def _take_turn(connection: sa.Connection) -> None:
    """Locks a row until the transaction ends, so that two gateways cannot both find a name free, or room left."""
    connection.execute(installation.update().values(id=installation.c.id))


def _unknown(connection: sa.Connection, ids: Sequence[str], submissions: Sequence[Submission]) -> dict[str, Submission]:
    known = {
        job.id: job.fingerprint
        for job in connection.execute(sa.select(jobs.c.id, jobs.c.fingerprint).where(jobs.c.id.in_(ids)))
    }
    new = {}
    for job_id, submission in zip(ids, submissions, strict=True):
        if job_id not in known:
            new[job_id], known[job_id] = submission, submission.fingerprint()
        elif known[job_id] != submission.fingerprint():
            raise name_taken(submission.name)
    return new
