"""All the state that gateways and workers share. They keep none of their own."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import sqlalchemy as sa

from isopleth.errors import UnavailableError
from isopleth_services.database.connection import Database
from isopleth_services.database.migrations import migrate
from isopleth_services.database.queue import RunQueue
from isopleth_services.database.schema import installation
from isopleth_services.settings import Settings
from isopleth_services.storage.artifacts import Artifacts, open_store

LONGEST_PAUSE = 5.0
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stores:
    database: Database
    queue: RunQueue
    artifacts: Artifacts

    @classmethod
    def open(cls, settings: Settings) -> Self:
        database, store = Database(settings), open_store(settings)
        migrate(database)
        [(name,)] = database.run(sa.select(installation.c.id))
        return cls(database, RunQueue(database), Artifacts(store, name))


def patiently[T](action: Callable[..., T], *arguments: object) -> T:
    """Wait out an outage of the database or the store, however long. No job fails because of one."""
    pause = 0.1
    while True:
        try:
            return action(*arguments)
        except UnavailableError as error:
            log_outage(error)
            time.sleep(pause := min(2 * pause, LONGEST_PAUSE))


def log_outage(error: UnavailableError) -> None:
    log.warning("%s", error, extra={"cause": error.__cause__})
