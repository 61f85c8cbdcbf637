"""A table made ready for the search: gaps filled, idle columns dropped, and its rows in a random order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from isopleth.errors import InputError
from isopleth.formulas.intervals import LARGEST
from isopleth.maps.map import Ranges

# Formulas are found on at most this many rows; the map's surface is then fitted to all.
SEARCH_ROWS = 1200
PARTS = 4


@dataclass(frozen=True)
class Training:
    names: tuple[str, ...]
    inputs: np.ndarray
    ranges: Ranges
    targets: np.ndarray  # rows × 1, or rows × classes of indicators
    groups: np.ndarray
    has_classes: bool

    @property
    def searched(self) -> int:
        """The number of leading rows that the search sees."""
        return min(len(self.targets), SEARCH_ROWS)

    def head(self, rows: int) -> Training:
        return replace(self, inputs=self.inputs[:rows], targets=self.targets[:rows], groups=self.groups[:rows])

    def left_out(self, resample: int) -> np.ndarray:
        """Whether each row is hidden from a resample. Every PARTS resamples in turn hide each group once."""
        groups = np.unique(self.groups, return_inverse=True)[1]
        if groups.max() + 1 < PARTS:
            groups = np.arange(len(groups))
        return (
            np.random.default_rng(resample // PARTS).permutation(groups.max() + 1)[groups] % PARTS == resample % PARTS
        )


@dataclass(frozen=True)
class Source:
    """The table as it was given. It may be large, so only parts of it are ever copied."""

    names: tuple[str, ...]
    inputs: np.ndarray
    ranges: Ranges
    target: np.ndarray
    classes: tuple[str, ...] | None
    groups: np.ndarray | None

    @classmethod
    def of(
        cls,
        inputs: np.ndarray,
        names: Sequence[str],
        target: np.ndarray,
        classes: Sequence[str] | None,
        groups: np.ndarray | None,
    ) -> Source:
        if len(target) < 2:
            raise InputError(f"A map needs several rows; got {len(target)} sample.")
        target = np.asarray(target, dtype=float)
        _check_size("The target", target)
        ranges = np.array([_survey(name, inputs[:, column]) for column, name in enumerate(names)]).reshape(-1, 3)
        return cls(tuple(names), inputs, Ranges(*ranges.T), target, None if classes is None else tuple(classes), groups)

    def gather(self, rows: np.ndarray, names: Sequence[str]) -> Training:
        """With medians in the gaps. Where no groups were given, rows of equal inputs form one."""
        columns = np.array([self.names.index(name) for name in names])
        ranges = Ranges(*(values[columns] for values in self.ranges))
        inputs = self.inputs[np.ix_(rows, columns)].astype(float, copy=False)
        np.copyto(inputs, ranges.median, where=np.isnan(inputs))
        keys = _fingerprints(inputs, ranges) if self.groups is None else self.groups[rows]
        target = self.target[rows]
        targets = target[:, None] if self.classes is None else np.eye(len(self.classes))[target.astype(int)]
        return Training(
            tuple(names), inputs, ranges, targets, np.unique(keys, return_inverse=True)[1], self.classes is not None
        )


def _survey(name: str, values: np.ndarray) -> tuple[float, float, float]:
    """A column with no value at all counts as zeros."""
    values = np.ascontiguousarray(values, dtype=float)
    known = values[~np.isnan(values)]
    _check_size(f"The input {name!r}", np.nan_to_num(values, posinf=np.inf, neginf=-np.inf))
    return (known.min(), known.max(), float(np.median(known))) if len(known) else (0.0, 0.0, 0.0)


def _check_size(subject: str, values: np.ndarray) -> None:
    usable = abs(values) < LARGEST
    if not usable.all():
        row = int(usable.argmin())
        raise InputError(
            f"{subject} holds {values[row]} in row {row + 1}; numbers must be finite and below {LARGEST:g}."
        )


def _fingerprints(inputs: np.ndarray, ranges: Ranges) -> np.ndarray:
    """Equal for equal rows, and far cheaper to sort than they are."""
    widths = np.where(ranges.high > ranges.low, ranges.high - ranges.low, 1)
    return (inputs * (np.random.default_rng(0).uniform(1, 2, len(widths)) / widths)).sum(axis=1)
