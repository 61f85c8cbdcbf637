"""A product of powers, taken apart into its factors and put together again with other exponents."""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel
from isopleth.equations.least_squares import MOST_UNKNOWNS
from isopleth.formulas.editing import copy_subtree, put
from isopleth.formulas.nodes import ADD, DIV, EXP, INPUT, LOG, MAX_NODES, MUL, NODE, ONE, ROOT, SQRT, SQUARE

HIGHEST_POWER = 8


class Factors(NamedTuple):
    trees: np.ndarray  # the first stands for the coefficient, and is never read
    radicand: np.ndarray
    power: np.ndarray

    @classmethod
    def empty(cls) -> Factors:
        return cls(np.zeros((MOST_UNKNOWNS, MAX_NODES), NODE), *np.zeros((2, MAX_NODES), NODE))


@kernel
def add_factor(tree: np.ndarray, root: int, factors: np.ndarray, count: int) -> int:
    """Append a subtree, unless there is no room or it is there already. Returns the new count."""
    for index in range(1, count):
        if is_alike(tree, root, factors[index]):
            return count
    if count == len(factors):
        return count
    copy_subtree(tree, root, factors[count], ROOT)
    factors[count, 0].weight = 1.0
    return count + 1


@kernel
def is_alike(tree: np.ndarray, root: int, other: np.ndarray) -> bool:
    """Whether the subtree is `other`, but for the sizes of its constants."""
    for offset in range(tree[root].size):
        one, two = tree[root + offset], other[offset]
        if one.op != two.op or (one.op == INPUT and one.column != two.column):
            return False
        if offset and (one.weight < 0) != (two.weight < 0):
            return False
    return True


@kernel
def add_factors_of(tree: np.ndarray, site: int, factors: np.ndarray, count: int) -> int:
    """Append what the subtree multiplies, divides, squares and takes roots of. Returns the new count."""
    node = site
    while node < site + tree[site].size:
        if tree[node].op == ONE or ADD < tree[node].op <= SQRT:
            node += 1
        else:
            count = add_factor(tree, node, factors, count)
            node += tree[node].size
    return count


@kernel
def multiply_out(factors: Factors, exponents: np.ndarray, count: int, may_square: bool, product: np.ndarray) -> bool:
    """Write the product of the powers. Those of half-integer exponent share one root. False if it does not fit."""
    radicand, power, fits, upright = factors.radicand, factors.power, True, -1
    put(product, 0, ONE, 1, 0, 1.0)
    put(radicand, 0, ONE, 1, 0, 1.0)
    for index in range(1, count):
        if not abs(exponents[index]) <= HIGHEST_POWER:
            return False
        if exponents[index] > 0 and exponents[index] % 1 == 0.5:
            upright = 1
    for op in range(MUL, DIV + 1):
        for index in range(1, count):
            rooted = exponents[index] % 1 == 0.5
            exponent = exponents[index] * (2 * upright if rooted else 1) * (1 if op == MUL else -1)
            if exponent > 0:
                fits &= _raise(factors.trees[index], exponent, may_square, power)
                fits &= _combine(radicand if rooted else product, op, power)
        if radicand[0].op != ONE and op == DIV:
            fits &= _combine(radicand, ROOT + SQRT, power)
            fits &= _combine(product, MUL if upright > 0 else DIV, radicand)
    return fits


@kernel
def _raise(base: np.ndarray, exponent: float, may_square: bool, power: np.ndarray) -> bool:
    copy_subtree(base, ROOT, power, ROOT)
    if exponent % 1:
        fits = _combine(power, ROOT + LOG, base)
        power[0].weight = exponent
        return fits and _combine(power, ROOT + EXP, base)
    whole, reached, fits = int(exponent), 1, True
    for shift in range(4, -1, -1):
        if may_square and whole >> shift > 1:
            fits &= _combine(power, ROOT + SQUARE, base)
            reached *= 2
        for _ in range(reached, whole >> shift):
            fits &= _combine(power, ROOT + MUL, base)
            reached += 1
    return fits


@kernel
def _combine(tree: np.ndarray, op: int, other: np.ndarray) -> bool:
    """tree → op(tree, other), or op(tree) for a function, in place. False if it does not fit."""
    size = tree[0].size + 1 + (other[0].size if op <= DIV else 0)
    if size > len(tree):
        return False
    if op == MUL and tree[0].op == ONE:
        copy_subtree(other, ROOT, tree, ROOT)
        return True
    for index in range(tree[0].size, 0, -1):
        tree[index] = tree[index - 1]
    if op <= DIV:
        copy_subtree(other, ROOT, tree, 1 + tree[1].size)
    put(tree, 0, op, size, 0, 1.0)
    return True
