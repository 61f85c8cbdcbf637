"""Noticing that a worker is dead or frozen, and putting its runs back in the queue. DBOS has no leases of its own.

No clocks are compared. A worker is dead when another has looked several times and found its count of beats the same,
so neither a skewed clock nor an outage of the database condemns anyone.
"""

import logging
from collections import Counter

from dbos import DBOS
from prometheus_client import Counter as Metric

from isopleth_services.database.schema import workers
from isopleth_services.stores import Stores

BEATS_PER_LEASE = 6

TAKEOVERS = Metric("isopleth_takeovers", "Runs put back in the queue because their worker had gone.")
log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, stores: Stores, worker_id: str) -> None:
        self._database, self._queue, self._id = stores.database, stores.queue, worker_id
        self._sightings: Counter[tuple[str, int]] = Counter()

    def beat(self) -> None:
        insert = self._database.upsert(workers).values(id=self._id, beats=0)
        self._database.run(insert.on_conflict_do_update(index_elements=["id"], set_={"beats": workers.c.beats + 1}))

    def leave(self) -> None:
        """The others then take over at their next look, without waiting for the lease to run out."""
        self._database.run(workers.delete().where(workers.c.id == self._id))

    def take_over(self) -> None:
        holders = self._queue.holders()  # read first: a worker has beaten before it takes a run
        if gone := holders - self._living() - {self._id}:
            runs = DBOS.recover_workflows(sorted(gone))
            TAKEOVERS.inc(len(runs))
            log.warning("Taking over", extra={"workers": sorted(gone), "runs": len(runs)})

    def _living(self) -> set[str]:
        seen = [(worker.id, worker.beats) for worker in self._database.run(workers.select())]
        self._sightings = Counter({sighting: self._sightings[sighting] + 1 for sighting in seen})
        silent = [sighting for sighting, times in self._sightings.items() if times > BEATS_PER_LEASE]
        for name, beats in silent:
            self._database.run(workers.delete().where(workers.c.id == name, workers.c.beats == beats))
        return {name for name, _ in seen} - {name for name, _ in silent}
