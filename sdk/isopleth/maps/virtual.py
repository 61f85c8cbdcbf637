"""Virtual rows: plausible inputs near the measured ones, on which a teacher shows what it has learnt."""

import numpy as np
from scipy.spatial.distance import cdist

from isopleth.maps.training import Training

CHANGED_SHARE = 0.3


def evened(inputs: np.ndarray, measured: np.ndarray) -> np.ndarray:
    """Half standard score and half rank among the measured rows, so that a few extreme values do not set the scale."""
    ranks = np.column_stack([_ranks(column, known) for column, known in zip(inputs.T, measured.T, strict=True)])
    spread = measured.std(axis=0)
    scores = (inputs - measured.mean(axis=0)) / np.where(spread > 0, spread, 1)
    return (scores + (ranks - 0.5) * np.sqrt(12)) / 2


def _ranks(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    distinct, counts = np.unique(known, return_counts=True)
    return np.interp(values, distinct, (np.cumsum(counts) - counts / 2) / len(known))


def virtual_rows(training: Training, count: int, random: np.random.Generator) -> np.ndarray:
    """A measured row moved in one of three ways, in turn. None alone covers where new samples fall."""
    measured = training.inputs
    even = evened(measured, measured)
    by_distance = cdist(even, even, "sqeuclidean").argsort(axis=1, kind="stable")
    origins = np.resize(random.permutation(len(measured)), count)
    start = measured[origins]

    def partners(share: float) -> np.ndarray:
        return measured[by_distance[origins, random.integers(1, max(2, int(share * len(measured))), count)]]

    some = (random.random(start.shape) < CHANGED_SHARE) * random.random(start.shape)
    moves = [
        some * (partners(0.25) - start),  # some inputs, toward a neighbour's
        some * (partners(1.0) - start),  # some inputs, toward any row's
        0.7 * random.random((count, 1)) * (partners(0.25) - partners(0.25)),  # all, as two neighbours differ
    ]
    move = np.choose(np.arange(count)[:, None] % len(moves), moves)
    return (start + move).clip(training.ranges.low, training.ranges.high)
