"""Narrowing a wide table to the inputs that the search will use."""

import numpy as np

from isopleth.maps.teacher import grow_trees
from isopleth.maps.training import Training
from isopleth.maps.virtual import evened
from isopleth.plans import Record

MOST_INPUTS = 20


def shortlist(training: Training, preferences: np.ndarray, trees: int, seed: int) -> Record:
    """The "columns" that matter most and repeat each other least. A preference multiplies an input's importance.

    Descriptors come in families of near-copies, any one of which would otherwise fill the list with its kin.
    """
    inputs = evened(training.inputs, training.inputs)
    worth = preferences * (_importances(inputs, training.targets, trees, seed) + 1e-12)
    inputs /= np.linalg.norm(inputs, axis=0) + 1e-300
    novelty, columns = np.ones(len(worth)), []
    for _ in range(min(MOST_INPUTS, len(worth))):
        columns.append(best := int(np.argmax(worth * novelty)))
        novelty = np.minimum(novelty, np.maximum(1 - (inputs[:, best] @ inputs) ** 2, 1e-9))
        worth[best] = -np.inf
    return {"columns": columns}


def _importances(inputs: np.ndarray, targets: np.ndarray, trees: int, seed: int) -> np.ndarray:
    """In a forest, which sees inputs that matter only together; correlations if it has no trees."""
    if not trees:
        return ((inputs.T @ (targets - targets.mean(axis=0))) ** 2).sum(axis=1)
    forest = grow_trees(inputs.astype(np.float32, order="C"), targets, trees, seed, share=1 / 3)
    return np.mean([tree.feature_importances_ for tree in forest], axis=0)
