"""Running a formula backward: what a subtree's values would have to be for the whole to equal the target."""

import numpy as np

from isopleth.compiled import kernel
from isopleth.equations.tape import slope
from isopleth.formulas.nodes import ADD, DIV, EXP, LOG, MUL, SIN, SQRT, SQUARE


@kernel
def invert(tree: np.ndarray, site: int, values: np.ndarray, wanted: np.ndarray, slack: np.ndarray) -> None:
    """Carry the root's `wanted` values and their uncertainty down to `site`, in place. NaN where none would do."""
    node = 0
    while node < site:
        op, weight, left = tree[node].op, tree[node].weight, node + 1
        right = left + tree[left].size if op <= DIV else site + 1
        node, other = (left, right) if site < right else (right, left)
        for row in range(len(wanted)):
            result = wanted[row] / weight
            if op == ADD:
                operand, rate = result - values[other, row], weight
            elif op == MUL:
                operand, rate = result / values[other, row], weight * values[other, row]
            elif op == DIV and node == left:
                operand, rate = result * values[other, row], weight / values[other, row]
            elif op == DIV:
                operand = values[other, row] / result
                rate = wanted[row] / operand
            else:
                operand = _operand(op, result, values[node, row])
                rate = slope(op, weight, operand, wanted[row])
            wanted[row], slack[row] = operand, slack[row] / abs(rate)


@kernel
def _operand(op: int, result: float, present: float) -> float:
    """Where several would give the result, the nearest to the present one."""
    if op == SQUARE:
        return np.sqrt(result) if present >= 0 else -np.sqrt(result)
    if op == SQRT:
        return result * result if result >= 0 else np.nan
    if op == LOG:
        return np.exp(result)
    if op == EXP:
        return np.log(result)
    first_crest = np.pi / 2 if op == SIN else 0.0
    crest = first_crest + 2 * np.pi * np.rint((present - first_crest) / (2 * np.pi))
    return crest + np.arccos(result) if present >= crest else crest - np.arccos(result)
