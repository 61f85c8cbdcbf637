"""The two ways from a brief to proposals: the best of a whole grid, and a varied batch from a search of it."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from isopleth.design.breeding import climb
from isopleth.design.brief import Brief
from isopleth.design.forecast import Forecast
from isopleth.design.grid import distinct
from isopleth.design.leaders import Leaders
from isopleth.design.programs import point_program
from isopleth.design.screening import NO_ALLOY, screen
from isopleth.errors import InputError
from isopleth.plans import Plan, Record, Round, spanning

type Method = Literal["auto", "genetic", "bayesian"]

WHOLE_POOL = 20_000  # a grid this small is looked at point by point
LARGEST_SCREENED = 1e8  # up to here a design includes the exact screen, so that its "no solution" is a proof
MISSES = 5
_SPARE = 8  # leaders beyond those wanted, in case rounding puts one on the other side of a limit


@dataclass(frozen=True)
class Proposals:
    brief: Brief
    points: np.ndarray  # the candidates or, if there is no solution, the nearest misses
    solved: bool
    screened: int
    scored: int
    exhaustive: bool
    front: np.ndarray  # empty unless aims compete
    grain: float = 0.0
    path: np.ndarray | None = None  # of the genetic search
    unsupported: bool = False  # no alloy had support, so the misses come from anywhere


def best_of_grid(brief: Brief, top: int, skip: bool = True) -> Plan[Proposals]:
    def attempt(brief: Brief) -> Plan[Proposals]:
        found, count, scored = yield from screen(brief, max(top, MISSES) + _SPARE, skip)
        leaders = _ranked(brief, found.points, max(top, MISSES))
        front = leaders.points if leaders.is_front else leaders.points[:0]
        wanted = _along(leaders, top) if leaders.is_front else leaders.points[leaders.merits[:, 0] >= 0][:top]
        points = wanted if leaders.solved else leaders.points[:MISSES]
        return Proposals(brief, points, leaders.solved, count, scored, True, front, found.grain)

    return _or_from_anywhere(attempt, brief)


def varied_batch(brief: Brief, size: int, method: Method, seed: int) -> Plan[Proposals]:
    def attempt(brief: Brief) -> Plan[Proposals]:
        searched = yield from spanning(_search(brief, size, method, seed), 0, 0.9)
        (picked,) = yield Round([partial(_pick, brief, searched.points, size, seed)], "Choosing the batch", 1)
        return replace(searched, **picked)

    return _or_from_anywhere(attempt, brief)


def _or_from_anywhere(attempt: Callable[[Brief], Plan[Proposals]], brief: Brief) -> Plan[Proposals]:
    proposals = yield from attempt(brief)
    if len(proposals.points) or brief.anywhere:
        return proposals
    beyond = yield from spanning(attempt(replace(brief, anywhere=True)), 1, 1)
    points = beyond.points[:MISSES]
    return replace(proposals, points=points, unsupported=not Forecast.of(brief, points).supported.any())


def _search(brief: Brief, size: int, method: Method, seed: int) -> Plan[Proposals]:
    """Its points are all that the batch may be chosen from."""
    from isopleth.design import bayesian, genetic

    grid, random = brief.grid, np.random.default_rng(seed)
    if method == "auto" and grid.size <= WHOLE_POOL:
        if not len(points := grid.all_points()):
            raise InputError(NO_ALLOY)
        return Proposals(brief, points, False, len(points), len(points), True, points[:0])
    if not len(sample := grid.scattered(4000, random)):
        raise InputError("The search found no alloy within these ranges that meets all the constraints at once.")
    pools, path, count = [] if method == "bayesian" else [sample], None, None
    if method == "bayesian" or (method == "auto" and any(goal.is_window for goal in brief.goals)):
        (record,) = yield Round([partial(bayesian.optimise, brief, seed)], "Closing in on the targets", 0.2)
        pools.append(record["visited"])
    if method != "bayesian":
        evolved = yield from spanning(genetic.evolve(brief, sample[: genetic.POPULATION], seed), 0.2, 0.7)
        pools, path = [*pools, evolved.visited], evolved.path
    if method == "auto" and grid.size <= LARGEST_SCREENED:
        leaders, count, _ = yield from spanning(screen(brief, 100 + size), 0.7, 1)
        pools.append(leaders.points)
    elif method == "auto":
        nobody = Leaders.none(100 + size, sample.shape[1], len(brief.aims))
        pools.append(climb(grid, point_program(brief), nobody, distinct(np.concatenate(pools)), 60, random).points)
    points = distinct(np.concatenate(pools))
    return Proposals(brief, points, False, count or len(points), len(points), bool(count), points[:0], path=path)


def _pick(brief: Brief, pool: np.ndarray, size: int, seed: int) -> Record:
    from isopleth.design.batch import choose_batch
    from isopleth.design.neighbours import already_measured

    brief, forecast = deepcopy(brief), Forecast.of(brief, pool)
    fresh = ~already_measured(forecast)
    if not fresh.any():
        raise InputError("Every alloy of this space has been measured already. Widen it, or take finer steps.")
    leaders = Leaders.none(MISSES, pool.shape[1], len(brief.aims)).joined(pool[fresh], forecast.merits[fresh])
    points = leaders.points
    if leaders.solved:
        # The map's own favourite always goes in. Among competing aims there is none, and the batch keeps to the front.
        allowed = fresh & (forecast.merits[:, 0] >= 0)
        on_front = leaders.is_front and len(points) >= size
        points = points if on_front else distinct(np.concatenate([points, pool[allowed]]))
        samples, given = (
            Forecast.of(brief, points).samples,
            () if on_front else range(len(leaders.points) if leaders.is_front else 1),
        )
        points = points[choose_batch(brief.parts, brief.goals, samples, size, np.random.default_rng(seed), given)]
    front = leaders.points if leaders.is_front else pool[:0]
    return {"points": points, "solved": leaders.solved, "front": front, "grain": leaders.grain}


def _ranked(brief: Brief, points: np.ndarray, top: int) -> Leaders:
    """By the models' own arithmetic, so that what is reported is what `predict` gives."""
    return Leaders.none(top, points.shape[1], len(brief.aims)).joined(points, Forecast.of(brief, points).merits)


def _along(front: Leaders, count: int) -> np.ndarray:
    """Members that span a front: its ends, and then always the one furthest from those taken."""
    merits = front.merits[:, 1:] / np.maximum(np.ptp(front.merits[:, 1:], axis=0), 1e-300)
    if count >= len(merits):
        return front.points
    ends = list(dict.fromkeys(merits.argmax(axis=0)))
    taken: list[int] = []
    gaps = np.full(len(merits), np.inf)
    while len(taken) < count:
        taken.append(ends.pop(0) if ends else int(gaps.argmax()))
        gaps = np.minimum(gaps, np.linalg.norm(merits - merits[taken[-1]], axis=1))
    return front.points[np.sort(taken)]
