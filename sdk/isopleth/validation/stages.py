"""Ways to join plans: a few at a time, one after another, and so that one's failure costs no other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Self
from warnings import catch_warnings

from isopleth.errors import IsoplethError, MissingExtraError
from isopleth.plans import Plan, Record, Round, Task, spanning, together

_CELLS_AT_ONCE = 12_000_000  # rows × inputs, summed over the plans that run together


@dataclass(frozen=True)
class Failure:
    reason: str
    skipped: bool = False  # only an extra is missing

    @classmethod
    def of(cls, error: Exception) -> Self:
        if isinstance(error, IsoplethError):
            return cls(str(error), skipped=isinstance(error, MissingExtraError))
        return cls(f"{type(error).__name__}: {error}".splitlines()[0])

    @property
    def status(self) -> str:
        return "skipped" if self.skipped else "failed"


def stage[T](plan: Plan[T], label: str) -> Plan[T]:
    return _revised(plan, lambda round_: replace(round_, label=label))


def titled[T](plan: Plan[T], title: str) -> Plan[T]:
    return _revised(plan, lambda round_: replace(round_, label=f"{title}: {round_.label}"))


def isolated[T](plan: Plan[T]) -> Plan[T]:
    """Run a plan's tasks in processes, and without warnings: a trial that does not converge is merely a poor one."""
    return _revised(plan, lambda round_: replace(_wrapped(round_, _quietly), isolated=True))


def wave_width(cells: int) -> int:
    """How many plans over a table of this size to run together. It must not depend on the machine: see `plans`."""
    return max(1, _CELLS_AT_ONCE // max(1, cells))


def in_waves[T](plans: Sequence[Plan[T]], width: int) -> Plan[list[T]]:
    """`together`, for `width` plans at a time. A plan takes no memory until it starts."""
    values: list[T] = []
    for start in range(0, len(plans), width):
        wave = plans[start : start + width]
        values += yield from spanning(together(wave), start / len(plans), (start + len(wave)) / len(plans))
    return values


def by_name[Key, T](plans: Mapping[Key, Plan[T]], width: int) -> Plan[dict[Key, T | Failure]]:
    """`in_waves`, where one plan's failure costs no other."""
    values = yield from in_waves([tolerant(plan) for plan in plans.values()], width)
    return dict(zip(plans, values, strict=True))


class Shares:
    """Deals out a plan's progress to its parts, by their rough costs."""

    def __init__(self, *costs: float) -> None:
        self._left, self._total, self._done = list(costs), sum(costs), 0.0

    def next[T](self, plan: Plan[T]) -> Plan[T]:
        start, self._done = self._done, self._done + self._left.pop(0)
        return spanning(plan, start / self._total, self._done / self._total)


def tolerant[T](plan: Plan[T]) -> Plan[T | Failure]:
    """The plan's value, or why it or one of its tasks failed. It must hold no tolerant plan itself."""
    try:
        round_ = next(plan)
        while True:
            records = yield _wrapped(round_, _attempt)
            if failed := [record["failure"] for record in records if "failure" in record]:
                return Failure(**failed[0])
            round_ = plan.send(records)
    except StopIteration as finished:
        return finished.value
    except Exception as error:
        return Failure.of(error)


def _wrapped(round_: Round, wrapper: Callable[[Task], Record]) -> Round:
    return replace(round_, tasks=[partial(wrapper, task) for task in round_.tasks])


def _quietly(task: Task) -> Record:
    with catch_warnings(action="ignore"):
        return task()


def _attempt(task: Task) -> Record:
    try:
        return task()
    except Exception as error:
        return {"failure": asdict(Failure.of(error))}


def _revised[T](plan: Plan[T], revise: Callable[[Round], Round]) -> Plan[T]:
    try:
        round_ = next(plan)
        while True:
            round_ = plan.send((yield revise(round_)))
    except StopIteration as finished:
        return finished.value
