"""What the scores mean, in plain words. The terminal, the summary and the page all say the same."""

from collections.abc import Iterable

from isopleth.models import TargetModel
from isopleth.models.held_out import HeldOut, Score
from isopleth.validation.methods import LABELS
from isopleth.validation.tuning import MOST_ROWS

METRICS = {
    "r2": "R²", "rmse": "RMSE", "mae": "MAE", "percentage_error": "Error (%)",
    "accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1", "auc": "AUC",
}  # fmt: skip
ALIKE, _UNALIKE = 0.9, 0.7  # |Spearman ρ| between a fold's axis and the model's


def verdict(model: TargetModel) -> list[str]:
    held_out = model.held_out
    if held_out is None:
        return ["No rows were held out, so nothing is known about how well this map predicts."]
    sentences = [skill(held_out), _rivals(held_out, len(model.fit.target))]
    if held_out.skill and model.fit.one_axis:
        sentences.append(
            "The first formula alone predicts as well: the map is a curve, and its second axis adds little."
        )
    return [sentence for sentence in sentences if sentence]


def agreement(held_out: HeldOut) -> str:
    count = len(held_out.folds)
    first, second = (sum(fold.likeness[axis] >= ALIKE for fold in held_out.folds) for axis in (0, 1))
    typical = min(sorted(fold.likeness[axis] for fold in held_out.folds)[count // 2] for axis in (0, 1))
    found = f"Of {count} folds, {first} found an axis that ranks the rows as X₁ does, and {second} one like X₂."
    if typical >= ALIKE:
        return f"{found} The formulas are stable."
    degree = "partly" if typical >= _UNALIKE else "not"
    return f"{found} The formulas are {degree} stable: other pairs serve as well, so do not read this one as a law."


def with_interval(score: Score) -> str:
    return f"{signed(score.value)} (95 % interval {signed(score.low)} to {signed(score.high)})"


def signed(score: float) -> str:
    return f"{score:z.2f}".replace("-", "−")


def in_prose(method: str) -> str:
    """A method's label inside a sentence."""
    label = LABELS[method]
    if method in ("map", "atlas", "svm"):
        return f"the {'SVM' if method == 'svm' else method}"
    return label if label[1:2].isupper() or label.startswith(("AdaBoost", "Isomap")) else label[0].lower() + label[1:]


def metric_in_prose(metric: str) -> str:
    return "accuracy" if metric == "accuracy" else METRICS[metric]


def listing(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def skill(held_out: HeldOut) -> str:
    score = f"{metric_in_prose(held_out.metric)} {with_interval(held_out.scores['map'])}"
    guess = "the mean" if held_out.metric == "r2" else f"the commonest class ({held_out.chance:.2f})"
    if not held_out.skill:
        return (
            f"The map shows no skill: on rows that it has not seen, {score} is not clearly better than always "
            f"answering {guess}. Do not design from it, or read meaning into its formulas."
        )
    beside = "" if held_out.metric == "r2" else f", against {held_out.chance:.2f} for always naming the commonest class"
    return f"On rows that it has not seen, the map predicts with {score}{beside}."


def _rivals(held_out: HeldOut, rows: int) -> str:
    boxes = [method for method in ("svm", "extra_trees") if method in held_out.scores]
    better = [method for method in boxes if method in held_out.beaten_by]
    better = [method for method in better if held_out.scores[method].low > held_out.chance]
    if not boxes or not (better or held_out.skill):
        return ""
    scores = listing(
        f"{in_prose(method).removeprefix('the ')} {held_out.scores[method].value:.2f}" for method in better or boxes
    )
    limit = f" The black boxes learned from {MOST_ROWS:,} of the rows." * (
        rows * (1 - 1 / len(held_out.folds)) > MOST_ROWS
    )
    if not better:
        return f"No black box is clearly better on the same folds ({scores}).{limit}"
    atlas = held_out.scores["atlas"].value
    return f"A black box is clearly better on the same folds ({scores}). The atlas reaches {atlas:.2f}.{limit}"
