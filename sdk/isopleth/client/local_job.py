"""One job in this process: its plan on threads, its events in a list."""

import logging
import threading
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from itertools import count
from multiprocessing.pool import ThreadPool

from isopleth.client.backend import Request
from isopleth.client.status import Event, Failure, JobStatus, State
from isopleth.errors import IsoplethError, JobCancelledError
from isopleth.jobs.catalog import plan_job
from isopleth.plans import Record, Round, Task, drive, thread_count

log = logging.getLogger(__name__)


class LocalJob:
    def __init__(self, job_id: str, request: Request, campaign: str) -> None:
        self.request = request
        self.status = JobStatus(job_id, request.spec.kind, request.name, campaign, State.QUEUED, 0.0, datetime.now(UTC))
        self.files: dict[str, bytes] = {}
        self._events: list[Event] = []
        self._changed = threading.Condition()

    def run(self, n_jobs: int | None) -> None:
        if not self._move(State.QUEUED, State.RUNNING, "started", "Started", 0.0):
            return
        try:
            # Unlike an executor's threads, this pool's are daemons: the interpreter does not wait for them to exit.
            with ThreadPool(thread_count(n_jobs)) as pool:
                self.files = drive(plan_job(self.request.spec, self.request.uploads), partial(self._run_round, pool))
            self._move(State.RUNNING, State.SUCCEEDED, State.SUCCEEDED, "Finished", 1.0)
        except Exception as error:
            self._fail(error)

    def watch(self, start: int) -> Iterator[Event]:
        for sequence in count(start):
            if not self._wait_for(sequence):
                return
            yield self._events[sequence]

    def cancel(self) -> None:
        with self._changed:
            if not self.status.state.final:
                self._move(self.status.state, State.CANCELLED, State.CANCELLED, "Cancelled", self.status.done)

    def requeue(self) -> None:
        with self._changed:
            if self.status.state in (State.FAILED, State.CANCELLED):
                self.status = replace(self.status, state=State.QUEUED, done=0.0, finished=None, failure=None)

    def _run_round(self, pool: ThreadPool, round_: Round) -> list[Record]:
        records = pool.map(self._run_task, round_.tasks, chunksize=1)
        self._move(State.RUNNING, State.RUNNING, round_.kind, round_.label, round_.done)
        return records

    def _run_task(self, task: Task) -> Record:
        if self.status.state is not State.RUNNING:
            raise JobCancelledError
        return task()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, IsoplethError):
            log.error("Job %s failed", self.status.id, exc_info=error)
        failure = Failure.of(error)
        self._move(State.RUNNING, State.FAILED, State.FAILED, failure.message, self.status.done, failure)

    def _move(
        self, old: State, new: State, kind: str, message: str, done: float, failure: Failure | None = None
    ) -> bool:
        """Change state and tell the watchers, unless the job has left the old state in the meantime."""
        with self._changed:
            if self.status.state is not old:
                return False
            finished = datetime.now(UTC) if new.final else None
            self.status = replace(self.status, state=new, done=done, finished=finished, failure=failure)
            self._events.append(Event(len(self._events), str(kind), message, done))
            self._changed.notify_all()
            return True

    def _wait_for(self, sequence: int) -> bool:
        with self._changed:
            try:
                self._changed.wait_for(lambda: sequence < len(self._events) or self.status.state.final)
            except KeyboardInterrupt:
                self.cancel()  # else a notebook's cores would stay busy with a job that its user has stopped
                raise
            return sequence < len(self._events)
