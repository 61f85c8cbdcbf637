"""Running islands epoch by epoch, with migration in between, within a budget of children and of time."""

import time
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from isopleth.evolution.island import Island
from isopleth.evolution.migration import migrate
from isopleth.formulas.nodes import INPUT, MAX_NODES
from isopleth.plans import Plan, Record, Round

# Before any epoch has been timed, a child is assumed to take this long on a slow, busy machine.
CAUTIOUS_SECONDS = 1e-4


class Schedule(NamedTuple):
    """An epoch's length, and the temperatures at its ends in nats per row."""

    children: int
    hot: float
    cold: float

    def temperatures(self) -> np.ndarray:
        return self.hot * np.exp(np.linspace(0, np.log(self.cold / self.hot), self.children))


class Environment(Protocol):
    def run_epoch(self, record: Record, schedule: Schedule) -> Record:
        """The island's next record, with a "trace": rows of pairs scored and the best score so far."""


class Course(NamedTuple):
    label: str
    whole: Schedule  # of one island, over all the epochs
    epochs: int
    migration: bool
    deadline: float | None = None  # on `time.monotonic`


class Evolved(NamedTuple):
    islands: list[Island]
    trace: np.ndarray  # rows of pairs scored since the row before, and the best island's score
    mentions: np.ndarray  # the column of every input in every member at the end of every epoch
    epochs: float  # fewer than planned where the deadline cut them short


def evolve_islands(islands: list[Island], environments: Sequence[Environment], course: Course) -> Plan[Evolved]:
    temperatures = np.geomspace(course.whole.hot, course.whole.cold, course.epochs + 1)
    planned = max(1, course.whole.children // course.epochs)
    pace = CAUTIOUS_SECONDS * len(islands)
    traces, mentions, reached = [], [], 0.0
    for epoch in range(course.epochs):
        start = time.monotonic()
        children = planned
        if course.deadline is not None:
            children = int(np.clip((course.deadline - start) / (course.epochs - epoch) / pace, 1, planned))
        schedule = Schedule(children, *temperatures[epoch : epoch + 2])
        tasks = [
            partial(_run, home, island.record(), schedule) for island, home in zip(islands, environments, strict=True)
        ]
        records = yield Round(tasks, course.label, (epoch + 1) / course.epochs, "epoch")
        pace = (time.monotonic() - start) / children
        islands = [Island.from_record(record) for record in records]
        reached += records[0]["children"] / planned
        each = np.array([record["trace"] for record in records])
        traces.append(np.column_stack([each[..., 0].sum(axis=0), each[..., 1].max(axis=0)]))
        mentions += [_mentioned(island.members.pairs) for island in islands]
        if course.migration:
            islands = migrate(islands)
    return Evolved(islands, np.vstack(traces), np.concatenate(mentions), reached)


def _run(environment: Environment, record: Record, schedule: Schedule) -> Record:
    """The length goes into the record, because a replayed plan may read another time from the clock."""
    return environment.run_epoch(record, schedule) | {"children": schedule.children}


def _mentioned(pairs: np.ndarray) -> np.ndarray:
    in_use = np.arange(MAX_NODES) < pairs["size"][..., :1]
    return pairs["column"][in_use & (pairs["op"] == INPUT)]
