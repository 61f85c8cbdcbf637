"""The rounds whose tasks wait for an actor."""

import threading
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass

from isopleth.client.status import Failure
from isopleth.errors import JobError
from isopleth.plans import Task

LARGEST_BATCH = 16
MOST_DEATHS = 4  # of actors under one task. A lost node is one death, so there is room for bad luck.


class Work:
    """One round. It is over when every task has a record, one has failed, or nobody wants it any more."""

    def __init__(self, job_id: str, tasks: Sequence[Task], urgent: bool) -> None:
        self.job_id, self.tasks, self.urgent = job_id, tasks, urgent
        self.waiting = deque(range(len(tasks)))
        self.records: dict[int, bytes] = {}
        self.deaths: Counter[int] = Counter()
        self.failure: Failure | None = None
        self.over = threading.Event()


@dataclass(frozen=True)
class Batch:
    work: Work
    indices: list[int]

    @property
    def tasks(self) -> list[Task]:
        return [self.work.tasks[index] for index in self.indices]


class Backlog:
    """Urgent rounds come first. Among equals, rounds take turns."""

    def __init__(self, actors: int) -> None:
        self._actors = actors
        self._works: list[Work] = []
        self._changed = threading.Condition()

    def add(self, work: Work) -> None:
        with self._changed:
            self._works.append(work)
            self._settle(work, [])

    def end(self, work: Work, failure: Failure | None = None) -> None:
        with self._changed:
            if not work.over.is_set():
                work.failure = failure
                self._works.remove(work)
                work.over.set()

    def holds_more_than(self, tasks: int, timeout: float | None) -> bool:
        """Wait until more than so many tasks have no record yet."""
        with self._changed:
            return self._changed.wait_for(
                lambda: sum(len(work.tasks) - len(work.records) for work in self._works) > tasks, timeout
            )

    def take(self, timeout: float | None) -> Batch | None:
        with self._changed:
            ready = self._changed.wait_for(lambda: [work for work in self._works if work.waiting], timeout)
            if not ready:
                return None
            work = max(ready, key=lambda work: work.urgent)
            self._works.remove(work)
            self._works.append(work)
            return Batch(work, [work.waiting.popleft() for _ in range(self._batch_size(work))])

    def deliver(self, batch: Batch, records: Sequence[bytes]) -> None:
        """The records of a batch's first tasks. The others wait again."""
        with self._changed:
            batch.work.records.update(zip(batch.indices, records, strict=False))
            self._settle(batch.work, batch.indices[len(records) :])

    def lose(self, batch: Batch, reason: str) -> None:
        with self._changed:
            batch.work.deaths.update(batch.indices)
            if max(batch.work.deaths.values()) >= MOST_DEATHS:
                text = f"One of the job's tasks ended its process {MOST_DEATHS} times. The last time, {reason}."
                self.end(batch.work, Failure.of(JobError(text)))
            self._settle(batch.work, batch.indices)

    def _settle(self, work: Work, again: Sequence[int]) -> None:
        work.waiting.extendleft(reversed(again))
        if len(work.records) == len(work.tasks):
            self.end(work)
        self._changed.notify_all()

    def _batch_size(self, work: Work) -> int:
        """Batches shrink towards a round's end, so that the actors finish together. Suspects go one by one."""
        return 1 if work.deaths else max(1, min(LARGEST_BATCH, len(work.waiting) // (2 * self._actors)))
