"""Which pairs may be built, and what each costs to write down."""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel
from isopleth.formulas.dimensions import is_sound
from isopleth.formulas.intervals import enclose
from isopleth.formulas.nodes import ADD, DIV, EXP, INPUT, MAX_NODES, ONE, SQRT

# Description lengths in nats. Naming an input costs the logarithm of their number.
OPERATOR_NATS = 1.0
TRANSCENDENTAL_NATS = 2.5
CONSTANT_NATS = 5.0
NESTING_NATS = 4.0  # for a function inside another, which a reader has to unpack
# For breaking a rule. More than any fit can gain, yet finite, so that the search can work toward keeping the rule.
FORFEIT_NATS = 1e7


class Grammar(NamedTuple):
    operators: np.ndarray  # whether each operator may be used
    box: np.ndarray  # inputs × 2: where formulas must be defined
    dimensions: np.ndarray  # base dimensions × inputs
    choices: np.ndarray  # the inputs that mutation draws from; one that stands twice is drawn twice as often
    required: np.ndarray
    fixed_axes: int  # this many leading axes are the user's, and never change
    max_mentions: int
    parsimony: float  # what a nat of description costs, in nats of evidence
    largest_exponent: float = np.inf  # of exp's argument, without its sign

    def writable(self) -> Grammar:
        """Ray hands over read-only arrays, for which numba would compile everything again."""
        return Grammar._make(np.array(field) if isinstance(field, np.ndarray) else field for field in self)

    def allows(self, tree: np.ndarray) -> bool:
        bounds, powers = np.zeros((MAX_NODES, 2)), np.zeros((len(self.dimensions), MAX_NODES))
        return tree[0]["size"] <= MAX_NODES and is_allowed(tree, self, bounds, powers)


@kernel
def is_allowed(tree: np.ndarray, grammar: Grammar, bounds: np.ndarray, powers: np.ndarray) -> bool:
    return (
        _is_well_formed(tree, grammar.operators)
        and enclose(tree, grammar.box, bounds)
        and _is_gentle(tree, bounds, grammar.largest_exponent)
        and is_sound(tree, grammar.dimensions, powers)
    )


@kernel
def _is_gentle(tree: np.ndarray, bounds: np.ndarray, largest_exponent: float) -> bool:
    for index in range(tree[0].size):
        if tree[index].op == EXP and max(-bounds[index + 1, 0], bounds[index + 1, 1]) > largest_exponent:
            return False
    return True


@kernel
def _is_well_formed(tree: np.ndarray, operators: np.ndarray) -> bool:
    """Its operators are allowed, and a constant stands only where no weight would do: last in a sum, or above a bar."""
    for index in range(tree[0].size):
        op = tree[index].op
        if op > ONE and (not operators[op] or (tree[index + 1].op == ONE and op != DIV)):
            return False
        if ADD < op <= DIV and tree[index + 1 + tree[index + 1].size].op == ONE:
            return False
    return tree[0].op != ONE


@kernel
def describe(pair: np.ndarray, grammar: Grammar) -> tuple[int, float]:
    """A pair's mentions of inputs, and its penalty in nats of evidence."""
    mentions, nats = 0, 0.0
    for axis in range(len(pair)):
        function_ends = 0
        for index in range(pair[axis, 0].size):
            node = pair[axis, index]
            mentions += node.op == INPUT
            if node.op > ONE:
                nats += OPERATOR_NATS if node.op <= SQRT else TRANSCENDENTAL_NATS
            if node.op > DIV:
                nats += NESTING_NATS * (index < function_ends)
                function_ends = max(function_ends, index + node.size)
            if abs(node.weight) != 1:
                nats += CONSTANT_NATS
    penalty = grammar.parsimony * (nats + mentions * np.log(len(grammar.box)))
    for index in range(len(grammar.required)):
        if not _mentions(pair, grammar.required[index]):
            penalty += FORFEIT_NATS
    return mentions, penalty


@kernel
def _mentions(pair: np.ndarray, column: int) -> bool:
    for axis in range(len(pair)):
        for index in range(pair[axis, 0].size):
            if pair[axis, index].op == INPUT and pair[axis, index].column == column:
                return True
    return False
