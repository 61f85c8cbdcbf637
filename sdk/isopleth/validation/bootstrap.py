"""How much of a score is luck: the held-out rows are drawn again, a group at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from isopleth.validation import metrics

_RESAMPLES, _FEWEST_RESAMPLES = 2000, 400
_CELLS_AT_ONCE, _MOST_CELLS = 1_000_000, 10_000_000


@dataclass(frozen=True)
class Judge:
    """Scores predictions of one target. Every method meets the same resamples, so differences are paired."""

    measured: np.ndarray
    groups: np.ndarray
    classes: tuple[str, ...] | None
    seed: int

    @property
    def resamples(self) -> int:
        return int(np.clip(_MOST_CELLS // len(self.measured), _FEWEST_RESAMPLES, _RESAMPLES))

    @cached_property
    def guess(self) -> np.ndarray:
        """The best that one can do without inputs: the mean, or the commonest class."""
        if not self.classes:
            return np.full(len(self.measured), self.measured.mean())
        counts = np.bincount(self.measured.astype(int), minlength=len(self.classes))
        return np.tile(counts / counts.sum(), (len(self.measured), 1))

    def draws(self, predicted: np.ndarray) -> dict[str, np.ndarray]:
        """By metric: the score on the rows as they are, and then on each resample."""
        scorers = metrics.CLASSIFICATION if self.classes else metrics.REGRESSION
        with np.errstate(divide="ignore", invalid="ignore"):  # a resample may hold one value or class only
            blocks = [[score(self.measured, predicted, each) for score in scorers.values()] for each in self._weights()]
        return dict(zip(scorers, np.hstack(blocks), strict=True))

    def _weights(self) -> Iterator[np.ndarray]:
        rows = len(self.measured)
        yield np.ones((1, rows))
        group = np.unique(self.groups, return_inverse=True)[1]
        count, rng, step = group.max() + 1, np.random.default_rng(self.seed), max(1, _CELLS_AT_ONCE // rows)
        for start in range(0, self.resamples, step):
            size = min(step, self.resamples - start)
            drawn = rng.integers(count, size=(size, count)) + count * np.arange(size)[:, None]
            yield np.bincount(drawn.ravel(), minlength=size * count).reshape(size, count).astype(float)[:, group]
