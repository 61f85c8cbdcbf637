"""The best points so far: the top few, a Pareto front or, while nothing meets the limits, the nearest misses.

A point's merits are its overall margin against the limits, and then one for each aim. More is better.
A margin of −∞ rules a point out.
"""

from typing import NamedTuple, Self

import numpy as np

from isopleth.compiled import kernel
from isopleth.design.grid import first_places

LONGEST_FRONT = 4000
_FINEST_GRAIN = 2.0**-14


class Leaders(NamedTuple):
    top: int
    points: np.ndarray  # the best first; on a front, by the first aim
    merits: np.ndarray
    grain: float = 0.0  # where a front grew too long: merits this close count as equal

    @classmethod
    def none(cls, top: int, axes: int, aims: int) -> Self:
        return cls(top, np.empty((0, axes), np.int64), np.empty((0, 1 + aims)))

    @property
    def solved(self) -> bool:
        return bool(len(self.points) and self.merits[0, 0] >= 0)

    @property
    def is_front(self) -> bool:
        return self.solved and self.merits.shape[1] > 2

    def admits(self, merits: np.ndarray) -> np.ndarray:
        """Whether a point could join, from a row for each merit. More of any merit never turns a yes into a no."""
        if self.is_front:
            admitted = merits[0] >= 0
            _drop_covered(self._coarse(self.merits[:, 1:]), self._coarse(merits[1:]), admitted)
            return admitted
        key = self.merits.shape[1] - 1 if self.solved else 0
        beats = merits[key] > (self.merits[-1, key] if len(self.points) == self.top else -np.inf)
        return beats & (merits[0] >= 0) if key else beats

    def offered(self, columns: np.ndarray, merits: np.ndarray) -> Self:
        """With those that it admits, of points and merits that stand in columns."""
        chosen = np.flatnonzero(self.admits(merits))
        return self.joined(columns[:, chosen].T, merits[:, chosen].T) if len(chosen) else self

    def joined(self, points: np.ndarray, merits: np.ndarray, grain: float = 0.0) -> Self:
        points, merits = np.concatenate([self.points, points]), np.concatenate([self.merits, merits])
        solved = bool((merits[:, 0] >= 0).any())
        kept = np.flatnonzero(merits[:, 0] >= 0 if solved else merits[:, 0] > -np.inf)
        if solved and merits.shape[1] > 2:
            return self._replace(grain=max(grain, self.grain))._front(points[kept], merits[kept])
        key = merits[:, -1 if solved else 0]
        if len(kept) > 2 * self.top:  # a point appears twice at most
            kept = kept[key[kept] >= np.partition(key[kept], -2 * self.top)[-2 * self.top]]
        kept = kept[np.argsort(-key[kept], kind="stable")]
        kept = kept[first_places(points[kept])[: self.top]]
        return self._replace(points=points[kept], merits=merits[kept])

    def _front(self, points: np.ndarray, merits: np.ndarray) -> Self:
        coarse = self._coarse(merits[:, 1:])
        order = np.lexsort([-merits[:, 1:].sum(axis=1), *-coarse.T[::-1]])
        kept = order[: _sweep(coarse[order], order)]
        if len(kept) > LONGEST_FRONT:  # each grain doubles the last, so no error is added to another
            return self._replace(grain=2 * self.grain or _FINEST_GRAIN)._front(points[kept], merits[kept])
        return self._replace(points=points[kept], merits=merits[kept])

    def _coarse(self, merits: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray(np.floor(merits / self.grain) if self.grain else merits)


@kernel
def _covered(front: np.ndarray, count: int, merits: np.ndarray, point: int) -> bool:
    """Whether one of the first `count`, which all match the point in the first aim, matches it in every other too."""
    for index in range(count - 1, -1, -1):
        covers = True
        for aim in range(1, front.shape[1]):
            covers &= front[index, aim] >= merits[aim, point]
        if covers or front.shape[1] == 2:  # of two aims, the last member has the best second
            return covers
    return False


@kernel
def _drop_covered(front: np.ndarray, merits: np.ndarray, admitted: np.ndarray) -> None:
    for point in range(len(admitted)):
        if admitted[point]:
            count, left = 0, len(front)
            while left > 1:
                half = left >> 1
                count += half * (front[count + half - 1, 0] >= merits[0, point])
                left -= half
            count += front[count, 0] >= merits[0, point]
            admitted[point] = not _covered(front, count, merits, point)


@kernel
def _sweep(merits: np.ndarray, order: np.ndarray) -> int:
    """Of rows in falling order, move those that nothing covers to the top of both arrays, and count them."""
    count = 0
    for point in range(len(merits)):
        if not _covered(merits, count, merits.T, point):
            for aim in range(merits.shape[1]):
                merits[count, aim] = merits[point, aim]
            order[count] = order[point]
            count += 1
    return count
