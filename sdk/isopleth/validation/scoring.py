"""Fit one target, and score the fit by repeating all of it inside each outer fold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.stats import rankdata

from isopleth.maps import MapFit
from isopleth.models import TargetModel
from isopleth.models.held_out import FoldFormulas, HeldOut
from isopleth.models.rows import TrainingRows
from isopleth.plans import Plan, spanning, together
from isopleth.validation.examples import Split
from isopleth.validation.methods import BLACK_BOXES, LEARNERS
from isopleth.validation.metrics import headline
from isopleth.validation.problem import Problem
from isopleth.validation.procedure import Procedure
from isopleth.validation.results import Result, assess
from isopleth.validation.stages import in_waves, wave_width
from isopleth.validation.tuning import predict_with

OWN_TRIES = 2  # the map has skill where the 95 % interval of its lead over guessing is above zero
_SEARCH_SHARE = 0.88  # of a fold's work; the rest is the black boxes'


@dataclass(frozen=True)
class FoldFit:
    """What is kept of a fold: a few numbers a row, so that memory does not grow with folds times inputs."""

    predicted: dict[str, np.ndarray]  # the test rows, by method
    interval: np.ndarray | None
    axes: np.ndarray  # of every row, by this fold's formulas
    formulas: tuple[str, str]
    inputs: tuple[str, ...]
    forbidden: tuple[str, ...]  # by the user, or by this fold's selection


@dataclass(frozen=True)
class Scored:
    model: TargetModel
    folds: Sequence[FoldFit]
    predicted: dict[str, np.ndarray]  # held out, for every row, by method
    results: dict[str, Result]


def fit_and_score(problem: Problem, procedure: Procedure, *, lower_is_better: bool) -> Plan[Scored]:
    width = wave_width(len(problem) * len(problem.rules.names))
    procedure = procedure.sharing_time(-(-(1 + len(problem.folds)) // width))
    plans: list[Plan[Any]] = [_fit_all(problem, procedure), *(_fit_fold(problem, i, procedure) for i in problem.folds)]
    (fit, selected), *folds = yield from spanning(in_waves(plans, width), 0, 0.99)
    methods = folds[0].predicted if folds else ()
    predicted = {method: problem.pooled([fold.predicted[method] for fold in folds]) for method in methods}
    results = (yield from assess(problem.judge, predicted, OWN_TRIES)) if folds else {}
    model = TargetModel(
        name=problem.target.name,
        unit=problem.target.unit,
        lower_is_better=lower_is_better,
        rules=problem.rules,
        fit=fit,
        rows=TrainingRows.of(problem.samples(), problem.labels),
        selected=selected,
        held_out=judged(problem, fit, folds, results) if folds else None,
    )
    return Scored(model, folds, predicted, results)


def judged(problem: Problem, fit: MapFit, folds: Sequence[FoldFit], results: dict[str, Result]) -> HeldOut:
    ours = results["map"]
    return HeldOut(
        metric="accuracy" if fit.classes else "r2",
        scores={method: result.headline for method, result in results.items()},
        chance=headline(problem.measured, problem.judge.guess) if fit.classes else 0,
        skill=ours.skill,
        beaten_by=tuple(method for method, result in results.items() if result.standing(ours) == "ahead"),
        coverage=None if fit.classes else _coverage(problem, folds),
        groups=len(np.unique(problem.groups)),
        predicted=problem.pooled([fold.predicted["map"] for fold in folds]),
        folds=tuple(
            FoldFormulas(formulas=fold.formulas, inputs=fold.inputs, likeness=likeness(fit.axes, fold.axes))
            for fold in folds
        ),
        pick=fit.pick,
    )


def tested(fit: MapFit, split: Split, is_test: np.ndarray, forbidden: tuple[str, ...] = ()) -> FoldFit:
    axes = np.empty((len(is_test), 2))
    axes[~is_test], axes[is_test] = fit.axes, fit.transform(split.test)
    first, second = fit.formulas
    return FoldFit(
        predicted={using: fit.predict(split.test, using) for using in ("map", "atlas")},
        interval=None if fit.classes else fit.interval(split.test),
        axes=axes,
        formulas=(str(first), str(second)),
        inputs=tuple(fit.names[index] for index in fit.used),
        forbidden=forbidden,
    )


def likeness(ours: np.ndarray, theirs: np.ndarray) -> tuple[float, float]:
    """By ranks, because a formula and its logarithm or reciprocal draw the same map."""
    both = np.column_stack([ours, theirs])
    ranks = rankdata(both[np.isfinite(both).all(axis=1)], axis=0)
    with np.errstate(invalid="ignore", divide="ignore"):  # a constant axis is like no other
        first, second = np.nan_to_num(np.abs(np.corrcoef(ranks.T)[:2, 2:])).max(axis=1)
    return round(first, 3), round(second, 3)


def _fit_all(problem: Problem, procedure: Procedure) -> Plan[tuple[MapFit, tuple[str, ...] | None]]:
    rows = problem.examples()
    narrowed = yield from procedure.narrowed(rows)
    fit = yield from spanning(narrowed.search(rows), 0, _SEARCH_SHARE)
    kept = tuple(name for name in rows.names if name not in narrowed.settings.forbid)
    return fit, kept if procedure.select else None


def _fit_fold(problem: Problem, fold: int, procedure: Procedure) -> Plan[FoldFit]:
    split = problem.split(fold, keep=procedure.mentioned(problem.rules.names))
    procedure = yield from procedure.narrowed(split.train)
    forbidden = procedure.settings.forbid
    fit = yield from spanning(procedure.search(split.train), 0, _SEARCH_SHARE)
    rivals = [predict_with(LEARNERS[name], split.without(forbidden), procedure.tuning) for name in BLACK_BOXES]
    others = yield from spanning(together(rivals), _SEARCH_SHARE, 1)
    result = tested(fit, split, problem.fold == fold, forbidden)
    result.predicted.update(zip(BLACK_BOXES, others, strict=True))
    return result


def _coverage(problem: Problem, folds: Sequence[FoldFit]) -> float:
    low, high = problem.pooled([fold.interval for fold in folds if fold.interval is not None]).T
    return float(np.mean((low <= problem.measured) & (problem.measured <= high)))
