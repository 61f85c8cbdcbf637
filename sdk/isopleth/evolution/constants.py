"""Fitting a pair's constants: one damped Gauss-Newton step, with the surface projected out (Kaufman 1975).

How the surface's values change with a constant is one more column of the fitness's own system, so the elimination
that scores a pair also removes what a refitted surface would absorb.
"""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel, vector_kernel
from isopleth.evolution.chance import below, log_uniform
from isopleth.evolution.fitness import (
    BASIS_ORDERS,
    DEGREE,
    FIRST,
    ONES,
    SIZE,
    SPARE,
    TERMS,
    Workspace,
    factorise,
    project,
)
from isopleth.evolution.lanes import LANES, aligned, load, splat, store, total
from isopleth.evolution.moments import polynomials, squash
from isopleth.evolution.population import copy_pair
from isopleth.evolution.sample import MAX_TARGETS, Sample
from isopleth.formulas.evaluation import evaluate
from isopleth.formulas.nodes import MAX_NODES, NODE, ROOT

MAX_CONSTANTS = MAX_TARGETS - 1
STEP = 2e-3  # of the finite differences, relative to the constant


def _derivatives() -> np.ndarray:
    """For each axis, the matrix that turns a surface's coefficients into those of its slope."""
    matrices = np.zeros((2, SIZE, SIZE))
    for term, (a, b) in enumerate(TERMS):
        unit = np.zeros((DEGREE + 2, DEGREE + 2))
        unit[a, b] = 1
        for axis in range(2):
            matrices[axis, :, term] = np.polynomial.chebyshev.chebder(unit, axis=axis)[TERMS[:, 0], TERMS[:, 1]]
    return matrices


DERIVATIVES = _derivatives()


class Slopes(NamedTuple):
    """Scratch space."""

    pair: np.ndarray  # the result
    sites: np.ndarray  # each constant's axis and node
    shifts: np.ndarray  # constants × rows: how each moves its squashed axis
    gradient: np.ndarray  # 2 × rows: the surface's slope along each axis
    effects: np.ndarray  # constants × rows: how each moves the surface's value
    weighted: np.ndarray
    coefficients: np.ndarray
    normal: np.ndarray  # the normal equations, with the right-hand side as the last column

    @classmethod
    def of(cls, sample: Sample) -> Slopes:
        def per_row(height: int) -> np.ndarray:
            return aligned(np.zeros((height, sample.columns.shape[1])), np.float32)

        return cls(
            pair=np.zeros((2, MAX_NODES), NODE),
            sites=np.zeros((MAX_CONSTANTS, 2), np.int64),
            shifts=per_row(MAX_CONSTANTS),
            gradient=per_row(2),
            effects=per_row(MAX_CONSTANTS),
            weighted=per_row(1),
            coefficients=np.zeros(SIZE),
            normal=np.zeros((MAX_CONSTANTS, MAX_CONSTANTS + 1)),
        )


@kernel
def improve_constants(
    pair: np.ndarray, prior: int, fixed_axes: int, sample: Sample, space: Workspace, slopes: Slopes, stream: np.ndarray
) -> bool:
    """Write the pair after one step to `slopes.pair`. `space` must hold this pair's `misfit`."""
    count = _choose_sites(pair, fixed_axes, slopes.sites, stream)
    if count == 0:
        return False
    copy_pair(pair, slopes.pair)
    _find_shifts(count, sample, space, slopes)
    slopes.normal.fill(0)
    for target in range(len(sample.targets)):
        if target > 0:
            project(sample.targets, target, FIRST, space)
            factorise(space, prior, FIRST)
        _find_gradient(space, slopes)
        _add_equations(count, target, prior, sample, space, slopes)
    _solve(slopes.normal, count, log_uniform(stream, 1e-3, 0.5))
    for constant in range(count):
        axis, site = slopes.sites[constant, 0], slopes.sites[constant, 1]
        slopes.pair[axis, site].weight *= 1 + slopes.normal[constant, MAX_CONSTANTS]
    return True


@kernel
def _choose_sites(pair: np.ndarray, fixed_axes: int, sites: np.ndarray, stream: np.ndarray) -> int:
    """All the constants, or as many as fit by reservoir sampling."""
    seen = 0
    for axis in range(fixed_axes, 2):
        for site in range(pair[axis, 0].size):
            if abs(pair[axis, site].weight) != 1:
                slot = seen if seen < len(sites) else below(stream, seen + 1)
                if slot < len(sites):
                    sites[slot, 0], sites[slot, 1] = axis, site
                seen += 1
    return min(seen, len(sites))


@kernel
def _find_shifts(count: int, sample: Sample, space: Workspace, slopes: Slopes) -> None:
    for constant in range(count):
        axis, site = slopes.sites[constant, 0], slopes.sites[constant, 1]
        weight = slopes.pair[axis, site].weight
        slopes.pair[axis, site].weight = weight * (1 + STEP)
        evaluate(slopes.pair[axis], ROOT, sample.columns, space.stack)
        slopes.pair[axis, site].weight = weight
        squash(space.stack, sample.weights, sample.mass, space.squashed, SPARE)
        for row in range(0, space.squashed.shape[1], LANES):
            shift = load(space.squashed, SPARE, row) - load(space.squashed, axis, row)
            store(slopes.shifts, constant, row, shift * splat(1 / STEP))


@vector_kernel
def _find_gradient(space: Workspace, slopes: Slopes) -> None:
    """Of the surface fitted to the system's first further column."""
    for term in range(SIZE - 1, -1, -1):
        rest = np.float64(space.system[term, SIZE])
        for later in range(term + 1, SIZE):
            rest -= space.system[term, later] * slopes.coefficients[later]
        slopes.coefficients[term] = rest * space.system[SIZE, term]
    polynomials(space.squashed, FIRST, space.squashed, ONES, space.first, BASIS_ORDERS)
    slopes.gradient.fill(0)
    for axis in range(2):
        for term in range(SIZE):
            coefficient = 0.0
            for other in range(SIZE):
                coefficient += DERIVATIVES[axis, term, other] * slopes.coefficients[other]
            for row in range(0, space.first.shape[1], LANES):
                product = load(space.first, TERMS[term, 0], row) * load(space.second, TERMS[term, 1], row)
                store(slopes.gradient, axis, row, load(slopes.gradient, axis, row) + splat(coefficient) * product)


@kernel
def _add_equations(count: int, target: int, prior: int, sample: Sample, space: Workspace, slopes: Slopes) -> None:
    for constant in range(count):
        for row in range(0, slopes.effects.shape[1], LANES):
            effect = load(slopes.shifts, constant, row) * load(slopes.gradient, slopes.sites[constant, 0], row)
            store(slopes.effects, constant, row, effect)
            store(slopes.weighted, 0, row, effect * load(sample.weights, 0, row))
        project(slopes.weighted, FIRST, constant + 1, space)
        slopes.normal[constant, MAX_CONSTANTS] += _dot(slopes.effects, constant, sample.targets, target)
        for other in range(constant + 1):
            slopes.normal[other, constant] += _dot(slopes.effects, other, slopes.weighted, FIRST)
    project(sample.targets, target, FIRST, space)
    factorise(space, prior, FIRST)
    for term in range(SIZE):
        for constant in range(count):
            absorbed = np.float64(space.system[term, SIZE + 1 + constant]) * space.system[SIZE, term]
            slopes.normal[constant, MAX_CONSTANTS] -= absorbed * space.system[term, SIZE]
            for other in range(constant, count):
                slopes.normal[constant, other] -= absorbed * space.system[term, SIZE + 1 + other]


@kernel
def _dot(left: np.ndarray, one: int, right: np.ndarray, other: int) -> float:
    sums = splat(0)
    for row in range(0, left.shape[1], LANES):
        sums = sums + load(left, one, row) * load(right, other, row)
    return total(sums)


@kernel
def _solve(normal: np.ndarray, count: int, damping: float) -> None:
    """Marquardt's step from the upper triangle, left in the last column. A singular system gives NaN, and no child."""
    for row in range(count):
        normal[row, row] = normal[row, row] * (1 + damping) + 1e-9
    for row in range(count):
        for lower in range(row + 1, count):
            ratio = normal[row, lower] / normal[row, row]
            for column in range(lower, MAX_CONSTANTS + 1):
                normal[lower, column] -= ratio * normal[row, column]
    for row in range(count - 1, -1, -1):
        for later in range(row + 1, count):
            normal[row, MAX_CONSTANTS] -= normal[row, later] * normal[later, MAX_CONSTANTS]
        normal[row, MAX_CONSTANTS] /= normal[row, row]
