"""How much of a score is luck: the held-out rows are drawn again, a group at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from isopleth.models.held_out import Score
from isopleth.validation import metrics

RESAMPLES = 2000
_CELLS_AT_ONCE = 2_000_000
_FEWEST_RESAMPLES, _MOST_CELLS = 400, 20_000_000


@dataclass(frozen=True)
class Judge:
    """Scores predictions of one target. Every method meets the same resamples, so differences are paired."""

    measured: np.ndarray
    groups: np.ndarray
    classes: tuple[str, ...] | None
    seed: int

    @property
    def metrics(self) -> dict[str, metrics.Metric]:
        return metrics.CLASSIFICATION if self.classes else metrics.REGRESSION

    @property
    def headline(self) -> str:
        return next(iter(self.metrics))

    @cached_property
    def guess(self) -> np.ndarray:
        """The best that one can do without inputs: the mean, or the commonest class."""
        if not self.classes:
            return np.full(len(self.measured), self.measured.mean())
        counts = np.bincount(self.measured.astype(int), minlength=len(self.classes))
        return np.tile(counts / counts.sum(), (len(self.measured), 1))

    def score(self, predicted: np.ndarray, metric: str | None = None) -> Score:
        return _with_interval(self._draws(predicted, metric))

    def lead(self, predicted: np.ndarray, other: np.ndarray) -> Score:
        """How far the first predictions are ahead of the second."""
        return _with_interval(self._lead(predicted, other))

    def clearly_ahead(self, predicted: np.ndarray, other: np.ndarray, tries: int = 2) -> bool:
        """Whether the lead is beyond luck, with a 5 % risk shared among `tries` such questions."""
        return bool(np.quantile(_finite(self._lead(predicted, other)), 0.05 / tries) > 0)

    def _lead(self, predicted: np.ndarray, other: np.ndarray) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            return self._draws(predicted) - self._draws(other)

    def _draws(self, predicted: np.ndarray, metric: str | None = None) -> np.ndarray:
        score = self.metrics[metric or self.headline]
        with np.errstate(divide="ignore", invalid="ignore"):  # a resample may hold one value or class only
            return np.concatenate([score(self.measured, predicted, weights) for weights in self._weights()])

    def _weights(self) -> Iterator[np.ndarray]:
        """First the rows as they are, then the resamples, a few at a time."""
        rows = len(self.measured)
        yield np.ones((1, rows))
        group = np.unique(self.groups, return_inverse=True)[1]
        count, rng = group.max() + 1, np.random.default_rng(self.seed)
        total, step = np.clip(_MOST_CELLS // rows, _FEWEST_RESAMPLES, RESAMPLES), max(1, _CELLS_AT_ONCE // rows)
        for start in range(0, total, step):
            size = min(step, total - start)
            drawn = rng.integers(count, size=(size, count)) + count * np.arange(size)[:, None]
            yield np.bincount(drawn.ravel(), minlength=size * count).reshape(size, count).astype(float)[:, group]


def _with_interval(draws: np.ndarray) -> Score:
    low, high = np.quantile(_finite(draws), [0.025, 0.975])
    return Score(value=draws[0], low=low, high=high)


def _finite(draws: np.ndarray) -> np.ndarray:
    return draws[np.isfinite(draws)]
