"""Crossover: a part of another pair takes the place of a random new term."""

import numpy as np

from isopleth.compiled import kernel
from isopleth.evolution.chance import below
from isopleth.formulas.editing import copy_subtree
from isopleth.formulas.nodes import ROOT


@kernel
def donate(donor: np.ndarray, term: np.ndarray, stream: np.ndarray) -> None:
    """Copy a subtree of either of the donor's formulas to `term`: the larger of two drawn, as leaves abound."""
    tree = donor[below(stream, len(donor))]
    one, other = below(stream, tree[0].size), below(stream, tree[0].size)
    copy_subtree(tree, one if tree[one].size > tree[other].size else other, term, ROOT)
    term[0].weight = 1.0
