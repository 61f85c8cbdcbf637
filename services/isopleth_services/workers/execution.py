"""Driving one run of a job, from its start or from wherever a dead worker left it.

Each round is a DBOS step that returns the key of its checkpoint. On recovery the plan is played again from the top:
the steps on record return at once, and their checkpoints bring the plan to where it was.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import count

import sqlalchemy as sa
from dbos import DBOS
from prometheus_client import Counter

from isopleth.client.status import Failure
from isopleth.errors import JobError, UnavailableError
from isopleth.jobs.catalog import Files, parse_spec, plan_job
from isopleth.jobs.uploads import Upload
from isopleth.plans import Plan, Record, Round
from isopleth_services.database.runs import Run
from isopleth_services.storage.artifacts import Artifacts, Shelf
from isopleth_services.storage.store import LostArtifactError
from isopleth_services.stores import patiently
from isopleth_services.workers.backlog import Backlog, Work
from isopleth_services.workers.checkpoints import read_checkpoint, write_checkpoint

MOST_STRIKES = 2  # the first death is nobody's strike, so a job kills three workers at most
MOST_RESTARTS = 20  # without a step's progress, whatever the cause
CANCEL_POLL_SECONDS = 1.0

ROUNDS = Counter("isopleth_rounds", "Rounds computed and checkpointed.")
CHECKPOINT_BYTES = Counter("isopleth_checkpoint_bytes", "Bytes of checkpoints written.")
log = logging.getLogger(__name__)
_one_suspect = threading.Lock()


class Execution:
    def __init__(self, run: Run, job: sa.Row, artifacts: Artifacts, backlog: Backlog) -> None:
        self._run, self._job, self._artifacts, self._backlog = run, job, artifacts, backlog
        self._steps = 0
        self._strikes = job.strikes
        self._checkpoints: list[str] = []

    def complete(self) -> None:
        """Return once the job has ended, or raise what should end it."""
        if self._job.strikes >= MOST_STRIKES or self._job.restarts > MOST_RESTARTS:
            raise JobError(
                f"The job's worker died {self._job.restarts} times at the same point. It may need more memory."
            )
        log.info(
            "Resuming" if self._job.restarts else "Started", extra={"owner": self._job.owner, "kind": self._job.kind}
        )
        uploads = {role: Upload(name, self._load(key)) for role, (name, key) in self._job.uploads.items()}
        while patiently(self._run.wanted):
            if (files := self._play(uploads)) is not None:
                patiently(self._run.succeed, {name: self._save(Shelf.RESULTS, file) for name, file in files.items()})
                log.info("Succeeded")
        with suppress(UnavailableError):  # the sweep will see to them
            for key in self._checkpoints:
                self._artifacts.delete(key)

    def _play(self, uploads: dict[str, Upload]) -> Files | None:
        """None if the job has ended, or if a checkpoint is of no use and the plan has to begin again."""
        plan, records = self._plan(uploads), None
        for index in count():
            try:
                with self._under_suspicion() if self._job.restarts else nullcontext():
                    round_ = plan.send(records)  # type: ignore[arg-type]
            except StopIteration as finished:
                return finished.value
            if (records := self._step(index, round_)) is None:
                break
        return None

    def _plan(self, uploads: dict[str, Upload]) -> Plan[Files]:
        return (yield from plan_job(parse_spec(self._job.spec), uploads))

    def _step(self, index: int, round_: Round) -> list[Record] | None:
        fresh: dict[str, bytes] = {}
        key = DBOS.run_step({"name": "round"}, self._compute, index, round_, fresh)
        self._steps += 1
        if key is None:
            return None
        self._checkpoints.append(key)
        records = None
        with suppress(LostArtifactError):
            records = read_checkpoint(index, round_, fresh.get(key) or self._load(key))
        if records is None:
            log.warning("A checkpoint is lost or does not fit the plan, so the job begins again")
        elif self._steps > self._job.steps:
            patiently(self._run.advance, self._steps, round_)
            self._strikes = 0
        return records

    def _compute(self, index: int, round_: Round, fresh: dict[str, bytes]) -> str | None:
        """A task's failure is put on record here, since DBOS would keep only the text of an exception."""
        work = Work(self._job.id, round_.tasks, urgent=not self._job.campaign)
        self._await(work)
        if work.failure:
            fail(self._run, work.failure)
        if len(work.records) < len(round_.tasks):
            return None
        content = write_checkpoint(index, round_, [work.records[task] for task in range(len(round_.tasks))])
        fresh[key := self._save(Shelf.CHECKPOINTS, content)] = content
        ROUNDS.inc()
        CHECKPOINT_BYTES.inc(len(content))
        return key

    def _await(self, work: Work) -> None:
        self._backlog.add(work)
        while not work.over.wait(CANCEL_POLL_SECONDS):
            if not patiently(self._run.wanted):
                self._backlog.end(work)

    @contextmanager
    def _under_suspicion(self) -> Iterator[None]:
        """Which of a dead worker's jobs killed it? Tasks run elsewhere, so it was a plan's own code.

        That code now runs for one of them at a time, with a strike on record that only surviving takes back.
        """
        with _one_suspect:
            patiently(self._run.set_strikes, self._strikes + 1)
            try:
                yield
            finally:
                patiently(self._run.set_strikes, self._strikes)

    def _load(self, key: str) -> bytes:
        return patiently(self._artifacts.load, key)

    def _save(self, shelf: Shelf, content: bytes) -> str:
        return patiently(self._artifacts.save, shelf, self._run.id, content)


def fail(run: Run, failure: Failure) -> None:
    patiently(run.fail, failure)
    log.info("Failed: %s", failure.message)
