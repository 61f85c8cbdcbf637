"""The exact screen: every point of a grid is either scored, or lies in a box that is proved to hold nothing better.

The plan halves the grid into shards, and each task halves its shards further, down to boxes whose points it scores.
Rounds do not depend on the machine, so threads and Ray give the same result.
"""

from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from isopleth.design.breeding import climb
from isopleth.design.brief import Brief
from isopleth.design.forecast import Forecast
from isopleth.design.grid import Grid, batches
from isopleth.design.leaders import Leaders
from isopleth.design.programs import box_program, point_program
from isopleth.design.tape import Program
from isopleth.errors import InputError
from isopleth.plans import Plan, Record, Round

LARGEST_GRID = 1e13  # more than a day of one core, unless skipping is lucky
TASK_POINTS = 2**25  # about a second, if nothing is skipped
SHARD_POINTS = TASK_POINTS // 8
LEAF_VOLUME = 64  # a box's bounds cost as much as a few dozen points
NO_ALLOY = "No alloy within these ranges meets all the constraints at once."
_POINTS_AT_ONCE = 2**15
_TASKS_IN_A_ROUND = 16, 256
_HEAD_START = 10  # generations
_ROUNDS = 20  # at least, for progress and checkpoints, where there are tasks enough


class Screened(NamedTuple):
    leaders: Leaders
    screened: int  # the points that meet the constraints on composition
    scored: int  # those among them that no bound skipped


class Sieve(NamedTuple):
    """All that a task needs."""

    grid: Grid
    points: Program
    boxes: Program | None  # without it nothing is skipped
    weights: np.ndarray  # how far a unit of each axis moves a point on the maps

    @classmethod
    def of(cls, brief: Brief, sample: np.ndarray, skip: bool) -> Self:
        return cls(brief.grid, point_program(brief), box_program(brief) if skip else None, _weights(brief, sample))

    def promising(self, boxes: np.ndarray, leaders: Leaders) -> np.ndarray:
        if self.boxes is None:
            return boxes
        return boxes[leaders.admits(self.boxes(boxes.reshape(len(boxes), -1).T))]


def screen(brief: Brief, top: int, skip: bool = True) -> Plan[Screened]:
    grid, random = brief.grid, np.random.default_rng(0)
    check_size(grid)
    sample = grid.scattered(1024, random)
    sieve = Sieve.of(brief, sample, skip)
    leaders = Leaders.none(top, sample.shape[1], len(brief.aims))
    if skip and grid.size > SHARD_POINTS:  # a box can only be skipped once something better is known
        leaders = climb(grid, sieve.points, leaders, sample, _HEAD_START, random)
    constrained = bool(len(grid.lattice.rows))
    count, scored, stack, waiting = 0 if constrained else int(grid.size), 0, [grid.root], grid.root[:0]
    width = int(np.clip(grid.size / TASK_POINTS / _ROUNDS, *_TASKS_IN_A_ROUND))
    while stack or len(waiting):
        for boxes in batches(stack, 256) if len(waiting) < 8 * width else ():
            # A skipped box is still counted, and under linear constraints that is a task's work.
            boxes = boxes if constrained else sieve.promising(boxes, leaders)
            small = grid.sizes(boxes) <= min(SHARD_POINTS, max(grid.size / 256, _POINTS_AT_ONCE))
            stack.append(grid.halve(boxes[~small], sieve.weights))
            if len(waiting := np.concatenate([waiting, boxes[small]])) >= 8 * width:
                break
        totals = grid.sizes(waiting).cumsum()
        taken = int(np.searchsorted(totals, width * TASK_POINTS, "right"))
        shards, waiting = waiting[:taken], waiting[taken:]
        done = 1 - sum(grid.sizes(boxes).sum() for boxes in (*stack, waiting)) / grid.size
        tasks = [partial(sift, sieve, shards[start::width], leaders) for start in range(min(width, taken))]
        for record in (yield Round(tasks, _progress(done, grid), done)) if tasks else ():
            leaders = leaders.joined(record["points"], record["merits"], record["grain"])
            count, scored = count + record["count"], scored + record["scored"]
    if not count:
        raise InputError(NO_ALLOY)
    return Screened(leaders, count, scored)


def check_size(grid: Grid) -> None:
    boxes = grid.root
    while (size := grid.sizes(boxes).sum()) > LARGEST_GRID and len(grid.lattice.rows) and len(boxes) < 500:
        boxes = grid.halve(boxes, 1 / grid.spans)  # the constraints may leave much less
    if size > LARGEST_GRID:
        raise InputError(
            f"The grid has {'up to ' * bool(len(grid.lattice.rows))}{size:.1e} points, which would take days or more; "
            f"the limit is {LARGEST_GRID:.0e}. Take larger steps, or let `isopleth design` search it."
        )


def sift(sieve: Sieve, shards: np.ndarray, leaders: Leaders) -> Record:
    sieve, shards, leaders = deepcopy((sieve, shards, leaders))  # numba would compile again for read-only arrays
    grid, scored, stack = sieve.grid, 0, [shards]
    for boxes in batches(stack):
        boxes = sieve.promising(boxes, leaders)
        volumes = grid.volumes(boxes)
        small = volumes <= (_POINTS_AT_ONCE if sieve.boxes is None else LEAF_VOLUME)
        stack.append(grid.halve(boxes[~small], sieve.weights))
        for leaves in _portions(boxes[small], volumes[small]):
            columns, count = grid.points_in(leaves)
            leaders, scored = leaders.offered(columns, sieve.points(columns, count)), scored + count
    count = grid.count(shards) if len(grid.lattice.rows) else 0
    return {
        "points": leaders.points,
        "merits": leaders.merits,
        "grain": leaders.grain,
        "count": count,
        "scored": scored,
    }


def _portions(boxes: np.ndarray, volumes: np.ndarray) -> Iterator[np.ndarray]:
    cuts = 1 + np.flatnonzero(np.diff(volumes.cumsum() // _POINTS_AT_ONCE))
    return (portion for portion in np.split(boxes, cuts) if len(portion))


def _weights(brief: Brief, sample: np.ndarray) -> np.ndarray:
    """From a step along each axis at a few points. It only decides where boxes are cut, never the result."""
    grid, sample = brief.grid, sample[:32]
    lattice = grid.lattice
    steps = np.diag(lattice.stride)[:-1]
    steps[lattice.first :, -1] = -lattice.stride[lattice.first : -1]
    moved = (sample + steps[:, None]).clip(0, np.where(np.arange(len(grid.spans)) < lattice.first, grid.spans, 2**30))
    if not moved.size:
        return 1 / grid.spans
    axes = Forecast.of(brief, np.concatenate([sample, *moved])).axes
    places = np.hstack([brief.parts[name].fit.map.surface.frame.squash(axes[name]) for name in axes])
    places = places.reshape(len(grid.spans), len(sample), -1)
    effects = np.append(abs(places[1:] - places[0]).sum(axis=2).mean(axis=1), 0) / lattice.stride
    return effects + (1e-3 * (effects * grid.spans).max() + 1e-12) / grid.spans


def _progress(done: float, grid: Grid) -> str:
    return f"Screened {done * grid.size:,.0f} of {'up to ' * bool(len(grid.lattice.rows))}{grid.size:,.0f} alloys"
