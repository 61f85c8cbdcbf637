"""Removing the artifacts that no job needs. Safe at any time, and from several processes at once."""

import logging
import time
from collections.abc import Callable

import sqlalchemy as sa

from isopleth.client.wire import JOBS_PER_CALL, pieces
from isopleth_services.database.connection import Database
from isopleth_services.database.schema import jobs, uploads
from isopleth_services.database.transitions import UNFINISHED
from isopleth_services.storage.artifacts import Shelf, holder_of
from isopleth_services.stores import Stores

# An upload comes before the job that needs it, so an unused one is kept for a while.
GRACE_SECONDS = 3600.0
log = logging.getLogger(__name__)


def sweep(stores: Stores, grace: float = GRACE_SECONDS) -> int:
    """Return how many artifacts were removed."""
    database, long_ago = stores.database, time.time() - grace
    stores.queue.forget_ended(before=long_ago)
    removed = (
        _clear(stores, Shelf.CHECKPOINTS, lambda: _runs(database, UNFINISHED))
        + _clear(stores, Shelf.RESULTS, lambda: _runs(database, sa.true()))
        + _clear(stores, Shelf.UPLOADS, lambda: _keep_uploads(database, long_ago), written_before=long_ago)
    )
    log.info("Swept", extra={"artifacts": removed})
    return removed


def _clear(stores: Stores, shelf: Shelf, holders: Callable[[], set[str]], written_before: float = float("inf")) -> int:
    # The store is listed before the database is read, so the holder of whatever is listed is on record by then.
    entries = stores.artifacts.entries(shelf)
    needed = holders()
    unneeded = [key for key, modified in entries if holder_of(key) not in needed and modified < written_before]
    for key in unneeded:
        stores.artifacts.delete(key)
    return len(unneeded)


def _runs(database: Database, which: sa.ColumnElement[bool]) -> set[str]:
    return {job.run for job in database.run(sa.select(jobs.c.run).where(which))}


def _keep_uploads(database: Database, long_ago: float) -> set[str]:
    """Forget the uploads that no job has, unless a job has asked for them lately. Return the holders of the rest."""
    in_jobs = {key for job in database.run(sa.select(jobs.c.uploads)) for _, key in job.uploads.values()}
    idle = [upload.key for upload in database.run(sa.select(uploads.c.key)) if upload.key not in in_jobs]
    for keys in pieces(idle, JOBS_PER_CALL):
        database.run(uploads.delete().where(uploads.c.key.in_(keys), uploads.c.used < long_ago))
    on_offer = {upload.key for upload in database.run(sa.select(uploads.c.key))}
    return set(map(holder_of, in_jobs | on_offer))
