"""One target's study: the fit, and every comparison on the fit's folds."""

from dataclasses import dataclass

import numpy as np

from isopleth.models import TargetModel
from isopleth.models.held_out import HeldOut
from isopleth.plans import Plan, spanning
from isopleth.validation.comparison import Comparison, Importance
from isopleth.validation.curves import FEWEST_ROWS, Curve, along, from_scratch, full_size
from isopleth.validation.examples import Examples
from isopleth.validation.explanation import Explanations, explain
from isopleth.validation.held_out import Judged
from isopleth.validation.methods import LABELS
from isopleth.validation.metrics import confusion
from isopleth.validation.problem import Problem
from isopleth.validation.procedure import Procedure
from isopleth.validation.repeats import Repeats, find_repeats
from isopleth.validation.results import Outcomes, assess_survivors
from isopleth.validation.scoring import fit_and_score
from isopleth.validation.stages import Failure, Shares, isolated, stage, tolerant
from isopleth.validation.texts import TextResults, compare_texts

CURVE_SHARES = (0.25, 0.5)
_MOST_SELECTED = 10


@dataclass(frozen=True)
class Study:
    model: TargetModel
    rows: Examples  # all of them, under the inputs that the user allows
    repeats: Repeats | None
    confusions: dict[str, np.ndarray]  # by method, for classes
    methods: Outcomes[str]
    importance: Importance | Failure
    curve: Curve
    explanations: Explanations
    texts: TextResults | None
    resamples: int
    trials: int

    @property
    def held_out(self) -> HeldOut:
        assert self.model.held_out is not None
        return self.model.held_out

    @property
    def any_skill(self) -> bool:
        return any(result.skill for result in self.methods.results.values())


def study_target(problem: Problem, procedure: Procedure, *, lower_is_better: bool) -> Plan[Study]:
    has_text = bool(problem.reading.options.text)
    shares, procedure = Shares(12, 55, 6, 1, 20, 5, 25 * has_text), procedure.sharing_time(1 + len(CURVE_SHARES))

    def part[T](label: str, plan: Plan[T]) -> Plan[T]:
        return shares.next(stage(plan, label))

    scored = yield from shares.next(fit_and_score(problem, procedure, lower_is_better=lower_is_better))
    own = scored.judged
    assert own is not None
    comparison = Comparison.beside(problem, scored.folds, procedure)
    rows = problem.examples().without(procedure.settings.forbid)
    predicted = own.predicted | (yield from part("Fitting other methods", isolated(comparison.methods())))
    keep = min(procedure.select or int(np.clip(len(rows.names) // 2, 2, _MOST_SELECTED)), len(rows.names))
    selection = yield from part("Selecting inputs", isolated(tolerant(comparison.selection(keep))))
    importance, predicted["svm_on_selected"] = (selection, selection) if isinstance(selection, Failure) else selection
    predicted = {method: predicted[method] for method in LABELS if method in predicted}
    methods = yield from shares.next(assess_survivors(problem.judge, predicted))
    methods.results["map"] = own.ours  # it was named beforehand, so it shares its risk with no other
    curve = yield from part("Tracing the learning curve", _learning_curve(problem, procedure, own))
    explanations = yield from part("Computing SHAP values", isolated(explain(scored.model, rows, problem.seed)))
    texts = None
    if has_text:
        texts = yield from part(
            "Comparing ways to read text", isolated(compare_texts(problem, procedure.settings.forbid))
        )
    return Study(
        model=scored.model,
        rows=rows,
        repeats=find_repeats(rows),
        confusions=_confusions(problem, predicted),
        methods=methods,
        importance=importance,
        curve=curve,
        explanations=explanations,
        texts=texts,
        resamples=problem.judge.resamples,
        trials=procedure.trials,
    )


def _confusions(problem: Problem, predicted: dict[str, np.ndarray | Failure]) -> dict[str, np.ndarray]:
    scores = {method: each for method, each in predicted.items() if not isinstance(each, Failure) and each.ndim == 2}
    return {method: confusion(problem.measured, each.argmax(axis=1), each.shape[1]) for method, each in scores.items()}


def _learning_curve(problem: Problem, procedure: Procedure, own: Judged) -> Plan[Curve]:
    full = full_size(problem)
    sizes = [size for share in CURVE_SHARES if (size := round(share * full)) >= FEWEST_ROWS]
    methods = dict(zip(("map", "extra_trees"), from_scratch(problem, procedure), strict=True))
    predicted = yield from spanning(along(problem, methods, sizes), 0, 0.98)
    predicted |= {(method, None): own.predicted[method] for method in methods}
    return Curve((yield from spanning(assess_survivors(problem.judge, predicted), 0.98, 1)), full)
