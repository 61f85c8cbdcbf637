"""One owner's view of the jobs. Another owner's job looks just like one that does not exist."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from isopleth.client.backend import JobFilter, no_such_job
from isopleth.client.status import Event, Failure, JobStatus, State, Tally
from isopleth.errors import NotFoundError
from isopleth_services.database.connection import Database
from isopleth_services.database.queue import RunQueue
from isopleth_services.database.schema import events, jobs
from isopleth_services.database.transitions import UNFINISHED, end

_STATUS = jobs.c[
    "number", "id", "kind", "name", "campaign", "spec", "state", "done", "submitted", "finished", "error", "message"
]
_EVENTS_AT_ONCE = 1000


class News(NamedTuple):
    events: list[Event]
    last: bool


@dataclass(frozen=True)
class Ledger:
    database: Database
    queue: RunQueue
    owner: str

    def status(self, job_id: str) -> JobStatus:
        return _status(self._job(job_id, *_STATUS))

    def page(self, among: JobFilter, before: int | None, size: int) -> list[tuple[int, JobStatus]]:
        """Newest first, each with its number, before which the next page begins."""
        earlier = [] if before is None else [jobs.c.number < before]
        query = sa.select(*_STATUS).where(*self._matching(among), *earlier).order_by(jobs.c.number.desc()).limit(size)
        return [(job.number, _status(job)) for job in self.database.run(query)]

    def tally(self, among: JobFilter) -> Tally:
        share = sa.func.sum(sa.case((UNFINISHED, jobs.c.done), else_=1.0))
        query = sa.select(jobs.c.state, sa.func.count(), share).where(*self._matching(among)).group_by(jobs.c.state)
        rows = self.database.run(query)
        counts = {State(state): count for state, count, _ in rows}
        return Tally(counts, sum(done for *_, done in rows) / sum(counts.values()) if counts else 1.0)

    def news(self, job_id: str, start: int) -> News:
        job = self._job(job_id, jobs.c.number, jobs.c.state, jobs.c.events)
        stop = min(job.events, start + _EVENTS_AT_ONCE)
        wanted = (events.c.job == job.number) & (events.c.sequence >= start) & (events.c.sequence < stop)
        query = sa.select(*events.c["sequence", "kind", "message", "done"]).where(wanted).order_by("sequence")
        found = [Event(*row) for row in self.database.run(query)] if start < stop else []
        return News(found, last=State(job.state).final and stop == job.events)

    def files(self, job_id: str) -> dict[str, str]:
        job = self._job(job_id, jobs.c.state, jobs.c.files)
        if job.state != State.SUCCEEDED:
            raise NotFoundError(f"Job {job_id} has no files: its state is {job.state}.")
        return job.files

    def cancel(self, ids: Sequence[str]) -> None:
        self.check_known(ids)
        with self.database.transaction() as connection:
            runs = end(connection, self._among(ids), State.CANCELLED, "Cancelled")
        self.queue.withdraw(runs)

    def delete(self, ids: Sequence[str]) -> None:
        self.cancel(ids)
        self.database.run(jobs.delete().where(self._among(ids)))

    def check_known(self, ids: Sequence[str]) -> None:
        known = {job.id for job in self.database.run(sa.select(jobs.c.id).where(self._among(ids)))}
        if unknown := [job_id for job_id in ids if job_id not in known]:
            raise no_such_job(unknown[0])

    def _job(self, job_id: str, *columns: sa.ColumnElement[Any]) -> sa.Row:
        if not (found := self.database.run(sa.select(*columns).where(self._among([job_id])))):
            raise no_such_job(job_id)
        return found[0]

    def _among(self, ids: Sequence[str]) -> sa.ColumnElement[bool]:
        # Joining an empty text to the owner keeps SQLite from reading all of their jobs to find a few ids.
        return jobs.c.id.in_(list(filter(str.isalnum, ids))) & (jobs.c.owner + "" == self.owner)

    def _matching(self, among: JobFilter) -> list[sa.ColumnElement[bool]]:
        asked = {"owner": self.owner, "campaign": among.campaign, "kind": among.kind}
        states = [jobs.c.state.in_(set(among.states))] if among.states else []
        return [*(jobs.c[column] == value for column, value in asked.items() if value), *states]


def _status(job: sa.Row) -> JobStatus:
    return JobStatus(
        id=job.id,
        kind=job.kind,
        name=job.name,
        campaign=job.campaign,
        spec_json=job.spec,
        state=State(job.state),
        done=job.done,
        submitted=datetime.fromtimestamp(job.submitted, UTC),
        finished=datetime.fromtimestamp(job.finished, UTC) if job.finished else None,
        failure=Failure(job.error, job.message) if job.error else None,
    )
