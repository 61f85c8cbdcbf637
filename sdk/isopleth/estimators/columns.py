"""From what scikit-learn's users pass as X to an array of numbers whose columns have names."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from isopleth.errors import InputError


def training_data(estimator: BaseEstimator, X: Any, y: Any, numeric: bool) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """The inputs, the target and the inputs' names."""
    if isinstance(X, pd.DataFrame):
        _check_frame(X)
    inputs, target = _validated(estimator, X, y, y_numeric=numeric, ensure_min_samples=2)
    return inputs, target, input_names(estimator)


def input_names(estimator: BaseEstimator) -> list[str]:
    return list(getattr(estimator, "feature_names_in_", [f"x{column}" for column in range(estimator.n_features_in_)]))


def new_data(estimator: BaseEstimator, X: Any) -> np.ndarray:
    """A frame's columns are matched by name, in any order."""
    check_is_fitted(estimator)
    if isinstance(X, pd.DataFrame) and hasattr(estimator, "feature_names_in_"):
        names = input_names(estimator)
        if set(names) <= set(X.columns):
            X = X[names]
            _check_frame(X)
    return _validated(estimator, X, reset=False)


def seed_from(random_state: Any) -> int:
    if isinstance(random_state, int | np.integer):
        return int(random_state)
    return int(
        (np.random.RandomState() if random_state is None else check_random_state(random_state)).randint(2**31 - 1)
    )


def _validated(estimator: BaseEstimator, *arrays: Any, **options: Any) -> Any:
    try:
        return validate_data(estimator, *arrays, dtype=np.float64, ensure_all_finite="allow-nan", **options)
    except ValueError as error:
        raise InputError(str(error)) from None


def _check_frame(frame: pd.DataFrame) -> None:
    """scikit-learn would refuse these too, but without naming the column and row."""
    if repeated := [name for name, count in Counter(frame.columns).items() if count > 1]:
        raise InputError(f"The column name {repeated[0]!r} stands more than once.")
    for name, cells in frame.items():
        numbers = cells if pd.api.types.is_numeric_dtype(cells) else pd.to_numeric(cells, errors="coerce")
        unusable = (numbers.isna() & cells.notna()).to_numpy() | np.isinf(numbers.to_numpy(float, na_value=np.nan))
        if unusable.any():
            row = int(unusable.argmax())
            raise InputError(
                f"The column {name!r} holds {cells.iloc[row]!s:.40} in row {row + 1}, which is no finite number."
            )
