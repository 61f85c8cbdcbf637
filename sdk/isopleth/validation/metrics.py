"""Scores of predictions, under many weightings of the rows at once.

Each takes the measured values or class codes (n,), the predicted values (n,) or class scores (n, k), and weights
(m, n), and gives m scores. scikit-learn's take one weighting a call, which is too slow for a bootstrap.
"""

from collections.abc import Callable

import numpy as np
from sklearn.metrics import confusion_matrix

type Metric = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def r2(measured: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    centred = measured - measured.mean()
    variance = _mean(centred**2, weights) - _mean(centred, weights) ** 2
    variance[variance < 1e-12 * centred.var()] = np.nan  # only rounding is left where one value was drawn
    return 1 - _mean((predicted - measured) ** 2, weights) / variance


def rmse(measured: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.sqrt(_mean((predicted - measured) ** 2, weights))


def mae(measured: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return _mean(np.abs(predicted - measured), weights)


def percentage_error(measured: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The mean of |error / measured|, over the rows that are not zero."""
    defined = measured != 0
    return 100 * _mean(np.abs(predicted[defined] / measured[defined] - 1), weights[:, defined])


def accuracy(codes: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return _mean(scores.argmax(axis=1) == codes, weights)


def precision(codes: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    right, _, called = _counts(codes, scores, weights)
    return _class_mean(right, called)


def recall(codes: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    right, members, _ = _counts(codes, scores, weights)
    return _class_mean(right, members)


def f1(codes: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    right, members, called = _counts(codes, scores, weights)
    return _class_mean(2 * right, members + called)


def auc(codes: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each class against the rest, averaged."""
    return np.mean([_auc(codes == code, column, weights) for code, column in enumerate(scores.T)], axis=0)


REGRESSION: dict[str, Metric] = {"r2": r2, "rmse": rmse, "mae": mae, "percentage_error": percentage_error}
CLASSIFICATION: dict[str, Metric] = {
    "accuracy": accuracy,
    "precision": precision,
    "recall": recall,
    "f1": f1,
    "auc": auc,
}


def headline(measured: np.ndarray, predicted: np.ndarray) -> float:
    """R² of values, or accuracy of class scores."""
    metric = r2 if predicted.ndim == 1 else accuracy
    return float(metric(measured, predicted, np.ones((1, len(measured))))[0])


def confusion(codes: np.ndarray, called: np.ndarray, classes: int) -> np.ndarray:
    """A row for each measured class, a column for each predicted one."""
    return confusion_matrix(codes.astype(int), called.astype(int), labels=np.arange(classes))


def _mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return weights @ values / weights.sum(axis=1)


def _counts(codes: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, ...]:
    """Per weighting and class: rows called rightly, rows of the class, and rows called by its name."""
    classes = np.arange(scores.shape[1])
    member, called = codes[:, None] == classes, scores.argmax(axis=1)[:, None] == classes
    return weights @ (member & called), weights @ member, weights @ called


def _class_mean(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0).mean(axis=1)


def _auc(member: np.ndarray, score: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The chance that a member outscores another row, a tie counting half."""
    others = np.flatnonzero(~member)[np.argsort(score[~member], kind="stable")]
    below = np.pad(weights[:, others].cumsum(axis=1), ((0, 0), (1, 0)))
    first, last = (np.searchsorted(score[others], score[member], side) for side in ("left", "right"))
    wins = (weights[:, member] * (below[:, first] + below[:, last])).sum(axis=1) / 2
    return wins / (weights[:, member].sum(axis=1) * below[:, -1])
