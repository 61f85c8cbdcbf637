"""Narrowing a wide table to the inputs that the search will use."""

import numpy as np

from isopleth.maps.teacher import grow_trees
from isopleth.maps.training import Training
from isopleth.maps.virtual import evened
from isopleth.plans import Record

MOST_INPUTS = 32


def rank_inputs(training: Training, trees: int, seed: int) -> Record:
    """ "importances" in a forest, which sees inputs that matter only together; correlations if it has no trees."""
    inputs = evened(training.inputs, training.inputs)
    if not trees:
        return {"importances": ((inputs.T @ (training.targets - training.targets.mean(axis=0))) ** 2).sum(axis=1)}
    forest = grow_trees(inputs.astype(np.float32, order="C"), training.targets, trees, seed, share=1 / 3)
    return {"importances": np.mean([tree.feature_importances_ for tree in forest], axis=0)}
