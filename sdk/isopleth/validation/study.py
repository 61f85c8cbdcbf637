"""One target's study: the fit, and every comparison on the fit's folds."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from isopleth.models import TargetModel
from isopleth.plans import Plan, spanning
from isopleth.validation.comparison import Comparison, Importance
from isopleth.validation.curves import FEWEST_ROWS, Curve, along, from_scratch, full_size
from isopleth.validation.examples import Examples
from isopleth.validation.explanation import Explanations, explain
from isopleth.validation.methods import LABELS
from isopleth.validation.problem import Problem
from isopleth.validation.procedure import Procedure
from isopleth.validation.repeats import Repeats, find_repeats
from isopleth.validation.results import Result, assess
from isopleth.validation.scoring import Scored, fit_and_score
from isopleth.validation.stages import Failure, Shares, isolated, stage, tolerant
from isopleth.validation.texts import TextResults, compare_texts

T = TypeVar("T")
CURVE_SHARES = (0.25, 0.5, 0.75)
_MOST_SELECTED = 10


@dataclass(frozen=True)
class Study:
    model: TargetModel
    rows: Examples  # all of them, under the inputs that the user allows
    repeats: Repeats | None
    predicted: dict[str, np.ndarray | Failure]
    results: dict[str, Result | Failure]  # the lead is over the map
    importance: Importance | Failure
    curve: Curve  # the lead is over the same method with all rows
    explanations: Explanations | Failure
    texts: TextResults | None


def study_target(problem: Problem, procedure: Procedure, *, lower_is_better: bool) -> Plan[Study]:
    has_text, name = bool(problem.reading.options.text), problem.target.name
    shares, procedure = Shares(10, 55, 6, 2, 15, 12, 25 * has_text), procedure.sharing_time(1 + len(CURVE_SHARES))

    def part(label: str, plan: Plan[T]) -> Plan[T]:
        return shares.next(stage(plan, f"{name}: {label}"))

    scored = yield from part("the map", fit_and_score(problem, procedure, lower_is_better=lower_is_better))
    comparison, rows = Comparison.beside(problem, scored.folds), problem.examples().without(procedure.settings.forbid)
    predicted = scored.predicted | (yield from part("other methods", isolated(comparison.methods())))
    keep = procedure.select or int(np.clip(len(rows.names) // 2, 2, _MOST_SELECTED))
    selection = yield from part("selection", isolated(tolerant(comparison.selection(keep))))
    importance, predicted["svm_on_selected"] = (selection, selection) if isinstance(selection, Failure) else selection
    predicted = {method: predicted[method] for method in LABELS if method in predicted}
    results = yield from part("scores", assess(problem.judge, predicted, dict.fromkeys(predicted, predicted["map"])))
    curve = yield from part("learning curve", _learning_curve(problem, procedure, scored))
    explanations = yield from part("SHAP values", isolated(tolerant(explain(scored.model, rows, problem.seed))))
    texts = None
    if has_text:
        texts = yield from part("processing text", isolated(compare_texts(problem, procedure.settings.forbid)))
    return Study(scored.model, rows, find_repeats(rows), predicted, results, importance, curve, explanations, texts)


def _learning_curve(problem: Problem, procedure: Procedure, scored: Scored) -> Plan[Curve]:
    full = full_size(problem)
    sizes = [size for share in CURVE_SHARES if (size := round(share * full)) >= FEWEST_ROWS]
    methods = dict(zip(("map", "extra_trees"), from_scratch(problem, procedure), strict=True))
    predicted = yield from spanning(along(problem, methods, sizes), 0, 0.98)
    predicted |= {(method, None): scored.predicted[method] for method in methods}
    references = {(method, size): scored.predicted[method] for method, size in predicted}
    return Curve((yield from spanning(assess(problem.judge, predicted, references), 0.98, 1)), full)
