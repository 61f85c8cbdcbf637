"""Fit one target, and score the fit by repeating all of it inside each outer fold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from isopleth.maps import MapFit
from isopleth.models import TargetModel
from isopleth.models.rows import TrainingRows
from isopleth.plans import Plan, spanning, together
from isopleth.validation.held_out import FoldFit, Judged, judge_folds
from isopleth.validation.methods import BLACK_BOXES, LEARNERS
from isopleth.validation.problem import Problem
from isopleth.validation.procedure import Procedure
from isopleth.validation.stages import in_waves, wave_width
from isopleth.validation.tuning import predict_with

_SEARCH_SHARE = 0.85  # of a fold's work; the rest is the black boxes'


@dataclass(frozen=True)
class Scored:
    model: TargetModel
    folds: Sequence[FoldFit]
    judged: Judged | None  # None without folds


def fit_and_score(problem: Problem, procedure: Procedure, *, lower_is_better: bool) -> Plan[Scored]:
    width = wave_width(len(problem) * len(problem.rules.names))
    procedure = procedure.sharing_time(-(-(1 + len(problem.folds)) // width))
    plans: list[Plan[Any]] = [_fit_all(problem, procedure), *(_fit_fold(problem, i, procedure) for i in problem.folds)]
    (fit, selected), *folds = yield from spanning(in_waves(plans, width), 0, 0.99)
    judged = (yield from judge_folds(problem, fit, folds)) if folds else None
    model = TargetModel(
        name=problem.target.name,
        unit=problem.target.unit,
        lower_is_better=lower_is_better,
        rules=problem.rules,
        fit=fit,
        rows=TrainingRows.of(problem.samples(), problem.labels),
        selected=selected,
        front_held_out=judged.front if judged else (),
    )
    return Scored(model, folds, judged)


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
    predicted = yield from spanning(together(rivals), _SEARCH_SHARE, 1)
    own = FoldFit.of(fit, split, problem.fold == fold, forbidden)
    return replace(own, others=own.others | dict(zip(BLACK_BOXES, predicted, strict=True)))
