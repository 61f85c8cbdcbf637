"""Bounds on a quantity over a box, by affine arithmetic (de Figueiredo and Stolfi) joined with intervals.

An interval forgets that Σ c p² and (Σ c p)² rise together, and so says nothing useful about a variance. An affine form
remembers how a quantity leans on each axis, and only the curvature goes into its error.
"""

from collections.abc import Callable
from functools import cached_property, reduce
from typing import Self

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from isopleth.design.tracing import DERIVED, Number, otherwise

_TINY = 1e-300
_ROUNDING = 1e-13


class Enclosure(NDArrayOperatorsMixin):
    """Wherever it is defined, the quantity is centre + Σ slopes[axis] × place[axis] ± error, and from floor to ceiling.

    A point's place on each axis runs from -1 to 1 across the box. NaN in any part means that it tells nothing.
    `risk` is zero only if the quantity is defined all over the box.
    """

    __array_priority__ = 1  # its arithmetic comes before that of its parts

    def __init__(
        self, centre: Number, slopes: dict[int, Number], error: Number, floor: Number, ceiling: Number, risk: Number
    ) -> None:
        self.centre, self.slopes, self.error = centre, slopes, error
        self.floor, self.ceiling, self.risk = floor, ceiling, risk

    @classmethod
    def along(cls, axis: int, low: Number, high: Number) -> Self:
        made = cls((low + high) / 2, {axis: (high - low) / 2}, 0.0, low, high, 0.0)
        made.low, made.high, made.radius = low, high, made.slopes[axis]
        return made

    @classmethod
    def between(cls, low: Number, high: Number, risk: Number = 0.0) -> Self:
        made = cls((low + high) / 2, {}, (high - low) / 2, low, high, risk)
        made.low, made.high = np.fmax(low, -np.inf), np.fmin(high, np.inf)
        return made

    @cached_property
    def radius(self) -> Number:
        return sum(map(abs, self.slopes.values()), self.error)

    @cached_property
    def low(self) -> Number:
        return np.fmax(np.fmax(self.centre - self._reach, self.floor), -np.inf)

    @cached_property
    def high(self) -> Number:
        return np.fmin(np.fmin(self.centre + self._reach, self.ceiling), np.inf)

    @cached_property
    def _reach(self) -> Number:
        """Rounding must not hide that a box touches a pole."""
        return self.radius * (1 + _ROUNDING) + abs(self.centre) * _ROUNDING

    def within(self, floor: Number, ceiling: Number) -> Enclosure:
        return Enclosure(self.centre, self.slopes, self.error, floor, ceiling, self.risk)

    def otherwise(self, fallback: Number) -> Enclosure:
        """With `fallback` where it is undefined."""
        if isinstance(self.risk, float) and not self.risk:
            return self
        other, safe = enclosed(fallback), np.less_equal(self.risk, 0.0) * 1.0
        gate = 1 / safe - 1  # zero where nothing changes, and else infinite
        floor = np.fmin(self.low, np.fmax(other.low, self.low - gate))
        ceiling = np.fmax(self.high, np.fmin(other.high, self.high + gate))
        return Enclosure(self.centre, self.slopes, self.error + gate, floor, ceiling, (1 - safe) * other.risk)

    def __array_ufunc__(self, function: np.ufunc, method: str, *operands: Number, out: object = None) -> Number:
        return (_RULES.get(function) or DERIVED[function])(*operands)


def enclosed(number: Number) -> Enclosure:
    return number if isinstance(number, Enclosure) else Enclosure.between(number, number)


def x_log_x(x: Number) -> Number:
    """For x ≥ 0, and zero at zero."""
    if not isinstance(x, Enclosure):
        return x * np.log(np.maximum(x, _TINY))
    low, high = np.fmax(x.low, 0.0), x.high
    floor, ceiling = x_log_x(np.fmin(np.fmax(low, 1 / np.e), high)), np.maximum(x_log_x(low), x_log_x(high))
    return _curved(x, x_log_x, lambda at: np.log(at) + 1, low, high).within(floor, ceiling)


def _add(x: Number, y: Number) -> Enclosure:
    if not isinstance(x, Enclosure):
        x, y = y, x
    if not isinstance(y, Enclosure):
        return _moved(x, 1.0, y)
    slopes = {axis: x.slopes.get(axis, 0.0) + y.slopes.get(axis, 0.0) for axis in x.slopes | y.slopes}
    return Enclosure(
        x.centre + y.centre, slopes, x.error + y.error, x.floor + y.floor, x.ceiling + y.ceiling, x.risk + y.risk
    )


def _moved(x: Enclosure, factor: float, offset: float) -> Enclosure:
    ends = (factor * x.floor + offset, factor * x.ceiling + offset)[:: 1 if factor >= 0 else -1]
    slopes = {axis: factor * slope for axis, slope in x.slopes.items()}
    risk = x.risk if np.isfinite(factor + offset) else 1.0
    return Enclosure(factor * x.centre + offset, slopes, abs(factor) * x.error, ends[0], ends[1], risk)


def _multiply(x: Number, y: Number) -> Enclosure:
    if not isinstance(x, Enclosure):
        x, y = y, x
    if not isinstance(y, Enclosure):
        return x if y == 1 else _moved(x, float(y), 0.0)
    slopes = {
        axis: x.slopes.get(axis, 0.0) * y.centre + y.slopes.get(axis, 0.0) * x.centre for axis in x.slopes | y.slopes
    }
    error = abs(x.centre) * y.error + abs(y.centre) * x.error + x.radius * y.radius
    corners = [one * other for one in (x.low, x.high) for other in (y.low, y.high)]
    floor, ceiling = reduce(np.fmin, corners), reduce(np.fmax, corners)
    return Enclosure(x.centre * y.centre, slopes, error, floor, ceiling, x.risk + y.risk)


def _curved(
    x: Enclosure, function: Callable, derivative: Callable, low: Number, high: Number, risk: Number = 0.0
) -> Enclosure:
    """For a function that is convex or concave from low to high: its tangent in the middle, and the gap at the ends.

    Its floor and ceiling are those of a rising function.
    """
    middle = (low + high) / 2
    slope = otherwise(derivative(middle), 0.0)
    gaps = [function(at) - slope * at for at in (low, middle, high)]
    least, most = reduce(np.minimum, gaps), reduce(np.maximum, gaps)
    slopes = {axis: slope * each for axis, each in x.slopes.items()}
    centre, error = slope * x.centre + (least + most) / 2, abs(slope) * x.error + (most - least) / 2
    return Enclosure(centre, slopes, error, function(low), function(high), x.risk + risk)


def _even(x: Enclosure, function: Callable, derivative: Callable) -> Enclosure:
    nearest, furthest = np.fmax(np.fmax(x.low, -x.high), 0.0), np.fmax(x.high, -x.low)
    return _curved(x, function, derivative, x.low, x.high).within(function(nearest), function(furthest))


def _of_positive(x: Enclosure, function: Callable, derivative: Callable, undefined: np.ufunc) -> Enclosure:
    risk = undefined(x.low, 0.0) * 1.0
    return _curved(x, function, derivative, np.fmax(x.low, 0.0), np.fmax(x.high, 0.0), risk)


def _divide(x: Number, y: Number) -> Enclosure:
    if not isinstance(y, Enclosure):
        return x * (1 / np.float64(y))
    pole = np.less_equal(y.low, 0.0) * 1.0 * np.greater_equal(y.high, 0.0)
    blind = (1 - pole) / (1 - pole)  # NaN across a pole, and else 1
    inverse = _curved(y, lambda at: 1 / at, lambda at: -1 / (at * at), y.low * blind, y.high * blind, pole)
    return x * inverse.within(inverse.ceiling, inverse.floor)


def _maximum(x: Number, y: Number) -> Enclosure:
    one, other = enclosed(x), enclosed(y)
    return ((x + y + abs(x - y)) / 2).within(np.fmax(one.low, other.low), np.fmax(one.high, other.high))


def _at_least(x: Number, y: Number) -> Enclosure:
    lead = x - y
    return Enclosure.between(np.greater_equal(lead.low, 0.0) * 1.0, np.greater_equal(lead.high, 0.0) * 1.0, lead.risk)


def _cosine(x: Enclosure) -> Enclosure:
    middle, reach = np.cos((x.low + x.high) / 2), (x.high - x.low) / 2 + _ROUNDING
    return Enclosure.between(np.fmax(middle - reach, -1.0), np.fmin(middle + reach, 1.0), x.risk)


_RULES: dict[np.ufunc, Callable[..., Number]] = {
    np.add: _add,
    np.multiply: _multiply,
    np.divide: _divide,
    np.maximum: _maximum,
    np.greater_equal: _at_least,
    np.cos: _cosine,
    np.square: lambda x: _even(x, np.square, lambda at: 2 * at),
    np.absolute: lambda x: _even(x, np.absolute, lambda at: at / abs(at)),
    np.sqrt: lambda x: _of_positive(x, np.sqrt, lambda at: 0.5 / np.sqrt(at), np.less),
    np.log: lambda x: _of_positive(x, np.log, lambda at: 1 / at, np.less_equal),
    np.exp: lambda x: _curved(x, np.exp, np.exp, x.low, x.high, np.greater_equal(x.high, 700.0) * 1.0),
}
