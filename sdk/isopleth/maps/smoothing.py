"""Bayesian linear regression on the basis, with the prior that the evidence prefers."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from isopleth.evolution.basis import prior_variances
from isopleth.maps.polynomials import TERMS, basis, chunks

LENGTHS = np.geomspace(0.1, 2.5, 8)
NOISES = np.geomspace(1e-6, 1e3, 28)

type Setting = tuple[int, ...]


class Posterior(NamedTuple):
    coefficients: np.ndarray  # terms × targets
    misfit: float  # the negative log evidence


def smooth(squashed: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> Posterior:
    """`targets` is rows × targets."""
    mean = np.average(targets, axis=0, weights=weights)
    targets = targets - mean
    gram, projections = np.zeros((len(TERMS), len(TERMS))), np.zeros((len(TERMS), targets.shape[1]))
    for points, values, roots in zip(chunks(squashed), chunks(targets), chunks(np.sqrt(weights)[:, None]), strict=True):
        design = basis(points) * roots
        gram += design.T @ design
        projections += design.T @ (values * roots)
    squares = weights @ (targets**2).sum(axis=1) + 1e-300

    @cache
    def posterior(setting: Setting) -> Posterior:
        precisions = _precisions(setting)
        factor, failed = dpotrf(gram + np.diag(precisions), lower=1)
        if failed:
            return Posterior(projections, np.inf)
        coefficients = dpotrs(factor, projections, lower=1)[0]
        left = max(1 - np.vdot(coefficients, projections) / squares, 1e-12)
        occam = 2 * np.log(factor.diagonal()).sum() - np.log(precisions).sum()
        return Posterior(coefficients, 0.5 * (weights.sum() * np.log(left) + occam))

    shape = (len(LENGTHS), len(LENGTHS), len(NOISES))
    best = posterior(_descend(lambda setting: posterior(setting).misfit, (3, 3, 15), shape))
    best.coefficients[0] += mean  # the first term is the constant
    return best


@cache
def _precisions(setting: Setting) -> np.ndarray:
    first, second, noise = setting
    return NOISES[noise] / prior_variances(TERMS, (LENGTHS[first], LENGTHS[second]))


def _descend(cost: Callable[[Setting], float], point: Setting, shape: Setting) -> Setting:
    """Walk a grid downhill, one axis at a time."""
    while True:
        start = point
        for axis in reversed(range(len(shape))):
            for step in (-1, 1):
                while 0 <= point[axis] + step < shape[axis]:
                    neighbour = (*point[:axis], point[axis] + step, *point[axis + 1 :])
                    if not cost(neighbour) < cost(point):
                        break
                    point = neighbour
        if point == start:
            return point
