"""Interval arithmetic: bounds on a tree over a box of inputs, which prove that no pole lies inside the box."""

import numpy as np

from isopleth.compiled import kernel
from isopleth.formulas.nodes import ADD, DIV, EXP, INPUT, LOG, MUL, ONE, SIN, SQRT, SQUARE

# Beyond this a variance would overflow.
LARGEST = 1e150


@kernel
def enclose(tree: np.ndarray, box: np.ndarray, bounds: np.ndarray) -> bool:
    """Fill `bounds` (nodes × 2) from `box` (inputs × 2). False if the tree may be undefined somewhere in the box."""
    for index in range(tree[0].size - 1, -1, -1):
        node = tree[index]
        if node.op == INPUT:
            low, high = box[node.column, 0], box[node.column, 1]
        elif node.op == ONE:
            low, high = 1.0, 1.0
        elif node.op <= DIV:
            left = index + 1
            right = left + tree[left].size
            low, high = _binary(node.op, bounds[left, 0], bounds[left, 1], bounds[right, 0], bounds[right, 1])
        else:
            low, high = _unary(node.op, bounds[index + 1, 0], bounds[index + 1, 1])
        low, high = node.weight * low, node.weight * high
        if not (abs(low) < LARGEST and abs(high) < LARGEST):
            return False
        bounds[index, 0], bounds[index, 1] = min(low, high), max(low, high)
    return True


@kernel
def _binary(op: int, a: float, b: float, c: float, d: float) -> tuple[float, float]:
    if op == ADD:
        return a + c, b + d
    if op != MUL:
        if c <= 0 <= d:
            return np.nan, np.nan
        c, d = 1 / d, 1 / c
    return min(a * c, a * d, b * c, b * d), max(a * c, a * d, b * c, b * d)


@kernel
def _unary(op: int, low: float, high: float) -> tuple[float, float]:
    if op == SQUARE:
        return (0.0 if low <= 0 <= high else min(low * low, high * high)), max(low * low, high * high)
    if op == SQRT:
        return np.sqrt(low), np.sqrt(high)
    if op == LOG:
        return np.log(low), np.log(high)
    if op == EXP:
        return np.exp(low), np.exp(high)
    if high - low >= 2 * np.pi:
        return -1.0, 1.0
    # In half turns from a crest: the crests lie at the even numbers, and the troughs at the odd.
    start, end = low / np.pi - 0.5 * (op == SIN), high / np.pi - 0.5 * (op == SIN)
    first, last = (np.sin(low), np.sin(high)) if op == SIN else (np.cos(low), np.cos(high))
    trough, crest = 2 * np.ceil((start - 1) / 2) + 1 <= end, 2 * np.ceil(start / 2) <= end
    return (-1.0 if trough else min(first, last)), (1.0 if crest else max(first, last))
