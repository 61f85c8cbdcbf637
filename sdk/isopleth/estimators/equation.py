"""One equation, y = f(x), as a predictor."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from isopleth.equations.fitting import fit_equation
from isopleth.errors import InputError
from isopleth.estimators.columns import input_names, new_data, seed_from, training_data
from isopleth.evolution.starts import Proposer
from isopleth.formulas import Formula
from isopleth.maps.map import locate
from isopleth.maps.settings import DEFAULT_OPERATORS, SearchSettings
from isopleth.plans import drive, threads
from isopleth.stored import validating


class EquationRegressor(RegressorMixin, BaseEstimator):
    """Finds a formula for the target itself. The parameters up to `proposers` mean what they do for a map.

    `equation` (a row of `front_`; None is the pick) can be changed without a refit.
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
        units: Mapping[str, str] | None = None,
        proposers: Sequence[Proposer] = (),
        equation: int | None = None,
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
        self.units = units
        self.proposers = proposers
        self.equation = equation
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any) -> Self:
        inputs, target, names = training_data(self, X, y, numeric=True)
        if np.ptp(target.astype(float)) == 0:
            raise InputError(f"The target is {target[0]} in every row, so there is nothing to learn.")
        options = {name: value for name, value in vars(self).items() if name in SearchSettings.model_fields}
        with validating(type(self).__name__):
            settings = SearchSettings.model_validate(options | {"units": self.units or {}})
        self._refuse_gaps(inputs)
        seed = seed_from(self.random_state)
        plan = fit_equation(inputs, names, target, settings=settings, seed=seed, proposers=self.proposers)
        with threads(self.n_jobs) as run:
            self.equations_ = drive(plan, run)
        self.n_evaluations_ = self.equations_.evaluations
        return self

    @property
    def formula_(self) -> Formula:
        check_is_fitted(self)
        front = self.equations_.front
        if self.equation not in (None, *range(len(front))):
            raise InputError(f"equation is {self.equation!r}, but the front's rows are 0 to {len(front) - 1}.")
        return front[-1 if self.equation is None else int(self.equation)].formula

    @property
    def front_(self) -> pd.DataFrame:
        """The equations to choose from, by size; the last is the pick. Losses are on the training rows."""
        check_is_fitted(self)
        rows = [
            (each.size, each.formula.mentions, each.formula.constants, each.loss, each.may_have_pole, str(each.formula))
            for each in self.equations_.front
        ]
        return pd.DataFrame(rows, columns=["size", "mentions", "constants", "loss", "may_have_pole", "formula"])

    def predict(self, X: Any) -> np.ndarray:
        inputs, formula = new_data(self, X), self.formula_
        self._refuse_gaps(inputs)
        if len(rows := np.flatnonzero(~np.isfinite(formula.evaluate(inputs)))):
            message = f"The equation is undefined in {len(rows)} rows, the first being row {rows[0] + 1}."
            warnings.warn(f"{message} Their inputs were brought into the training range.", RuntimeWarning, stacklevel=2)
        return locate([formula], inputs, self.equations_.ranges)[:, 0]

    def _refuse_gaps(self, inputs: np.ndarray) -> None:
        """A map fills a gap with the median, but no law would hold in that row."""
        for name, values in zip(input_names(self), inputs.T, strict=True):
            if name not in self.forbid and (gaps := np.isnan(values)).any():
                raise InputError(f"The input {name!r} is missing (NaN) in row {gaps.argmax() + 1}.")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.non_deterministic = self.time_limit is not None
        return tags
