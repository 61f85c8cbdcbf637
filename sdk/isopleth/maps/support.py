"""The part of a map where there are samples."""

from typing import NamedTuple

import numpy as np

CELLS = 128
# A point is supported within this many standard deviations of a sample, or more where samples are sparse.
LEAST_REACH = 0.3


class Support(NamedTuple):
    """Cell (i, j) of `cells` starts at `low + (i, j) * step`."""

    low: np.ndarray
    step: np.ndarray
    cells: np.ndarray

    @classmethod
    def around(cls, axes: np.ndarray) -> Support:
        from scipy.ndimage import distance_transform_edt
        from scipy.spatial import KDTree

        scale = np.where(axes.std(axis=0) > 0, axes.std(axis=0), 1.0)
        distinct = np.unique(axes / scale, axis=0)
        gaps = KDTree(distinct).query(distinct, k=2)[0][:, 1]
        reach = float(np.clip(np.quantile(gaps, 0.9, method="lower"), LEAST_REACH, 1.0))
        low = axes.min(axis=0) - reach * scale
        step = (axes.max(axis=0) + reach * scale - low) / CELLS
        empty = np.ones((CELLS, CELLS), bool)
        empty[tuple(((axes - low) / step).astype(int).clip(0, CELLS - 1).T)] = False
        return cls(low, step, distance_transform_edt(empty, sampling=step / scale) <= reach)

    def contains(self, axes: np.ndarray) -> np.ndarray:
        places = np.floor((axes - self.low) / self.step)
        inside = ((places >= 0) & (places < CELLS)).all(axis=1)
        inside[inside] = self.cells[tuple(places[inside].astype(int).T)]
        return inside
