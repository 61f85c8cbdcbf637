"""One job in this process: its plan on threads, its events in a list."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial
from itertools import count
from multiprocessing.pool import ThreadPool

from isopleth.client.backend import Request
from isopleth.client.status import Event, Failure, JobStatus, State
from isopleth.errors import IsoplethError, JobCancelledError
from isopleth.jobs.catalog import plan_job
from isopleth.plans import Record, Round, Runner, Task, drive, thread_count
from isopleth.processes import child_processes

log = logging.getLogger(__name__)


class LocalJob:
    def __init__(self, job_id: str, request: Request, campaign: str) -> None:
        self.request = request
        spec, now = request.spec, datetime.now(UTC)
        self.status = JobStatus(job_id, spec.kind, request.name, campaign, spec.model_dump_json(), State.QUEUED, 0, now)
        self.files: dict[str, bytes] = {}
        self._events: list[Event] = []
        self._changed = threading.Condition()

    def run(self, n_jobs: int | None) -> None:
        if not self._move(State.QUEUED, State.RUNNING, "started", "Started", 0.0):
            return
        try:
            with _runner(thread_count(n_jobs), lambda: self.status.state is State.RUNNING) as run:
                self.files = drive(plan_job(self.request.spec, self.request.uploads), partial(self._run_round, run))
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

    def _run_round(self, run: Runner, round_: Round) -> list[Record]:
        records = run(round_)
        self._move(State.RUNNING, State.RUNNING, round_.kind, round_.label, round_.done)
        return records

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, IsoplethError) and threading.main_thread().is_alive():  # else Python is exiting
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


@contextmanager
def _runner(count: int, wanted: Callable[[], bool]) -> Iterator[Runner]:
    """Like `plans.threads`, but for the background: it can stop within a round, and its threads are daemons."""

    def run_task(elsewhere: Executor | None, task: Task) -> Record:
        if not wanted():
            raise JobCancelledError
        return elsewhere.submit(task).result() if elsewhere else task()

    with ThreadPool(count) as pool, ExitStack() as closing:
        children = cache(lambda: closing.enter_context(child_processes(count)))
        yield lambda round_: pool.map(partial(run_task, children() if round_.isolated else None), round_.tasks, 1)
