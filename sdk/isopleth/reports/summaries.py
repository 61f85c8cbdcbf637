"""Results as plain values, for summary.json and `--json`."""

from collections import Counter
from itertools import zip_longest
from typing import Any

from isopleth.models import Model, TargetModel
from isopleth.models.held_out import HeldOut
from isopleth.reports import wording


def model_summary(model: Model) -> dict[str, Any]:
    origin = model.origin
    targets = {name: _target_summary(part) | {"inputs": origin.used} for name, part in model.targets.items()}
    return {"targets": targets, "left_out": origin.left_out, "assumptions": origin.assumptions, "seed": model.seed}


def front_summary(model: TargetModel) -> list[dict[str, Any]]:
    return [
        {
            "pair": number,
            "formulas": [str(formula) for formula in choice.map.formulas],
            "mentions": choice.mentions,
            "constants": choice.constants,
            "search_score": choice.score,
            "held_out": held_out and held_out.scores["map"].value,
        }
        for number, (choice, held_out) in enumerate(zip_longest(model.fit.front, model.front_held_out), 1)
    ]


def input_counts(model: TargetModel) -> dict[str, int]:
    """How often each input stood in the search's formulas, the commonest first."""
    counts = Counter(dict(zip(model.fit.names, map(int, model.fit.search.input_counts), strict=True)))
    return dict((+counts).most_common())


def _target_summary(model: TargetModel) -> dict[str, Any]:
    fit, held_out = model.fit, model.held_out
    described = (model.rules.inputs[index] for index in fit.used)
    return {
        "formulas": [str(formula) for formula in fit.formulas],
        "latex": [formula.latex() for formula in fit.formulas],
        "rows": len(fit.target),
        "classes": fit.classes,
        "formula_inputs": {each.name: each.model_dump(include={"label", "unit", "source"}) for each in described},
        "selected": model.selected,
        "held_out": held_out and _held_out_summary(held_out),
        "verdict": wording.verdict(model),
        "agreement": wording.agreement(held_out) if held_out and model.searched else None,
        "one_axis": fit.one_axis,
        "pair": fit.pick + 1,
        "front": front_summary(model),
        "input_counts": input_counts(model),
    }


def _held_out_summary(held_out: HeldOut) -> dict[str, Any]:
    return {
        **held_out.model_dump(include={"metric", "chance", "skill", "beaten_by", "coverage", "groups"}),
        **{method: score.value for method, score in held_out.scores.items()},
        "intervals": {method: (score.low, score.high) for method, score in held_out.scores.items()},
        "folds": len(held_out.folds),
    }
