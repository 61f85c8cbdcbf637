"""Compositions as atomic fractions, and the way to and from weight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from isopleth.alloys.elements import masses

type Basis = Literal["at", "wt"]

# Percentages that are rounded to a tenth miss 100 by up to this much.
ROUNDING = 0.5


@dataclass(frozen=True)
class Alloy:
    amounts: dict[str, float]  # percent; they total 100
    basis: Basis = "at"
    notes: tuple[str, ...] = ()  # what was assumed in reading its name


@dataclass(frozen=True, eq=False)
class Compositions:
    elements: tuple[str, ...]
    at: np.ndarray  # a row of atomic fractions for each alloy

    @classmethod
    def of(cls, elements: Sequence[str], amounts: ArrayLike, basis: Basis) -> Self:
        """From rows of amounts on any scale."""
        rows = np.asarray(amounts, dtype=float)
        return cls(tuple(elements), _fractions(rows / masses(elements) if basis == "wt" else rows))

    @classmethod
    def of_alloys(cls, alloys: Sequence[Alloy]) -> Self:
        elements = sorted({element for alloy in alloys for element in alloy.amounts})
        amounts = np.array([[alloy.amounts.get(element, 0.0) for element in elements] for alloy in alloys])
        amounts = amounts.reshape(len(alloys), len(elements))
        amounts[[alloy.basis == "wt" for alloy in alloys]] /= masses(elements)
        return cls.of(elements, amounts, "at")

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        elements = tuple(sorted({element for part in parts for element in part.elements}))
        return cls(elements, np.concatenate([part.over(elements).at for part in parts]))

    def __len__(self) -> int:
        return len(self.at)

    @property
    def wt(self) -> np.ndarray:
        return _fractions(self.at * masses(self.elements))

    @property
    def present(self) -> tuple[str, ...]:
        """The elements that at least one alloy holds."""
        return tuple(self.elements[place] for place in np.flatnonzero(self.at.any(axis=0)))

    def percent(self, basis: Basis) -> np.ndarray:
        return 100 * (self.wt if basis == "wt" else self.at)

    def over(self, elements: Sequence[str]) -> Self:
        """The same alloys with these columns, which must include every element that is present."""
        at = np.zeros((len(self), len(elements)))
        for element in self.present:
            at[:, elements.index(element)] = self.at[:, self.elements.index(element)]
        return type(self)(tuple(elements), at)

    def take(self, rows: np.ndarray | slice) -> Self:
        return type(self)(self.elements, self.at[rows])

    def names(self, basis: Basis = "at") -> list[str]:
        return [name_of(self.elements, row, basis, _short) for row in self.percent(basis).round(9)]


def name_of(elements: Sequence[str], percent: np.ndarray, basis: Basis, written: Callable[[float], str]) -> str:
    """As people write it, the largest content first: Nb35Ti25Zr20Hf20, or Cu-2Ni-0.5Si (wt.%)."""
    parts = [(elements[i], written(percent[i])) for i in np.argsort(-percent, kind="stable") if percent[i] > 0]
    if parts and basis == "wt":
        return "-".join([parts[0][0], *(amount + element for element, amount in parts[1:])]) + " (wt.%)"
    return "".join(element + amount for element, amount in parts)


def _fractions(amounts: np.ndarray) -> np.ndarray:
    return amounts / amounts.sum(axis=1, keepdims=True)


def _short(percent: float) -> str:
    return np.format_float_positional(percent, precision=2, fractional=bool(percent >= 1), trim="-")
