"""Held-out scores against the number of training rows. The test rows are the same at every size."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from isopleth.plans import Plan
from isopleth.validation.learners import extra_trees
from isopleth.validation.problem import Problem
from isopleth.validation.procedure import Procedure
from isopleth.validation.results import Outcomes, Result
from isopleth.validation.stages import Failure, by_name
from isopleth.validation.tuning import predict_with

FEWEST_ROWS = 8
# Predicts a fold's test rows from so many of its training rows, or from all.
type Method = Callable[[int, int | None], Plan[np.ndarray]]
type Point = tuple[str, int | None]  # a method and a size


@dataclass(frozen=True)
class Curve:
    outcomes: Outcomes[Point]
    full: int  # the folds' mean number of training rows, which a size of None stands for

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(method for method, _ in self.outcomes.results))

    @property
    def sizes(self) -> list[int]:
        return sorted({size or self.full for _, size in self.outcomes.results})

    def of(self, method: str) -> dict[int, Result]:
        """By rising number of rows, without the sizes at which it failed."""
        points = {size or self.full: each for (name, size), each in self.outcomes.results.items() if name == method}
        return dict(sorted(points.items()))


def full_size(problem: Problem) -> int:
    return round(len(problem) * (1 - 1 / len(problem.folds)))


def along(
    problem: Problem, methods: Mapping[str, Method], sizes: Sequence[int | None]
) -> Plan[dict[Point, np.ndarray | Failure]]:
    def at(method: Method, size: int | None) -> Plan[np.ndarray]:
        return problem.across_folds(lambda fold: method(fold, size))

    plans = {(name, size): at(method, size) for size in sizes for name, method in methods.items()}
    return by_name(plans, min(problem.width, len(methods)))


def from_scratch(problem: Problem, procedure: Procedure) -> tuple[Method, Method]:
    """The whole fit of a map, and extra trees."""
    return partial(_map, problem, procedure), partial(_extra_trees, problem, procedure)


def _map(problem: Problem, procedure: Procedure, fold: int, size: int | None) -> Plan[np.ndarray]:
    split = problem.split(fold, size, keep=procedure.mentioned(problem.rules.names))
    narrowed = yield from procedure.narrowed(split.train)
    return (yield from narrowed.search(split.train)).predict(split.test)


def _extra_trees(problem: Problem, procedure: Procedure, fold: int, size: int | None) -> Plan[np.ndarray]:
    split = problem.split(fold, size)
    narrowed = yield from procedure.narrowed(split.train)
    return (yield from predict_with(extra_trees, split.without(narrowed.settings.forbid), procedure.tuning))
