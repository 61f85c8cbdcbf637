"""Prediction intervals, from the errors made on rows that the search had left out."""

import numpy as np

from isopleth.errors import InputError
from isopleth.stored import FloatArray, Stored

LEVELS = np.linspace(0, 1, 101)


class Calibration(Stored):
    """An interval is a quantile of the held-out errors, widened where the atlas disagrees more than is usual."""

    quantiles: FloatArray  # of the absolute error, at LEVELS

    @classmethod
    def of(cls, errors: np.ndarray, rows: int) -> Calibration:
        """`errors` stem from `rows` measurements; one more is allowed for, as in conformal prediction."""
        levels = np.minimum(1, LEVELS * (rows + 1) / rows)
        return cls(quantiles=np.quantile(abs(errors), levels))

    def half_width(self, level: float, spread: np.ndarray, usual_spread: float) -> np.ndarray:
        if not 0 < level < 1:
            raise InputError(f"An interval's level lies between 0 and 1, such as 0.9; got {level}.")
        typical = self.quantiles[50] ** 2 + 1e-300
        return np.interp(level, LEVELS, self.quantiles) * np.sqrt((typical + spread**2) / (typical + usual_spread**2))
