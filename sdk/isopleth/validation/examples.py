"""Rows as learners see them, and how they are dealt into folds."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self
from warnings import catch_warnings

import numpy as np
from sklearn.model_selection import GroupKFold, StratifiedGroupKFold


@dataclass(frozen=True)
class Examples:
    inputs: np.ndarray  # NaN is unknown
    names: tuple[str, ...]
    target: np.ndarray  # values, or class codes
    classes: tuple[str, ...] | None
    groups: np.ndarray
    familiarity: Mapping[str, float] = field(default_factory=dict)  # of inputs, to whoever reads the formulas

    def __len__(self) -> int:
        return len(self.target)

    def take(self, rows: np.ndarray) -> Self:
        return replace(self, inputs=self.inputs[rows], target=self.target[rows], groups=self.groups[rows])

    def without(self, names: Collection[str]) -> Self:
        kept = [index for index, name in enumerate(self.names) if name not in names]
        if len(kept) == len(self.names):
            return self
        return replace(self, inputs=self.inputs[:, kept], names=tuple(self.names[index] for index in kept))

    def at_most(self, count: int, seed: int) -> Self:
        return self if len(self) <= count else self.take(some_rows(len(self), count, seed))

    def splits(self, count: int, seed: int) -> Iterator[tuple[Self, Self]]:
        """Training and test rows of each of `count` folds."""
        fold = deal_folds(self.groups, self.target if self.classes else None, count, seed)
        return ((self.take(fold != index), self.take(fold == index)) for index in range(fold.max() + 1))


@dataclass(frozen=True)
class Split:
    """Rows to learn from, and the inputs of rows to predict. The answers are not here, so they cannot leak."""

    train: Examples
    test: np.ndarray

    def without(self, names: Collection[str]) -> Self:
        train = self.train.without(names)
        return replace(self, train=train, test=self.test[:, np.isin(self.train.names, train.names)])

    def recast(self, train: np.ndarray, test: np.ndarray, *names: str) -> Self:
        """The same rows under other inputs."""
        return replace(self, train=replace(self.train, inputs=train, names=names), test=test)


def deal_folds(groups: np.ndarray, codes: np.ndarray | None, count: int, seed: int) -> np.ndarray:
    """Each row's fold. A group stays whole, and classes are spread evenly where each is large enough."""
    count = min(count, len(np.unique(groups)))
    stratify = codes is not None and np.unique(codes, return_counts=True)[1].max() >= count
    dealer = (StratifiedGroupKFold if stratify else GroupKFold)(count, shuffle=True, random_state=seed)
    fold = np.empty(len(groups), int)
    with catch_warnings(action="ignore", category=UserWarning):  # a rare class cannot be in every fold
        for index, (_, test) in enumerate(dealer.split(groups, codes, groups)):
            fold[test] = index
    return np.unique(fold, return_inverse=True)[1]  # stratifying can leave a fold empty


def some_rows(total: int, count: int, seed: int) -> np.ndarray:
    """At most `count` of the rows, in their order. For one seed, a larger choice contains a smaller."""
    return np.sort(np.random.default_rng(seed).permutation(total)[:count])
