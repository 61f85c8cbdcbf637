"""The one way in which jobs change state: together with the event that tells of it."""

import time
from typing import Any
from uuid import uuid4

import sqlalchemy as sa

from isopleth.client.status import State
from isopleth_services.database.schema import events, jobs

LONGEST_MESSAGE = 4000
UNFINISHED = jobs.c.state.in_([state for state in State if not state.final])


def new_run() -> dict[str, Any]:
    blank = dict.fromkeys(["finished", "error", "message", "files"])
    return blank | {"run": uuid4().hex, "state": State.QUEUED, "done": 0.0, "steps": 0, "restarts": 0, "strikes": 0}


def announce(
    connection: sa.Connection, which: sa.ColumnElement[bool], kind: str, text: str, **changes: Any
) -> list[str]:
    """Change the jobs that match, give each its next event, and return their runs."""
    update = jobs.update().where(which).values(events=jobs.c.events + 1, **changes)
    changed = connection.execute(update.returning(jobs.c.number, jobs.c.events, jobs.c.done, jobs.c.run)).all()
    told = [{"job": job.number, "sequence": job.events - 1, "done": job.done} for job in changed]
    if told:
        connection.execute(events.insert().values(kind=kind, message=storable(text)), told)
    return [job.run for job in changed]


def end(connection: sa.Connection, which: sa.ColumnElement[bool], state: State, text: str, **changes: Any) -> list[str]:
    """Whoever ends a job first decides how it ended."""
    return announce(connection, which & UNFINISHED, state, text, state=state, finished=time.time(), **changes)


def storable(text: str) -> str:
    """A message may quote a user's cell, and PostgreSQL holds neither a NUL nor half a surrogate pair."""
    return text[:LONGEST_MESSAGE].replace("\0", "\N{REPLACEMENT CHARACTER}").encode(errors="replace").decode()
