"""The small forms that deductions are made from."""

import numpy as np

from isopleth.compiled import kernel
from isopleth.formulas import parse_formula
from isopleth.formulas.editing import copy_subtree
from isopleth.formulas.nodes import INPUT, NODE, ROOT

# A subtree `a` with a correction `b` that is yet to be found. Each is `a` in some limit.
CORRECTIONS = (
    *["a + b"] * 4,
    "a * (b + 1)",
    "a * (b + 1)^2",
    "a * sqrt(b + 1)",
    "a / (b + 1)",
    "a / (b + 1)",
    "a / (b + 1)^2",
    "a / sqrt(b + 1)",
    "sqrt(a^2 + b)",
    "a * exp(b)",
    "a * exp(b)",
    "a * cos(b)",
    "a / (exp(b) + 1)",
    "-a * (exp(b) - 1)",
)
# Factors that no product of powers of `a` and `b` can stand in for.
FACTORS = (
    "a",
    "a + b",
    "a - b",
    "a^2 + b^2",
    "a^2 - b^2",
    "a + 1",
    "a - 1",
    "log(a)",
    "exp(a)",
    "exp(a) - 1",
    "exp(a) + 1",
    "sin(a)",
    "cos(a)",
    "sin(a - b)",
    "cos(a - b)",
)
LONGEST = 7


def shapes_from(texts: tuple[str, ...], operators: np.ndarray) -> np.ndarray:
    """Shapes × nodes: those that the operators allow, and a plain `b` to fall back on."""
    trees = [parse_formula(text, "ab").nodes for text in (*texts, "b")]
    return np.array([np.resize(tree, LONGEST) for tree in trees if _allowed(tree, operators)], NODE)


def _allowed(tree: np.ndarray, operators: np.ndarray) -> bool:
    return bool((operators[tree["op"]] | (tree["size"] == 1)).all())


@kernel
def fill_in(shape: np.ndarray, a: np.ndarray, b: np.ndarray, tree: np.ndarray) -> int:
    """Write the shape with subtrees for its letters. Returns where `b` stands, 0 if nowhere, -1 if it does not fit."""
    end, place = 0, 0
    for node in range(shape[0].size):
        size = 0
        for part in range(node, node + shape[node].size):
            size += 1 if shape[part].op != INPUT else b[0].size if shape[part].column else a[0].size
        if size > len(tree):
            return -1
        if shape[node].op == INPUT:
            place = end if shape[node].column else place
            copy_subtree(b if shape[node].column else a, ROOT, tree, end)
            tree[end].weight *= shape[node].weight
            end += size
        else:
            tree[end] = shape[node]
            tree[end].size = size
            end += 1
    return place
