"""Every node's values on every row, and from them the formula's slope with respect to each node."""

import numpy as np

from isopleth.compiled import kernel
from isopleth.formulas.evaluation import transcendental
from isopleth.formulas.nodes import ADD, DIV, EXP, INPUT, LOG, MUL, ONE, SIN, SQRT, SQUARE


@kernel
def record(tree: np.ndarray, columns: np.ndarray, values: np.ndarray) -> None:
    """Fill `values`, nodes × rows."""
    for node in range(tree[0].size - 1, -1, -1):
        op, weight, left = tree[node].op, tree[node].weight, node + 1
        right = left + tree[left].size if ONE < op <= DIV else left
        rows = range(values.shape[1])
        if op == INPUT:
            column = tree[node].column
            for row in rows:
                values[node, row] = weight * columns[column, row]
        elif op == ONE:
            for row in rows:
                values[node, row] = weight
        elif op == ADD:
            for row in rows:
                values[node, row] = weight * (values[left, row] + values[right, row])
        elif op in (MUL, SQUARE):
            for row in rows:
                values[node, row] = weight * (values[left, row] * values[right, row])
        elif op == DIV:
            for row in rows:
                values[node, row] = weight * (values[left, row] / values[right, row])
        elif op == SQRT:
            for row in rows:
                values[node, row] = weight * np.sqrt(values[left, row])
        else:
            for row in rows:
                values[node, row] = weight * transcendental(op, values[left, row])


@kernel
def differentiate(tree: np.ndarray, last: int, values: np.ndarray, slopes: np.ndarray) -> None:
    """Fill `slopes`, nodes × rows, as far as the node `last`. `slopes[0]` is given, and multiplies them all."""
    for node in range(last):
        op, weight, left = tree[node].op, tree[node].weight, node + 1
        right = left + tree[left].size if ONE < op <= DIV else left
        rows = range(values.shape[1] if op > ONE else 0)
        if op == ADD:
            for row in rows:
                slopes[left, row] = slopes[right, row] = slopes[node, row] * weight
        elif op == MUL:
            for row in rows:
                slopes[left, row] = slopes[node, row] * weight * values[right, row]
            for row in rows:
                slopes[right, row] = slopes[node, row] * weight * values[left, row]
        elif op == DIV:
            for row in rows:
                slopes[left, row] = slopes[node, row] * weight / values[right, row]
            for row in rows:
                slopes[right, row] = -slopes[node, row] * values[node, row] / values[right, row]
        else:
            for row in rows:
                slopes[left, row] = slopes[node, row] * slope(op, weight, values[left, row], values[node, row])


@kernel
def slope(op: int, weight: float, operand: float, value: float) -> float:
    """Of a node of one operand."""
    if op == SQUARE:
        return 2 * weight * operand
    if op == SQRT:
        return 0.5 * value / operand
    if op == LOG:
        return weight / operand
    if op == EXP:
        return value
    return weight * np.cos(operand) if op == SIN else -weight * np.sin(operand)
