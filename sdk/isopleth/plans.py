"""What a computation is, kept apart from what runs it.

A plan is a generator. It yields a round of independent tasks, is sent their results, and in the end returns its
value. Threads run the rounds in one process; the service runs them on Ray and keeps each round's results as a
checkpoint. A plan must yield the same rounds when it is sent the same results, so that it can be replayed.
"""

import operator
import os
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from threadpoolctl import OpenBLASController, ThreadpoolController

from isopleth.processes import child_processes

_BLAS_LOCK = threading.Lock()
_BLAS_LIMITS: list[Any] = []

# Each value is a numpy array without Python objects, bytes, or anything that JSON holds.
type Record = dict[str, Any]
# A `functools.partial` of a module's function: pure, and about a second long at most, since it can't be interrupted.
type Task = Callable[[], Record]


@dataclass(frozen=True)
class Round:
    tasks: Sequence[Task]
    label: str
    done: float  # the share of the plan's work that is finished after this round
    kind: str = "step"  # "epoch" where the tasks are islands
    isolated: bool = False  # the tasks hold the GIL or touch global state, so threads will not do


type Plan[T] = Generator[Round, list[Record], T]
type Runner = Callable[[Round], list[Record]]


def drive[T](plan: Plan[T], run: Runner) -> T:
    """Run a plan to its end. BLAS keeps to one thread, because its sums depend on the number."""
    with one_blas_thread():
        try:
            round_ = next(plan)
            while True:
                round_ = plan.send(run(round_))
        except StopIteration as finished:
            return finished.value


def together[T](plans: Sequence[Plan[T]]) -> Plan[list[T]]:
    """Advance several plans in step, with their tasks joined into one round."""
    values: dict[int, T] = {}
    replies: dict[int, Any] = dict.fromkeys(range(len(plans)))
    while True:
        rounds = {}
        for index, reply in replies.items():
            try:
                rounds[index] = plans[index].send(reply)
            except StopIteration as finished:
                values[index] = finished.value
        if not rounds:
            return [values[index] for index in range(len(plans))]
        tasks = [task for round_ in rounds.values() for task in round_.tasks]
        done = (len(values) + sum(round_.done for round_ in rounds.values())) / len(plans)
        records = iter((yield replace(next(iter(rounds.values())), tasks=tasks, done=done)))
        replies = {index: [next(records) for _ in round_.tasks] for index, round_ in rounds.items()}


def spanning[T](plan: Plan[T], start: float, end: float) -> Plan[T]:
    """A plan as one part of a longer one, whose progress it takes from `start` to `end`."""
    try:
        round_ = next(plan)
        while True:
            round_ = plan.send((yield replace(round_, done=start + round_.done * (end - start))))
    except StopIteration as finished:
        return finished.value


def alongside[T](plan: Plan[T], tasks: Sequence[Task]) -> Plan[tuple[T, list[Record]]]:
    """A plan with further tasks in its first round; its value, and their results."""
    try:
        round_ = next(plan)
        records = yield replace(round_, tasks=[*tasks, *round_.tasks])
        extra, records = records[: len(tasks)], records[len(tasks) :]
        while True:
            records = yield plan.send(records)
    except StopIteration as finished:
        return finished.value, extra


@contextmanager
def threads(n_jobs: int | None = -1) -> Iterator[Runner]:
    """A runner on this process's threads, and on child processes for isolated rounds.

    Leaving the block drops the tasks that have not begun.
    """
    with ExitStack() as closing:
        pool = ThreadPoolExecutor(thread_count(n_jobs), thread_name_prefix="isopleth")
        closing.callback(pool.shutdown, wait=False, cancel_futures=True)
        children = cache(lambda: closing.enter_context(child_processes(thread_count(n_jobs))))
        yield lambda round_: list((children() if round_.isolated else pool).map(operator.call, round_.tasks))


def thread_count(n_jobs: int | None) -> int:
    """scikit-learn's convention: None is one thread, -1 is every core, -2 all but one."""
    cores = os.process_cpu_count() or 1
    return max(1, cores + 1 + n_jobs) if n_jobs is not None and n_jobs < 0 else n_jobs or 1


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit holds for the whole process, so it is lifted only when the last block that needs it ends."""
    with _control_of_blas():
        _BLAS_LIMITS.append(_blas().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _control_of_blas():
            _BLAS_LIMITS.pop().restore_original_limits()


@contextmanager
def _control_of_blas() -> Iterator[None]:
    """threadpoolctl silently ignores every thread but the first that set OpenBLAS's limit, until that is cleared."""
    with _BLAS_LOCK:
        OpenBLASController.clear_controlling_thread(force=True)
        yield
        OpenBLASController.clear_controlling_thread()


@cache
def _blas() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  # scipy has a BLAS of its own, which is only found once it is loaded

    return ThreadpoolController()
