"""Making a pair fit to print: no idle term, simplified, and with no more digits than matter."""

from collections.abc import Callable, Iterator

import numpy as np

from isopleth.evolution.grammar import Grammar
from isopleth.formulas import Formula
from isopleth.formulas.algebra import simplified
from isopleth.formulas.editing import gather_weights, splice
from isopleth.formulas.nodes import ADD, ARITY

MOST_DIGITS = 12

type Cost = Callable[[np.ndarray], float]


def polish(pair: np.ndarray, grammar: Grammar, cost: Cost, tolerance: float) -> np.ndarray:
    """`cost` is in nats; rounding a constant may raise it by `tolerance`."""
    pair = pair.copy()
    for axis in range(grammar.fixed_axes, len(pair)):
        while _take_first(pair, axis, pruned(pair[axis].copy()), grammar, cost, 0.0):
            pass
        _simplify(pair[axis], grammar)
        _balance(pair[axis])
        for site in range(pair[axis, 0]["size"]):
            _take_first(pair, axis, rounded(pair[axis].copy(), site), grammar, cost, tolerance)
    return pair


def _take_first(
    pair: np.ndarray, axis: int, trees: Iterator[np.ndarray], grammar: Grammar, cost: Cost, tolerance: float
) -> bool:
    """Put the first allowed tree that is good enough in the pair."""
    trial, limit = pair.copy(), None
    for tree in trees:
        if grammar.allows(tree):
            limit = cost(pair) + tolerance if limit is None else limit
            trial[axis, : len(tree)] = tree
            if cost(trial) <= limit < np.inf:
                pair[axis] = trial[axis]
                return True
    return False


def pruned(tree: np.ndarray) -> Iterator[np.ndarray]:
    """The tree with an operator replaced by one of its operands, in every way."""
    for site in range(tree[0]["size"]):
        operand = site + 1
        for _ in range(ARITY[tree[site]["op"]]):
            branch, smaller = tree[operand:].copy(), tree.copy()
            branch[0]["weight"] *= tree[site]["weight"]
            splice(tree, site, branch, smaller)
            gather_weights(smaller)
            smaller[0]["weight"] = 1
            yield smaller
            operand += int(tree[operand]["size"])


def _simplify(tree: np.ndarray, grammar: Grammar) -> None:
    """Unless that costs a mention, or hides from interval arithmetic that the formula has no pole."""
    names = [f"x{column:04}" for column in range(len(grammar.box))]
    formula = Formula.from_nodes(tree, names)
    simpler = simplified(formula, names)
    if (
        set(simpler.inputs) == set(formula.inputs)
        and simpler.mentions <= formula.mentions
        and grammar.allows(nodes := simpler.nodes)
    ):
        tree[: len(nodes)] = nodes


def _balance(tree: np.ndarray) -> None:
    """Rescale a sum whose constants are mostly huge or tiny, so that the middling one is 1. An axis has no scale."""
    terms, site = [], 0
    while tree[site]["op"] == ADD and (site == 0 or tree[site]["weight"] == 1):
        terms.append(site + 1 + tree[site + 1]["size"])
        site += 1
    terms.append(site)
    sizes = np.sort(abs(tree["weight"][terms]))
    middle = sizes[len(sizes) // 2]
    if (sizes == 1).sum() <= 1 and not 0.001 < middle < 100:
        tree["weight"][terms] /= middle


def rounded(tree: np.ndarray, site: int) -> Iterator[np.ndarray]:
    """The tree with one constant as ±1, and then to ever more digits."""
    weight = float(tree[site]["weight"])
    if abs(weight) != 1:
        for value in (np.sign(weight), *(float(f"{weight:.{digits}g}") for digits in range(1, MOST_DIGITS + 1))):
            tree[site]["weight"] = value
            yield tree
