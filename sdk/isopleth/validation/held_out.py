"""From the folds' own fits to a held-out score for each pair of the model's front."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.stats import rankdata

from isopleth.maps import MapFit
from isopleth.models.held_out import FoldFormulas, HeldOut
from isopleth.plans import Plan
from isopleth.validation.examples import Split
from isopleth.validation.metrics import headline
from isopleth.validation.problem import Problem
from isopleth.validation.results import Result, assess

_TRIES = 2  # the map has skill where the 95 % interval of its lead over guessing lies above zero


@dataclass(frozen=True)
class FoldPair:
    mentions: int
    formulas: tuple[str, str]
    inputs: tuple[str, ...]
    axes: np.ndarray  # of every row
    predicted: np.ndarray  # of the test rows
    interval: np.ndarray | None

    @classmethod
    def of(cls, fit: MapFit, split: Split, is_test: np.ndarray) -> Self:
        axes = np.empty((len(is_test), 2))
        axes[~is_test], axes[is_test] = fit.axes, fit.transform(split.test)
        return cls(
            mentions=fit.front[fit.pick].mentions,
            formulas=(str(fit.formulas[0]), str(fit.formulas[1])),
            inputs=tuple(fit.names[index] for index in fit.used),
            axes=axes,
            predicted=fit.predict(split.test),
            interval=None if fit.classes else fit.interval(split.test),
        )


@dataclass(frozen=True)
class FoldFit:
    """What is kept of a fold: a few numbers a row, so that memory does not grow with folds times inputs."""

    front: Sequence[FoldPair]
    picked: FoldPair
    others: dict[str, np.ndarray]  # the test rows, by the atlas and any other method
    forbidden: tuple[str, ...]  # by the user, or by this fold's selection

    @classmethod
    def of(cls, fit: MapFit, split: Split, is_test: np.ndarray, forbidden: tuple[str, ...] = ()) -> Self:
        front = [FoldPair.of(fit.choose(index), split, is_test) for index in range(len(fit.front))]
        return cls(front, front[fit.pick], {"atlas": fit.predict(split.test, "atlas")}, forbidden)

    def counterpart(self, fit: MapFit, index: int) -> FoldPair:
        """What this fold takes by the rule that gives the model that pair: the default, or a cap on the size."""
        if index == fit.pick:
            return self.picked
        return next((pair for pair in self.front[::-1] if pair.mentions <= fit.front[index].mentions), self.front[0])


@dataclass(frozen=True)
class Judged:
    front: tuple[HeldOut, ...]
    predicted: dict[str, np.ndarray]  # for every row, by method; "map" is the default pair
    ours: Result


def judge_folds(problem: Problem, fit: MapFit, folds: Sequence[FoldFit]) -> Plan[Judged]:
    pairs = {index: [fold.counterpart(fit, index) for fold in folds] for index in range(len(fit.front))}
    maps = {index: problem.pooled([pair.predicted for pair in own]) for index, own in pairs.items()}
    others = {method: problem.pooled([fold.others[method] for fold in folds]) for method in folds[0].others}
    predicted: dict[Any, np.ndarray] = {**maps, **others}
    results = yield from assess(problem.judge, predicted, _TRIES)
    rivals = {method: results[method] for method in others}
    front = tuple(_held_out(problem, fit.choose(i), pairs[i], maps[i], {"map": results[i], **rivals}) for i in pairs)
    return Judged(front, {"map": maps[fit.pick], **others}, results[fit.pick])


def likeness(ours: np.ndarray, theirs: np.ndarray) -> tuple[float, float]:
    """By ranks, because a formula and its logarithm or reciprocal draw the same map."""
    ranks = rankdata(np.column_stack([ours, theirs]), axis=0)
    with np.errstate(invalid="ignore", divide="ignore"):  # a constant axis is like no other
        first, second = np.nan_to_num(np.abs(np.corrcoef(ranks.T)[:2, 2:])).max(axis=1)
    return round(first, 3), round(second, 3)


def _held_out(
    problem: Problem, fit: MapFit, pairs: Sequence[FoldPair], predicted: np.ndarray, results: dict[str, Result]
) -> HeldOut:
    ours, decimals = results["map"], 4 - int(np.log10(problem.measured.std()))
    return HeldOut(
        metric="accuracy" if fit.classes else "r2",
        scores={method: result.headline for method, result in results.items()},
        chance=headline(problem.measured, problem.judge.guess) if fit.classes else 0,
        skill=ours.skill,
        beaten_by=tuple(method for method, result in results.items() if result.standing(ours) == "ahead"),
        coverage=None if fit.classes else _coverage(problem, pairs),
        groups=len(np.unique(problem.groups)),
        predicted=predicted.argmax(axis=1) if fit.classes else predicted.round(decimals),
        folds=tuple(
            FoldFormulas(formulas=pair.formulas, inputs=pair.inputs, likeness=likeness(fit.axes, pair.axes))
            for pair in pairs
        ),
    )


def _coverage(problem: Problem, pairs: Sequence[FoldPair]) -> float:
    low, high = problem.pooled([pair.interval for pair in pairs if pair.interval is not None]).T
    return float(np.mean((low <= problem.measured) & (problem.measured <= high)))
