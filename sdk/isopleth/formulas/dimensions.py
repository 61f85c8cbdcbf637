"""The compiled check that a tree is dimensionally sound. Constants have no dimension."""

import numpy as np

from isopleth.compiled import kernel
from isopleth.formulas.nodes import ADD, DIV, INPUT, MUL, ONE, SQRT, SQUARE


@kernel
def is_sound(tree: np.ndarray, dimensions: np.ndarray, powers: np.ndarray) -> bool:
    """`dimensions` is base dimensions × inputs. `powers` (base dimensions × nodes) is filled with each node's."""
    for base in range(dimensions.shape[0]):
        for index in range(tree[0].size - 1, -1, -1):
            op = tree[index].op
            if op <= ONE:
                powers[base, index] = dimensions[base, tree[index].column] if op == INPUT else 0.0
                continue
            left = powers[base, index + 1]
            right = powers[base, index + 1 + tree[index + 1].size] if op <= DIV else 0.0
            powers[base, index] = _power(op, left, right)
            if np.isnan(powers[base, index]):
                return False
    return True


@kernel
def _power(op: int, left: float, right: float) -> float:
    if op == ADD:
        return left if left == right else np.nan
    if op == MUL:
        return left + right
    if op == DIV:
        return left - right
    if op == SQUARE:
        return 2 * left
    if op == SQRT:
        return left / 2
    return 0.0 if left == 0 else np.nan
