"""A surface sampled on a grid around its samples, and the way up it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.interpolate import RegularGridInterpolator

CELLS = 180
_MARGIN = 0.06
_FENCE = 1.5  # a sample further out than this many widths of the middle 90 % does not stretch the axis
_STRIDE, _STRIDES = 0.008, 70  # in widths of the map


@dataclass(frozen=True)
class Terrain:
    x: np.ndarray
    y: np.ndarray
    heights: np.ndarray  # (y, x) values or (y, x, k) probabilities

    @classmethod
    def around(cls, points: np.ndarray, surface: Callable[[np.ndarray], np.ndarray]) -> Self:
        x, y = ticks(points)
        return cls.of(x, y, surface(grid(x, y)))

    @classmethod
    def of(cls, x: np.ndarray, y: np.ndarray, values: np.ndarray) -> Self:
        return cls(x, y, values.reshape(len(y), len(x), *values.shape[1:]))

    @property
    def corners(self) -> np.ndarray:
        return np.array([[self.x[0], self.y[0]], [self.x[-1], self.y[-1]]])

    def climb(self, heights: np.ndarray, starts: np.ndarray, allowed: np.ndarray) -> np.ndarray:
        """Of the paths of steepest ascent from these points that keep to the allowed cells, the one that gains most."""
        low, high = self.corners
        fields = np.dstack([*np.gradient(heights)[::-1], heights, allowed]).swapaxes(0, 1)
        unit = (np.linspace(0, 1, len(self.x)), np.linspace(0, 1, len(self.y)))
        at = RegularGridInterpolator(unit, fields, bounds_error=False, fill_value=0)
        path = [(starts - low) / (high - low)]
        for _ in range(_STRIDES):
            here = at(path[-1])
            ahead = path[-1] + _STRIDE * here[:, :2] / np.maximum(np.hypot(*here[:, :2].T), 1e-300)[:, None]
            there = at(ahead)
            path.append(np.where(((there[:, 2] > here[:, 2]) & (there[:, 3] > 0.5))[:, None], ahead, path[-1]))
        best = np.array(path)[:, (at(path[-1])[:, 2] - at(path[0])[:, 2]).argmax()]
        moved = np.concatenate([[True], np.diff(best, axis=0).any(axis=1)])
        return low + best[moved] * (high - low)


def ticks(points: np.ndarray, cells: int = CELLS) -> tuple[np.ndarray, np.ndarray]:
    x, y = (np.linspace(*_limits(values[np.isfinite(values)]), cells) for values in points.T)
    return x, y


def grid(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.column_stack([axis.ravel() for axis in np.meshgrid(x, y)])


def _limits(values: np.ndarray) -> tuple[float, float]:
    low, high = np.quantile(values, [0.05, 0.95])
    if high > low:
        values = values[(values >= low - _FENCE * (high - low)) & (values <= high + _FENCE * (high - low))]
    margin = _MARGIN * (np.ptp(values) or abs(values[0]) or 1)
    return values.min() - margin, values.max() + margin
