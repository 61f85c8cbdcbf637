"""A tree's values on many rows at once, compiled."""

import numpy as np

from isopleth.compiled import kernel
from isopleth.formulas.nodes import ADD, DIV, EXP, INPUT, LOG, MAX_NODES, MUL, ONE, SIN, SQRT, SQUARE

# One slot for each leaf of the largest tree.
STACK_DEPTH = MAX_NODES // 2 + 1


@kernel
def evaluate(tree: np.ndarray, root: int, columns: np.ndarray, stack: np.ndarray) -> None:
    """Leave the subtree's values in `stack[0]`. `columns` is inputs × rows; as many rows are read as `stack` holds."""
    rows = stack.shape[1]
    top = -1
    for index in range(root + tree[root].size - 1, root - 1, -1):
        op, weight, column = tree[index].op, tree[index].weight, tree[index].column
        if op <= ONE:
            top += 1
        elif op <= DIV:
            top -= 1
        if op == INPUT:
            for row in range(rows):
                stack[top, row] = weight * columns[column, row]
        elif op == ONE:
            for row in range(rows):
                stack[top, row] = weight
        elif op == ADD:
            for row in range(rows):
                stack[top, row] = weight * (stack[top + 1, row] + stack[top, row])
        elif op == MUL:
            for row in range(rows):
                stack[top, row] = weight * (stack[top + 1, row] * stack[top, row])
        elif op == DIV:
            for row in range(rows):
                stack[top, row] = weight * (stack[top + 1, row] / stack[top, row])
        elif op == SQUARE:
            for row in range(rows):
                stack[top, row] = weight * (stack[top, row] * stack[top, row])
        elif op == SQRT:
            for row in range(rows):
                stack[top, row] = weight * np.sqrt(stack[top, row])
        else:
            for row in range(rows):
                stack[top, row] = weight * transcendental(op, stack[top, row])


@kernel
def transcendental(op: int, value: float) -> float:
    if op == LOG:
        return np.log(value)
    if op == EXP:
        return np.exp(value)
    return np.sin(value) if op == SIN else np.cos(value)
