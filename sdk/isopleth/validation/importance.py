"""Which inputs matter, by two correlations and two readings of a random forest; and selection by all four."""

from collections.abc import Collection
from functools import partial

import numpy as np
from scipy.stats import rankdata
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.feature_selection import r_regression
from sklearn.inspection import permutation_importance

from isopleth.plans import Plan, Record, Round
from isopleth.validation.examples import Examples, Split
from isopleth.validation.tuning import INNER_FOLDS, standardised

MEASURES = ("pearson", "spearman", "impurity", "permutation")
_MOST_ROWS, _TREES = 2000, 48


def measure_inputs(rows: Examples, seed: int) -> Plan[np.ndarray]:
    """A row for each input, a column for each of MEASURES."""
    rows = rows.at_most(_MOST_ROWS, seed)
    rows = standardised(Split(rows, rows.inputs[:1])).train
    tasks = [partial(_ask_forest, train, test, seed) for train, test in rows.splits(INNER_FOLDS, seed)]
    records = yield Round(tasks, "Ranking the inputs", 1)
    forests = np.mean([record["importance"] for record in records], axis=0)
    return np.column_stack([*_correlations(rows), forests])


def ranking(measures: np.ndarray) -> np.ndarray:
    """The inputs' indices, best first.

    An input counts by the better of its ranks among the correlations and in the forest, since each sees what the
    other misses. The mean of the two settles ties.
    """
    strength = np.column_stack([np.abs(measures[:, :2]), measures[:, 2:]])
    ranks = rankdata(-strength, axis=0)
    views = np.array([ranks[:, :2].mean(axis=1), ranks[:, 2:].mean(axis=1)])
    return np.lexsort((views.mean(axis=0), views.min(axis=0)))


def rejected(names: tuple[str, ...], measures: np.ndarray, count: int, needed: Collection[str] = ()) -> list[str]:
    """The inputs that are not among the best `count`. Those in `needed` stay besides."""
    return [names[index] for index in ranking(measures)[count:] if names[index] not in needed]


def _correlations(rows: Examples) -> tuple[np.ndarray, np.ndarray]:
    """With the target; with the second of two classes; or with whichever of several classes gives the strongest."""
    codes = range(len(rows.classes) == 2, len(rows.classes)) if rows.classes else None
    targets = [(rows.target == code).astype(float) for code in codes] if codes else [rows.target]
    ranked = rankdata(rows.inputs, axis=0)
    pearson = np.array([_correlation(rows.inputs, target) for target in targets])
    spearman = np.array([_correlation(ranked, rankdata(target)) for target in targets])
    return _strongest(pearson), _strongest(spearman)


def _correlation(inputs: np.ndarray, target: np.ndarray) -> np.ndarray:
    varies, result = np.ptp(inputs, axis=0) > 0, np.zeros(inputs.shape[1])
    if varies.any():
        result[varies] = r_regression(inputs[:, varies], target)
    return result


def _strongest(correlations: np.ndarray) -> np.ndarray:
    return np.take_along_axis(correlations, np.abs(correlations).argmax(axis=0)[None], axis=0)[0]


def _ask_forest(train: Examples, test: Examples, seed: int) -> Record:
    """Impurity from the rows that the forest learns from, permutation from rows that it has not seen."""
    kind = RandomForestClassifier if train.classes else RandomForestRegressor
    forest = kind(_TREES, max_features=0.5, random_state=seed).fit(train.inputs, train.target)
    shuffled = permutation_importance(forest, test.inputs, test.target, n_repeats=2, random_state=seed)
    return {"importance": np.column_stack([forest.feature_importances_, np.nan_to_num(shuffled.importances_mean)])}
