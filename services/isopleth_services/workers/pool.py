"""A worker's Ray actors. Each has a thread here that feeds it, and replaces it when it dies.

Actors are asked for when there is work for them and given back when idle, which is what Ray's autoscaler goes by.
"""

import logging
import threading
import time
from collections.abc import Mapping
from typing import Any

import ray
from prometheus_client import Counter, Gauge
from ray.exceptions import GetTimeoutError, OutOfMemoryError, RayError

from isopleth.client.status import Failure
from isopleth.jobs.catalog import load_kinds
from isopleth_services.logs import about
from isopleth_services.workers.actor import Outcome, TaskRunner, pack_tasks
from isopleth_services.workers.backlog import Backlog, Batch

IDLE_SECONDS = 120.0
ABANDON_SECONDS = 3.0  # that an actor may go on with a task of a cancelled job

ACTORS = Gauge("isopleth_actors", "This worker's live actors.")
DEATHS = Counter("isopleth_actor_deaths", "Actors lost in the middle of a batch.")
TASKS = Counter("isopleth_tasks", "Tasks finished.")
TASK_BYTES = Counter("isopleth_task_bytes", "Bytes of tasks sent to actors.")
TASK_SECONDS = Counter("isopleth_task_cpu_seconds", "CPU time that actors spent in tasks.")
log = logging.getLogger(__name__)


class _StuckError(Exception):
    """An actor is alive, but has to go."""


class ActorPool:
    def __init__(self, size: int, warm: int, task_seconds: float, environment: Mapping[str, str]) -> None:
        self.backlog = Backlog(size)
        self._task_seconds, self._environment = task_seconds, environment
        self._runner = ray.remote(num_cpus=1)(TaskRunner)
        self._kinds = load_kinds()
        self._closed = threading.Event()
        for rank in range(size):
            threading.Thread(target=self._staff, args=(rank, rank < warm), name=f"actor-{rank}", daemon=True).start()

    def close(self) -> None:
        """From now on an actor's death is the worker's doing, and counts against no job."""
        self._closed.set()

    def _staff(self, rank: int, warm: bool) -> None:
        patience = None if warm else IDLE_SECONDS
        while (warm or self.backlog.holds_more_than(rank, None)) and not self._closed.is_set():
            try:
                self._employ(self._runner.remote(), patience)
            except Exception as error:
                if not self._closed.wait(1):
                    log.warning("An actor could not start: %s", error)

    def _employ(self, actor: Any, patience: float | None) -> None:
        try:
            # No task is given to an actor that is still waiting for a core, or for a machine.
            prepared = actor.prepare.remote(self._environment, self._kinds)
            while not ray.wait([prepared], timeout=IDLE_SECONDS)[0]:
                if patience and not self.backlog.holds_more_than(0, timeout=0):
                    return
            ray.get(prepared)
            with ACTORS.track_inprogress():
                while (batch := self.backlog.take(patience)) and self._survives(actor, batch):
                    pass
        finally:
            if not self._closed.is_set():
                ray.kill(actor)

    def _survives(self, actor: Any, batch: Batch) -> bool:
        if self._closed.is_set():
            return False
        with about(batch.work.job_id):
            try:
                TASK_BYTES.inc(len(packed := pack_tasks(batch.tasks)))
                self._accept(batch, self._await(actor.run.remote(packed), batch))
            except (RayError, _StuckError) as error:
                self._lose(batch, error)
                return False
            except Exception as error:
                log.exception("A batch could not be sent")
                self.backlog.end(batch.work, Failure.of(error))
        return True

    def _await(self, call: Any, batch: Batch) -> Outcome:
        due = time.monotonic() + self._task_seconds
        while True:
            abandoned = batch.work.over.is_set()
            try:
                return ray.get(call, timeout=ABANDON_SECONDS if abandoned else 1)
            except GetTimeoutError:
                if abandoned:
                    raise _StuckError("its job had ended") from None
                if time.monotonic() > due:
                    raise _StuckError(f"it was stopped after {self._task_seconds:g} s") from None

    def _accept(self, batch: Batch, outcome: Outcome) -> None:
        TASKS.inc(len(outcome.records))
        TASK_SECONDS.inc(outcome.seconds)
        if outcome.failure:
            log.info("A task failed", extra={"error": outcome.trace})
            self.backlog.end(batch.work, outcome.failure)
        else:
            self.backlog.deliver(batch, outcome.records)

    def _lose(self, batch: Batch, error: Exception) -> None:
        if not self._closed.is_set():
            DEATHS.inc()
            log.warning("An actor was lost: %s", error)
            died = "it ran out of memory" if isinstance(error, OutOfMemoryError) else "it crashed or was killed"
            self.backlog.lose(batch, str(error) if isinstance(error, _StuckError) else died)
