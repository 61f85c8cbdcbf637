"""A composition whose amounts are traced numbers, and the descriptors of it."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from isopleth.alloys import Basis, Descriptor, ElementTable, masses
from isopleth.alloys.arithmetic import FINISH
from isopleth.alloys.descriptors import Sum
from isopleth.design.enclosures import x_log_x
from isopleth.design.tracing import Number, weighted


class Mixture:
    def __init__(self, elements: Sequence[str], basis: Basis, percent: Sequence[Number], sure: np.ndarray) -> None:
        """`sure` marks the elements that are never absent."""
        self._elements, self._basis, self._percent, self._sure = elements, basis, percent, sure
        per_percent = 0.01 / masses(elements) if basis == "wt" else np.full(len(elements), 0.01)
        self._moles = [amount * factor for amount, factor in zip(percent, per_percent, strict=True)]
        self._total = sum(self._moles) if basis == "wt" else np.float64(1)
        self._share = 1 / self._total
        self._sums: dict[tuple[str, bytes], Number] = {}

    def content(self, element: str) -> Number:
        return self._percent[self._elements.index(element)] if element in self._elements else np.float64(0)

    def descriptor(self, descriptor: Descriptor, table: ElementTable) -> Number:
        if descriptor.kind == self._basis:
            return self.content(descriptor.property)
        sums = descriptor.sums(table, self._elements)
        totals = list(map(self._sum, sums))
        # The sums over all pairs and over the known ones enter as a ratio, which is 1 where every pair is known.
        if len(sums) > 2 and sums[-3].form == "quadratic" and np.array_equal(sums[-3].weights, sums[-2].weights):
            totals[-3:-1] = np.ones(2)
        return FINISH[descriptor.kind](*totals)

    def _sum(self, one: Sum) -> Number:
        key = one.form, one.weights.tobytes()
        if key not in self._sums:
            self._sums[key] = getattr(self, f"_{one.form}")(one.weights)
        return self._sums[key]

    def _linear(self, weights: np.ndarray) -> Number:
        """The fractions add up to 1, so the last element's weight is a constant, and its term is spared."""
        if not weights.all():  # but a sum that is zero must come out as exactly that
            return _times(weighted(weights, self._moles), self._share)
        return _times(weighted(weights - weights[-1], self._moles), self._share) + weights[-1]

    def _quadratic(self, weights: np.ndarray) -> Number:
        rows = [weighted(2 * row, self._moles) for row in np.triu(weights, 1)]
        return _times(_times(sum(map(_times, rows, self._moles, strict=True)), self._share), self._share)

    def _entropy(self, _: np.ndarray) -> Number:
        return np.log(self._total) - sum(map(x_log_x, self._moles)) * self._share

    def _highest(self, weights: np.ndarray) -> Number:
        if np.isnan(weights).all():
            return np.float64(np.nan)
        certain = np.fmax.reduce(weights[self._sure], initial=np.nanmin(weights))
        gains = [
            np.greater(amount, 0.0) * (weight - certain)
            for amount, weight in zip(self._percent, weights, strict=True)
            if weight > certain
        ]
        return certain + (reduce(np.maximum, gains) if gains else 0.0)


def _times(first: Number, second: Number) -> Number:
    return first if isinstance(first, float) and not first else first * second
