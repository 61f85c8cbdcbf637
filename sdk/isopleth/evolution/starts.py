"""Where starting formulas come from. Anything that proposes formulas for a table can seed the search."""

from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np

from isopleth.evolution.grammar import Grammar
from isopleth.formulas import Formula
from isopleth.formulas.algebra import simplified
from isopleth.formulas.editing import gather_weights


class Proposer(Protocol):
    def __call__(self, inputs: np.ndarray, targets: np.ndarray, names: Sequence[str]) -> Iterable[Formula]:
        """Formulas over `names`, best first. `inputs` is rows × names, and `targets` rows × targets."""


def as_start(formula: Formula, names: Sequence[str], grammar: Grammar) -> np.ndarray | None:
    """The formula as a tree in the search's own form; None if the grammar does not allow it."""
    tree = simplified(formula, names).nodes
    gather_weights(tree)
    tree[0]["weight"] = 1
    return tree if grammar.allows(tree) else None
