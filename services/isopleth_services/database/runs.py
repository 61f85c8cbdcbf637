"""What a worker records about one run of a job.

Every write may be repeated, by a worker that replays the run or by a frozen one that wakes. None has any effect once
the job has ended or been given another run.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from isopleth.client.status import Failure, State
from isopleth.plans import Round
from isopleth_services.database.connection import Database
from isopleth_services.database.schema import jobs
from isopleth_services.database.transitions import UNFINISHED, announce, end, storable


@dataclass(frozen=True)
class Run:
    database: Database
    id: str

    @property
    def _this(self) -> sa.ColumnElement[bool]:
        return (jobs.c.run == self.id) & UNFINISHED

    def start(self) -> sa.Row | None:
        """The job's row, unless the job has ended."""
        with self.database.transaction() as connection:
            first = self._this & (jobs.c.state == State.QUEUED)
            if not announce(connection, first, "started", "Started", state=State.RUNNING):
                connection.execute(jobs.update().where(self._this).values(restarts=jobs.c.restarts + 1))
            return connection.execute(jobs.select().where(self._this)).one_or_none()

    def wanted(self) -> bool:
        return bool(self.database.run(sa.select(jobs.c.number).where(self._this)))

    def advance(self, step: int, round_: Round) -> None:
        """Tell the watchers of a step, counted from 1, unless they know of it."""
        progress = {"steps": step, "done": round_.done, "restarts": 0, "strikes": 0}
        with self.database.transaction() as connection:
            announce(connection, self._this & (jobs.c.steps < step), round_.kind, round_.label, **progress)

    def set_strikes(self, strikes: int) -> None:
        self.database.run(jobs.update().where(self._this).values(strikes=strikes))

    def succeed(self, files: Mapping[str, str]) -> None:
        self._end(State.SUCCEEDED, "Finished", done=1.0, files=files)

    def fail(self, failure: Failure) -> None:
        self._end(State.FAILED, failure.message, error=failure.error, message=storable(failure.message))

    def _end(self, state: State, text: str, **changes: Any) -> None:
        with self.database.transaction() as connection:
            end(connection, self._this, state, text, **changes)
