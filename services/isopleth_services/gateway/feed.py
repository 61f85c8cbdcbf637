"""Waking watchers. One query looks for news on behalf of all of them, however many they are."""

import threading
import time
from contextlib import suppress

import sqlalchemy as sa

from isopleth.errors import UnavailableError
from isopleth_services.database.connection import Database
from isopleth_services.database.schema import jobs

POLL_SECONDS = 0.04


class Feed:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[threading.Event, tuple[str, int]] = {}
        self._changed = threading.Condition()
        threading.Thread(target=self._poll, name="feed", daemon=True).start()

    def wait(self, job_id: str, sequence: int, bell: threading.Event) -> None:
        """Until the job has that event or is deleted, or someone else rings the bell."""
        with self._changed:
            self._waiting[bell] = job_id, sequence
            self._changed.notify()
        bell.wait(timeout=10)
        with self._changed:
            del self._waiting[bell]

    def _poll(self) -> None:
        while True:
            with self._changed:
                waiting = dict(self._changed.wait_for(lambda: self._waiting))
            with suppress(UnavailableError):
                self._ring(waiting)
            time.sleep(POLL_SECONDS)

    def _ring(self, waiting: dict[threading.Event, tuple[str, int]]) -> None:
        query = sa.select(jobs.c.id, jobs.c.events).where(jobs.c.id.in_({job_id for job_id, _ in waiting.values()}))
        counts = {job.id: job.events for job in self._database.run(query)}
        for bell, (job_id, sequence) in waiting.items():
            if job_id not in counts or sequence < counts[job_id]:
                bell.set()
