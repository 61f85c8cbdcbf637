"""A tree as an array of nodes in prefix order.

A node's value is its weight times its operator's result, so a difference is a sum with a negative weight and a
constant is a weighted ONE. Each node records its subtree's size: the subtree at `i` is `tree[i : i + tree[i].size]`,
and whatever lies beyond `tree[0].size` is unused.
"""

from typing import cast

import numpy as np

NODE = np.dtype([("op", np.int16), ("size", np.int16), ("column", np.int32), ("weight", np.float64)], align=True)
MAX_NODES = 48
# numba compiles a function anew for each literal argument, but once for all of numpy's integers.
ROOT = cast(int, np.int64(0))

# Ordered by the number of operands: none, two, one.
OPERATORS = ("input", "one", "+", "*", "/", "square", "sqrt", "log", "exp", "sin", "cos")
INPUT, ONE, ADD, MUL, DIV, SQUARE, SQRT, LOG, EXP, SIN, COS = range(len(OPERATORS))
ARITY = (0, 0, 2, 2, 2, 1, 1, 1, 1, 1, 1)
