"""Numbers that follow from a composition: as plain data, and computed for many alloys at once."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from isopleth.alloys.arithmetic import FINISH
from isopleth.alloys.compositions import Compositions
from isopleth.alloys.elements import ElementTable
from isopleth.stored import Stored

Kind: TypeAlias = Literal[
    "at", "wt", "mean", "variance", "deviation", "mismatch", "range", "entropy", "enthalpy", "omega", "lambda"
]

_BLOCK_ROWS = 4096  # so that a block's sums stay in the cache


class Sum(NamedTuple):
    """Over atomic fractions c: w·c, c'Wc, −Σ c ln c, or the highest w that is not NaN among the elements present."""

    form: Literal["linear", "quadratic", "entropy", "highest"]
    weights: np.ndarray


class Descriptor(Stored):
    kind: Kind
    property: str = ""  # of the element table; for a content ("at", "wt"), the element

    def sums(self, table: ElementTable, elements: Sequence[str]) -> tuple[Sum, ...]:
        """The arguments of `FINISH[self.kind]`, for alloys of these elements."""
        disorder = Sum("entropy", np.ones(len(elements)))
        match self.kind:
            case "at" | "wt":
                weights = table.properties["mass"].of(elements) if self.kind == "wt" else np.ones(len(elements))
                return Sum("linear", weights * [e == self.property for e in elements]), Sum("linear", weights)
            case "entropy":
                return (disorder,)
            case "enthalpy":
                return _pair_sums(table.enthalpies(elements))
        values = table.properties[self.property].of(elements)
        known = Sum("linear", 1.0 * ~np.isnan(values))
        first, second = Sum("linear", np.nan_to_num(values)), Sum("linear", np.nan_to_num(values**2))
        match self.kind:
            case "mean":
                return known, first
            case "range":
                return known, Sum("highest", values), Sum("highest", -values)
            case "omega":
                return disorder, known, first, *_pair_sums(table.enthalpies(elements))
            case "lambda":
                return disorder, known, first, second
        return known, first, second


def compute(descriptors: Sequence[Descriptor], table: ElementTable, compositions: Compositions) -> np.ndarray:
    """A column for each descriptor. NaN where too little of an alloy has the values that it needs."""
    needs = [descriptor.sums(table, compositions.elements) for descriptor in descriptors]
    keys = [[(form, weights.tobytes()) for form, weights in sums] for sums in needs]
    distinct = {key: one for named, sums in zip(keys, needs, strict=True) for key, one in zip(named, sums, strict=True)}
    result = np.empty((len(compositions), len(descriptors)), order="F")
    with np.errstate(divide="ignore", invalid="ignore"):
        for start in range(0, len(compositions), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            block = np.ascontiguousarray(compositions.at[rows].T)
            totals = {key: _total(one, block) for key, one in distinct.items()}
            for column, descriptor in enumerate(descriptors):
                result[rows, column] = FINISH[descriptor.kind](*(totals[key] for key in keys[column]))
    result[np.isinf(result)] = np.nan  # the mismatch of a property whose mean is zero
    return result


def _pair_sums(enthalpies: np.ndarray) -> tuple[Sum, Sum, Sum]:
    pairs, known = 1 - np.eye(len(enthalpies)), 1.0 * ~np.isnan(enthalpies)
    return Sum("quadratic", pairs), Sum("quadratic", known), Sum("quadratic", np.nan_to_num(enthalpies))


def _total(one: Sum, fractions: np.ndarray) -> np.ndarray:
    """`fractions` has a row for each element."""
    match one.form:
        case "linear":
            return one.weights @ fractions
        case "quadratic":
            return ((one.weights @ fractions) * fractions).sum(axis=0)
        case "entropy":
            return (fractions * np.log(1 / np.where(fractions > 0, fractions, 1))).sum(axis=0)
        case "highest":
            return np.fmax.reduce(np.where(fractions > 0, one.weights[:, None], np.nan), axis=0)
