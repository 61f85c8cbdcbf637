"""The fitness of an equation: how likely the target is, given errors that grow with the formula's value.

An error is measured against `floor + |f|`. A low floor makes errors relative, so that every order of magnitude
counts; a high one makes them absolute. Each member carries its own, as a pair carries its prior. The errors follow
Student's t, whose tails reward a formula that is right in one regime only: the first step toward the whole.
"""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import inline_kernel, vector_kernel

FLOOR_QUANTILES = (0, 0.1, 0.3, 0.5, 0.7, 0.85, 0.95)
# Of the largest value. Below it errors would meet their cap, and predicting zero would come too cheap.
LOWEST_FLOOR = 1e-140
# Smaller relative errors count as none.
RESOLUTION = 1e-10
TINY = 1e-290
# A value that fills more of the rows is a category or a detection limit, and hitting it exactly is no feat.
MOST_TIED = 0.2


class Observations(NamedTuple):
    """Rows by falling size of the target."""

    columns: np.ndarray  # inputs × rows
    target: np.ndarray
    floors: np.ndarray
    grain: float  # errors are taken to be at least this large
    freedom: float  # of Student's t

    @classmethod
    def of(cls, inputs: np.ndarray, target: np.ndarray, freedom: float) -> Observations:
        order = np.argsort(-abs(target), kind="stable")
        sizes = abs(target[abs(target) > TINY]) if abs(target).max() > TINY else np.ones(1)
        floors = np.append(np.quantile(sizes, FLOOR_QUANTILES), 10 * sizes.max())
        floors = floors.clip(min=LOWEST_FLOOR * sizes.max())
        return cls(np.ascontiguousarray(inputs[order].T), target[order], floors, _grain(target), freedom)


def _grain(target: np.ndarray) -> float:
    values, counts = np.unique(target, return_counts=True)
    if len(values) == 1 or counts.max() <= max(1, MOST_TIED * len(target)):
        return 0.0
    return float(np.sort(abs(values - values[counts.argmax()]))[1] / 4)


@vector_kernel
def misfit(values: np.ndarray, prior: int, data: Observations, squares: np.ndarray) -> tuple[float, float]:
    """The negative log likelihood of `values[0]` in nats, and the errors' squared width. Theirs go to `squares`."""
    target, floor, rows = data.target, data.floors[prior], len(squares)
    scales, logs, check = 0.0, 0.0, 0.0
    for row in range(rows):
        scale = floor + abs(values[0, row])
        error = min((abs(target[row] - values[0, row]) + data.grain) / scale, 1e150)
        squares[row] = error * error + RESOLUTION**2
        scales += logarithm(scale)
        logs += logarithm(squares[row])
        check += scale
    if not check < np.inf:
        return np.inf, 1.0
    width = data.freedom * np.exp(logs / rows)
    for _ in range(3):  # toward the likeliest width
        share = 0.0
        for row in range(rows):
            share += squares[row] / (width + squares[row])
        width *= (data.freedom + 1) * share / rows
    logs = 0.0
    for row in range(rows):
        logs += logarithm(width + squares[row])
    return scales + 0.5 * ((data.freedom + 1) * logs - data.freedom * rows * np.log(width)), width


@inline_kernel
def logarithm(value: float) -> float:
    """Of a positive number, to nine decimals. Unlike the C library's, it vectorises."""
    bits = np.float64(value).view(np.int64)
    exponent = (bits - 0x3FE6A09E667F3BCD) >> 52  # leaves a mantissa between √½ and √2
    mantissa = np.int64(bits - (exponent << 52)).view(np.float64)
    z = (mantissa - 1) / (mantissa + 1)
    s = z * z
    return exponent * 0.6931471805599453 + z * (2 + s * (2 / 3 + s * (2 / 5 + s * (2 / 7 + s * (2 / 9)))))
