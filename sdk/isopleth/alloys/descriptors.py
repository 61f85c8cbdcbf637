"""Numbers that follow from a composition: as plain data, and computed for many alloys at once."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from isopleth.alloys.arithmetic import FINISH
from isopleth.alloys.compositions import Compositions
from isopleth.alloys.elements import ElementTable
from isopleth.stored import Stored

type OfProperty = Literal["mean", "variance", "deviation", "mismatch", "range", "local", "omega", "lambda"]
type Kind = Literal["at", "wt", "entropy", "enthalpy", "enthalpy_rms"] | OfProperty

# From a block of fractions, with a row for each element, to the totals of several sums of one form.
type Adder = Callable[[np.ndarray], Iterable[np.ndarray]]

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
            case "enthalpy_rms":
                return _pair_sums(table.enthalpies(elements) ** 2)
        values = table.properties[self.property].of(elements)
        known = Sum("linear", 1.0 * ~np.isnan(values))
        first, second = Sum("linear", np.nan_to_num(values)), Sum("linear", np.nan_to_num(values**2))
        match self.kind:
            case "mean":
                return known, first
            case "range":
                return known, Sum("highest", values), Sum("highest", -values)
            case "local":
                return _pair_sums(np.where(np.eye(len(values)), np.nan, np.abs(values[:, None] - values)))
            case "omega":
                return disorder, known, first, *_pair_sums(table.enthalpies(elements))
            case "lambda":
                return disorder, known, first, second
        return known, first, second


def compute(descriptors: Sequence[Descriptor], table: ElementTable, compositions: Compositions) -> np.ndarray:
    """A column for each descriptor. NaN where too little of an alloy has the values that it needs."""
    needs = [descriptor.sums(table, compositions.elements) for descriptor in descriptors]
    keys = [[(form, weights.tobytes()) for form, weights in sums] for sums in needs]
    by_form: dict[str, dict[tuple[str, bytes], np.ndarray]] = {}
    for key, one in zip(chain(*keys), chain(*needs), strict=True):
        by_form.setdefault(one.form, {})[key] = one.weights
    adders = [(list(sums), _ADDERS[form](np.array(list(sums.values())))) for form, sums in by_form.items()]
    result = np.empty((len(compositions), len(descriptors)), order="F")
    with np.errstate(divide="ignore", invalid="ignore"):
        for start in range(0, len(compositions), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            block = np.ascontiguousarray(compositions.at[rows].T)
            totals = {key: total for named, add in adders for key, total in zip(named, add(block), strict=True)}
            for column, descriptor in enumerate(descriptors):
                result[rows, column] = FINISH[descriptor.kind](*(totals[key] for key in keys[column]))
            result[rows][np.isinf(result[rows])] = np.nan  # the mismatch of a property whose mean is zero
    return result


def _pair_sums(values: np.ndarray) -> tuple[Sum, Sum, Sum]:
    pairs, known = 1 - np.eye(len(values)), 1.0 * ~np.isnan(values)
    return Sum("quadratic", pairs), Sum("quadratic", known), Sum("quadratic", np.nan_to_num(values))


def _linear(weights: np.ndarray) -> Adder:
    return lambda fractions: weights @ fractions


def _quadratic(weights: np.ndarray) -> Adder:
    return lambda fractions: (np.einsum("ir,ir->r", one @ fractions, fractions) for one in weights)


def _entropy(_: np.ndarray) -> Adder:
    return lambda fractions: [0 - np.einsum("ir,ir->r", fractions, np.log(fractions + (fractions == 0)))]


def _highest(weights: np.ndarray) -> Adder:
    """As one matrix product: each element counts 4 to the power of its rank, so the total's exponent is the highest."""
    ordered = np.sort(weights, axis=1)
    marks = np.where(np.isnan(weights), 0, 4.0 ** weights.argsort(axis=1).argsort(axis=1))
    by_exponent = np.column_stack([np.full(len(weights), np.nan), ordered.repeat(2, axis=1)])
    return lambda fractions: map(np.take, by_exponent, np.frexp(marks @ (1.0 * (fractions > 0)))[1], strict=True)


_ADDERS = {"linear": _linear, "quadratic": _quadratic, "entropy": _entropy, "highest": _highest}
