"""Points spread evenly through the unit cube by a particle swarm."""

from collections.abc import Callable
from functools import partial

import numpy as np

PARTICLES, STEPS = 16, 20
_INERTIA, _PULL = 0.73, 1.5  # Clerc and Kennedy's constriction


def spread_evenly(count: int, dimensions: int, rng: np.random.Generator) -> np.ndarray:
    """Add one point at a time, where a swarm finds the earlier ones least crowded."""
    points = rng.random((count, dimensions))
    for index in range(1, count):
        points[index] = _fly(partial(_crowding, points[:index]), dimensions, rng)
    return points


def _crowding(points: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """What a candidate adds to the wrap-around discrepancy. The distance to the nearest would fill only the corners."""
    gap = np.abs(candidates[:, None] - points)
    return (1 - gap * (1 - gap) / 1.5).prod(axis=2).sum(axis=1)


def _fly(cost: Callable[[np.ndarray], np.ndarray], dimensions: int, rng: np.random.Generator) -> np.ndarray:
    place = rng.random((PARTICLES, dimensions))
    speed, best, least = np.zeros_like(place), place.copy(), cost(place)
    for _ in range(STEPS):
        own, shared = _PULL * rng.random((2, *place.shape))
        speed = _INERTIA * speed + own * (best - place) + shared * (best[least.argmin()] - place)
        place = (place + speed) % 1
        costs = cost(place)
        better = costs < least
        best[better], least[better] = place[better], costs[better]
    return best[least.argmin()]
