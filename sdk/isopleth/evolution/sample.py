"""The rows that pairs are scored on."""

from typing import NamedTuple

import numpy as np

from isopleth.evolution.lanes import LANES, aligned

MAX_TARGETS = 12
# float32 cannot resolve a smaller share of the variance.
RESOLUTION = 2e-4


class Sample(NamedTuple):
    """Padded with weightless rows to a multiple of LANES."""

    columns: np.ndarray  # inputs × rows
    weights: np.ndarray  # 1 × rows
    targets: np.ndarray  # targets × rows: centred, of unit variance on average, times the weights
    mass: float  # the sum of the weights
    floor: float  # unexplained variance that the targets do not show, as when they are a teacher's predictions

    @classmethod
    def of(cls, inputs: np.ndarray, targets: np.ndarray, weights: np.ndarray, floor: float = 0.0) -> Sample:
        """`targets` is rows × targets; dependent ones, as the indicators of classes are, are reduced."""
        centred = targets - np.average(targets, axis=0, weights=weights)
        _, spreads, directions = np.linalg.svd(centred * np.sqrt(weights)[:, None], full_matrices=False)
        kept = min(MAX_TARGETS, max(1, int((spreads > 1e-6 * spreads[0]).sum())))
        scale = np.sqrt((spreads[:kept] ** 2).mean() / weights.sum()) or 1.0
        padded = np.arange(-(-len(inputs) // LANES) * LANES)
        rows = padded % len(inputs)
        weights = np.where(padded == rows, weights[rows], 0)
        return cls(
            aligned(inputs[rows].T, np.float64),
            aligned(weights[None], np.float32),
            aligned((centred[rows] @ directions[:kept].T).T * weights / scale, np.float32),
            float(weights.sum()),
            floor + RESOLUTION,
        )
