"""The passes over the rows that scoring a pair needs: squashing an axis, its polynomials, and their moments."""

import numpy as np

from isopleth.compiled import kernel, vector_kernel
from isopleth.evolution.basis import WIDTH
from isopleth.evolution.lanes import LANES, Lanes, load, splat, store, total


@vector_kernel
def squash(stack: np.ndarray, weights: np.ndarray, mass: float, squashed: np.ndarray, axis: int) -> bool:
    """False where the values are constant."""
    origin, first, second = stack[0, 0], 0.0, 0.0
    for row in range(stack.shape[1]):
        offset = stack[0, row] - origin
        first += weights[0, row] * offset
        second += weights[0, row] * offset * offset
    mean = origin + first / mass
    variance = second / mass - (first / mass) ** 2
    if not variance > 1e-18 * mean * mean + 1e-290:
        return False
    scale = 1 / (WIDTH * np.sqrt(variance))
    for row in range(stack.shape[1]):
        z = np.float32((stack[0, row] - mean) * scale)
        squashed[axis, row] = z / np.sqrt(z * z + np.float32(1))
    return True


@kernel
def polynomials(
    squashed: np.ndarray, axis: int, factors: np.ndarray, factor: int, out: np.ndarray, orders: int
) -> None:
    """out[p] = T_p(squashed[axis]) × factors[factor], by the Chebyshev recurrence."""
    for row in range(0, out.shape[1], LANES):
        x, previous = load(squashed, axis, row), load(factors, factor, row)
        current, twice = x * previous, x + x
        for order in range(orders):
            store(out, order, row, previous)
            previous, current = current, twice * current - previous


@kernel
def cross_moments(first: np.ndarray, second: np.ndarray, orders: int, moments: np.ndarray) -> None:
    """moments[p, q] = first[p] · second[q] for p + q < orders, in blocks of 4 × 4 sums that stay in registers."""
    for p in range(0, orders, 4):
        for q in range(0, orders - p, 4):
            a = b = c = d = (splat(0), splat(0), splat(0), splat(0))
            for row in range(0, first.shape[1], LANES):
                across = (
                    load(second, q, row),
                    load(second, q + 1, row),
                    load(second, q + 2, row),
                    load(second, q + 3, row),
                )
                a = _add_products(a, load(first, p, row), across)
                b = _add_products(b, load(first, p + 1, row), across)
                c = _add_products(c, load(first, p + 2, row), across)
                d = _add_products(d, load(first, p + 3, row), across)
            _store_totals(moments, p, q, a)
            _store_totals(moments, p + 1, q, b)
            _store_totals(moments, p + 2, q, c)
            _store_totals(moments, p + 3, q, d)


@kernel
def _add_products(sums: Lanes, x: Lanes, ys: Lanes) -> Lanes:
    return sums[0] + x * ys[0], sums[1] + x * ys[1], sums[2] + x * ys[2], sums[3] + x * ys[3]


@kernel
def _store_totals(moments: np.ndarray, p: int, q: int, sums: Lanes) -> None:
    moments[p, q], moments[p, q + 1] = total(sums[0]), total(sums[1])
    moments[p, q + 2], moments[p, q + 3] = total(sums[2]), total(sums[3])
