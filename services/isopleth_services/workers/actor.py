"""What runs on Ray: a process that stays warm and runs batches of tasks."""

import os
import pickle
import time
import traceback
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from isopleth.client.status import Failure
from isopleth.jobs.catalog import JobKind
from isopleth.plans import Task, one_blas_thread
from isopleth_services.workers.checkpoints import pack

# After this long an actor hands back the rest of its batch, so that a more urgent job or a cancel gets its turn.
TURN_SECONDS = 0.5


class Outcome(NamedTuple):
    records: list[bytes]  # packed; of the batch's first tasks
    seconds: float  # of this process's CPU time, in tasks
    failure: Failure | None = None
    trace: str = ""


def pack_tasks(tasks: Sequence[Task]) -> bytes:
    """The worker's own objects, never a client's. Arrays that tasks share are in it once.

    Ray's own serializer would make the arrays read-only, for which numba would compile every kernel again.
    """
    return pickle.dumps(tasks, protocol=5)


class TaskRunner:
    def prepare(self, environment: Mapping[str, str], kinds: Sequence[JobKind]) -> None:
        """Receiving the kinds has imported their code, so no job waits for that."""
        os.environ.update(environment)

    def run(self, batch: bytes) -> Outcome:
        records, seconds, due = [], 0.0, time.monotonic() + TURN_SECONDS
        try:
            with one_blas_thread():
                for task in pickle.loads(batch):
                    started = time.process_time()
                    record = task()
                    seconds += time.process_time() - started
                    records.append(pack(record))
                    if time.monotonic() > due:
                        break
        except Exception as error:
            return Outcome(records, seconds, Failure.of(error), traceback.format_exc())
        return Outcome(records, seconds)
