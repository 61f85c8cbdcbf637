"""Compiled edits to a tree, all of which keep the sizes of its subtrees right."""

import numpy as np

from isopleth.compiled import inline_kernel, kernel
from isopleth.formulas.nodes import ADD, DIV, MUL, ONE, ROOT, SQRT, SQUARE


@inline_kernel
def put(tree: np.ndarray, index: int, op: int, size: int, column: int, weight: float) -> None:
    node = tree[index]
    node.op, node.size, node.column, node.weight = op, size, column, weight


@kernel
def copy_subtree(source: np.ndarray, root: int, target: np.ndarray, start: int) -> int:
    """Returns the index in `target` that follows the copy."""
    size = source[root].size
    for offset in range(size):
        target[start + offset] = source[root + offset]
    return start + size


@kernel
def splice(tree: np.ndarray, site: int, branch: np.ndarray, target: np.ndarray) -> bool:
    """Write `tree` to `target` with `branch` in place of the subtree at `site`. False if it does not fit."""
    growth = branch[0].size - tree[site].size
    if tree[0].size + growth > len(target):
        return False
    for index in range(site):
        target[index] = tree[index]
        if index + tree[index].size > site:
            target[index].size += growth
    for index in range(copy_subtree(branch, ROOT, target, site), tree[0].size + growth):
        target[index] = tree[index - growth]
    return True


@kernel
def parent_of(tree: np.ndarray, site: int) -> int:
    """-1 for the root."""
    index = site - 1
    while index >= 0 and index + tree[index].size <= site:
        index -= 1
    return index


@kernel
def gather_weights(tree: np.ndarray) -> None:
    """Move weights toward the root, keeping the tree's value, until none is left that another could absorb."""
    for index in range(tree[0].size - 1, -1, -1):
        node = tree[index]
        if node.op <= ONE or node.op > SQRT:
            continue
        left = tree[index + 1]
        factor, kept = left.weight, 1.0
        if node.op <= DIV:
            right = tree[index + 1 + left.size]
            if node.op == ADD:
                right.weight /= factor
            else:
                factor = factor * right.weight if node.op == MUL else factor / right.weight
                right.weight = 1.0
        elif node.op == SQUARE:
            factor *= factor
        else:
            factor, kept = np.sqrt(abs(factor)), np.sign(factor)
        node.weight *= factor
        left.weight = kept
