"""The fitness of a pair: the evidence for a Gaussian process over it, in closed form.

T_a T_c = (T_{a+c} + T_{|a-c|}) / 2, so the basis's whole Gram matrix follows from the moments Σ T_p(u) T_q(v), and
the rows are visited for those alone. One small factorisation then gives the marginal likelihood.
"""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel
from isopleth.evolution.basis import degrees, prior_variances
from isopleth.evolution.grammar import FORFEIT_NATS
from isopleth.evolution.lanes import LANES, aligned, load, splat, store
from isopleth.evolution.moments import cross_moments, polynomials, squash
from isopleth.evolution.sample import MAX_TARGETS, Sample
from isopleth.formulas.evaluation import STACK_DEPTH, evaluate
from isopleth.formulas.nodes import ROOT

DEGREE = 7
TERMS = degrees(DEGREE)
SIZE = len(TERMS)
ORDERS = 2 * (DEGREE + 1)
SYSTEM_WIDTH = SIZE + MAX_TARGETS  # three vectors

# The priors that evolve with a pair: neighbours on this grid differ by one step in noise or in length scale.
NOISES = np.geomspace(0.002, 32, 15)
LENGTHS = (0.2, 0.35, 0.6, 1.0)
PRECISIONS = np.array([noise / prior_variances(TERMS, (length, length)) for length in LENGTHS for noise in NOISES])
LOG_PRECISIONS = np.log(PRECISIONS).sum(axis=1)
FIRST_PRIOR = 2 * len(NOISES) + 8

# Axes that correlate more than this draw a line, not a map.
MOST_CORRELATION = 0.95


def _moments_behind_gram() -> np.ndarray:
    """For each entry of the upper triangle: its flat place in the system, and those of its four moments."""
    return np.array(
        [
            [i * SYSTEM_WIDTH + j, *(p * ORDERS + q for p in (a + c, abs(a - c)) for q in (b + d, abs(b - d)))]
            for i, (a, b) in enumerate(TERMS)
            for j, (c, d) in enumerate(TERMS)
            if j >= i
        ],
        dtype=np.uint16,
    )


GRAM = _moments_behind_gram()


# The rows of `Workspace.squashed`.
FIRST, SECOND, ONES, SPARE = (ROOT + row for row in range(4))
ALL_ORDERS, BASIS_ORDERS = ROOT + ORDERS, ROOT + DEGREE + 1


class Workspace(NamedTuple):
    stack: np.ndarray
    squashed: np.ndarray
    first: np.ndarray  # orders × rows: polynomials of the first axis, times the weights or a target
    second: np.ndarray
    moments: np.ndarray
    projections: np.ndarray
    system: np.ndarray  # the Gram matrix, with projections on the basis as further columns

    @classmethod
    def of(cls, sample: Sample) -> Workspace:
        rows = sample.columns.shape[1]
        shapes = [(4, rows), *[(ORDERS, rows)] * 2, *[(ORDERS, ORDERS)] * 2, (SIZE + 1, SYSTEM_WIDTH)]
        stack = aligned(np.zeros((STACK_DEPTH, rows)), np.float64)
        space = cls(stack, *(aligned(np.zeros(shape), np.float32) for shape in shapes))
        space.squashed[ONES] = 1
        return space


@kernel
def misfit(pair: np.ndarray, prior: int, sample: Sample, space: Workspace) -> tuple[float, float]:
    """The negative log evidence in nats, against a flat surface, and the share of the variance left unexplained."""
    for axis in range(2):
        evaluate(pair[axis], ROOT, sample.columns, space.stack)
        if not squash(space.stack, sample.weights, sample.mass, space.squashed, axis):
            return np.inf, 1.0
    polynomials(space.squashed, SECOND, space.squashed, ONES, space.second, ALL_ORDERS)
    polynomials(space.squashed, FIRST, sample.weights, FIRST, space.first, ALL_ORDERS)
    cross_moments(space.first, space.second, ALL_ORDERS, space.moments)
    count = len(sample.targets)
    for target in range(count):
        project(sample.targets, target, target, space)
    log_determinant, explained = factorise(space, prior, count)
    left = max(0.0, 1 - explained / (count * sample.mass))
    fit = sample.mass * np.log((left + sample.floor) / (1 + sample.floor))
    nats = 0.5 * count * (fit + log_determinant - LOG_PRECISIONS[prior])
    if _correlation(space.moments) > MOST_CORRELATION:
        nats += FORFEIT_NATS
    return (nats, left) if np.isfinite(nats) else (np.inf, 1.0)


@kernel
def project(values: np.ndarray, row: int, column: int, space: Workspace) -> None:
    """Write the products of weighted `values[row]` with the basis to one of the system's further columns."""
    polynomials(space.squashed, FIRST, values, row, space.first, BASIS_ORDERS)
    cross_moments(space.first, space.second, BASIS_ORDERS, space.projections)
    for term in range(SIZE):
        space.system[term, SIZE + column] = space.projections[TERMS[term, 0], TERMS[term, 1]]


@kernel
def factorise(space: Workspace, prior: int, columns: int) -> tuple[float, float]:
    """The system's log determinant, and the sum of squares that the surface explains in its further columns."""
    _fill_gram(space.moments, prior, space.system)
    return _eliminate(space.system, columns)


@kernel
def _correlation(moments: np.ndarray) -> float:
    """Of the squashed axes, without its sign. x² = (T_2 + 1) / 2."""
    count = np.float64(moments[0, 0])
    u, v = moments[1, 0] / count, moments[0, 1] / count
    variances = ((moments[2, 0] / count + 1) / 2 - u * u) * ((moments[0, 2] / count + 1) / 2 - v * v)
    return abs(moments[1, 1] / count - u * v) / np.sqrt(variances)


@kernel
def _fill_gram(moments: np.ndarray, prior: int, system: np.ndarray) -> None:
    for entry in range(len(GRAM)):
        place, a, b, c, d = GRAM[entry, 0], GRAM[entry, 1], GRAM[entry, 2], GRAM[entry, 3], GRAM[entry, 4]
        system.flat[place] = np.float32(0.25) * (moments.flat[a] + moments.flat[b] + moments.flat[c] + moments.flat[d])
    for term in range(SIZE):
        system[term, term] += PRECISIONS[prior, term]


@kernel
def _eliminate(system: np.ndarray, targets: int) -> tuple[float, float]:
    """Gaussian elimination in place. The last row keeps the pivots' reciprocals; left of the diagonal is unused."""
    determinant, explained = 1.0, 0.0
    for row in range(SIZE):
        a, b, c = load(system, row, 0), load(system, row, LANES), load(system, row, 2 * LANES)
        for above in range(row):
            ratio = splat(system[above, row] * system[SIZE, above])
            a = a - ratio * load(system, above, 0)
            b = b - ratio * load(system, above, LANES)
            c = c - ratio * load(system, above, 2 * LANES)
        store(system, row, 0, a)
        store(system, row, LANES, b)
        store(system, row, 2 * LANES, c)
        pivot = system[row, row]
        if not pivot > 0:
            return np.inf, 0.0
        system[SIZE, row] = np.float32(1) / pivot
        determinant *= pivot
        for target in range(targets):
            explained += system[row, SIZE + target] ** 2 * system[SIZE, row]
    return np.log(determinant), explained
