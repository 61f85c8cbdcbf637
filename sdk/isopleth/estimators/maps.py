"""The map as a predictor, and its two formulas as a transformer."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from isopleth.errors import InputError
from isopleth.estimators.columns import input_names, new_data, seed_from, training_data
from isopleth.evolution.starts import Proposer
from isopleth.maps import MapFit, SearchSettings
from isopleth.maps.fitting import fit_maps
from isopleth.maps.map import Pair
from isopleth.maps.settings import DEFAULT_OPERATORS
from isopleth.plans import drive, threads
from isopleth.stored import validating


class _MapEstimator(TransformerMixin, BaseEstimator):
    """The parameters up to `surface` are those of `SearchSettings`. NaN in X stands for the training median.

    `predict_with` ("map" or "atlas") and `pair` (a row of `front_`; None is the pick) can be changed without a refit.
    """

    def __init__(
        self,
        *,
        effort: float = 1.0,
        time_limit: float | None = None,
        operators: Sequence[str] = DEFAULT_OPERATORS,
        max_mentions: int = 20,
        require: Sequence[str] = (),
        forbid: Sequence[str] = (),
        start_formulas: Sequence[str] = (),
        fixed_formulas: Sequence[str] = (),
        units: Mapping[str, str] | None = None,
        surface: Literal["smooth", "svm"] = "smooth",
        proposers: Sequence[Proposer] = (),
        predict_with: Literal["map", "atlas"] = "map",
        pair: int | None = None,
        random_state: Any = None,
        n_jobs: int | None = -1,
    ) -> None:
        self.effort = effort
        self.time_limit = time_limit
        self.operators = operators
        self.max_mentions = max_mentions
        self.require = require
        self.forbid = forbid
        self.start_formulas = start_formulas
        self.fixed_formulas = fixed_formulas
        self.units = units
        self.surface = surface
        self.proposers = proposers
        self.predict_with = predict_with
        self.pair = pair
        self.random_state = random_state
        self.n_jobs = n_jobs

    @property
    def formulas_(self) -> Pair:
        return self._chosen().formulas

    @property
    def front_(self) -> pd.DataFrame:
        """The pairs to choose from, by size. Their scores are on the training rows, and no accuracy."""
        rows = [
            (each.mentions, each.constants, each.score, *map(str, each.map.formulas)) for each in self._chosen().front
        ]
        return pd.DataFrame(rows, columns=["mentions", "constants", "training_score", "first", "second"])

    def transform(self, X: Any) -> np.ndarray:
        inputs = self._inputs(X)
        return self._chosen().transform(inputs)

    def outside(self, X: Any) -> np.ndarray:
        """Whether each row lies beyond the training range of an input that the formulas use."""
        inputs = new_data(self, X)
        return self._chosen().outside(inputs)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        if input_features is not None and len(input_features) != self.n_features_in_:
            raise InputError("input_features should have length equal to the number of features.")
        if (
            input_features is not None
            and hasattr(self, "feature_names_in_")
            and list(input_features) != input_names(self)
        ):
            raise InputError("input_features is not equal to feature_names_in_.")
        return np.array(["axis_1", "axis_2"], dtype=object)

    def _fit(
        self, inputs: np.ndarray, names: list[str], target: np.ndarray, classes: list[str] | None, groups: Any
    ) -> Self:
        options = {name: getattr(self, name) for name in SearchSettings.model_fields}
        with validating(type(self).__name__):
            settings = SearchSettings.model_validate(options | {"units": self.units or {}})
        if groups is not None:
            groups = pd.factorize(np.asarray(groups), use_na_sentinel=False)[0]
            if len(groups) != len(target):
                raise InputError(f"There are {len(groups)} groups for {len(target)} rows.")
        seed = seed_from(self.random_state)
        plan = fit_maps(
            inputs,
            names,
            target,
            classes=classes,
            groups=groups,
            settings=settings,
            seed=seed,
            proposers=self.proposers,
        )
        with threads(self.n_jobs) as run:
            self.maps_ = drive(plan, run)
        self.n_evaluations_ = self.maps_.search.evaluations
        return self

    def _chosen(self) -> MapFit:
        check_is_fitted(self)
        return self.maps_ if self.pair is None else self.maps_.choose(self.pair)

    def _inputs(self, X: Any) -> np.ndarray:
        inputs = new_data(self, X)
        if len(rows := np.flatnonzero(self._chosen().undefined(inputs))):
            message = f"A formula is undefined in {len(rows)} rows, the first being row {rows[0] + 1}."
            warnings.warn(f"{message} Their inputs were brought into the training range.", RuntimeWarning, stacklevel=3)
        return inputs

    def _predict(self, X: Any) -> np.ndarray:
        if self.predict_with not in ("map", "atlas"):
            raise InputError(f"predict_with is 'map' or 'atlas', not {self.predict_with!r}.")
        inputs = self._inputs(X)
        return self._chosen().predict(inputs, self.predict_with)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.non_deterministic = self.time_limit is not None
        return tags


class MapRegressor(RegressorMixin, _MapEstimator):
    """Evolves two short formulas, and predicts a number from a smooth surface over them."""

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Rows of one of `groups`, such as one alloy, are left out together when intervals are calibrated."""
        inputs, target, names = training_data(self, X, y, numeric=True)
        if np.ptp(target.astype(float)) == 0:
            raise InputError(f"The target is {target[0]} in every row, so there is nothing to learn.")
        return self._fit(inputs, names, target, None, groups)

    def predict(self, X: Any) -> np.ndarray:
        return self._predict(X)

    def predict_interval(self, X: Any, level: float = 0.9) -> np.ndarray:
        """Rows × 2: bounds about the map's value that hold a new measurement with probability `level`."""
        inputs = self._inputs(X)
        return self._chosen().interval(inputs, level)


class MapClassifier(ClassifierMixin, _MapEstimator):
    """Evolves two short formulas, and predicts each class's probability from a smooth surface over them."""

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        inputs, labels, names = training_data(self, X, y, numeric=False)
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        if len(classes) < 2:
            raise InputError(f"The target has one class only ({classes[0]}), so there is nothing to learn.")
        self._fit(inputs, names, codes, [str(label) for label in classes], groups)
        self.classes_ = classes
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        return self._predict(X)

    def predict(self, X: Any) -> np.ndarray:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]
