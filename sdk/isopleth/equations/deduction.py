"""A child by deduction: open a gap in the formula, work out what belongs there, and fit a product of powers to that.

Random edits add one input at a time, and a term such as exp(-m*g*h/T) is no help until it is whole. A deduction finds
all its inputs and exponents at once.
"""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel
from isopleth.equations.constants import Workspace
from isopleth.equations.inversion import invert
from isopleth.equations.likelihood import Observations, misfit
from isopleth.equations.power_laws import fit_coefficient, fit_exponents, put_logarithms
from isopleth.equations.products import Factors, add_factor, add_factors_of, multiply_out
from isopleth.equations.shapes import CORRECTIONS, FACTORS, fill_in, shapes_from
from isopleth.equations.tape import record
from isopleth.evolution.chance import below, log_uniform, sign, uniform
from isopleth.evolution.grammar import Grammar
from isopleth.evolution.mutation import new_term
from isopleth.formulas.editing import copy_subtree, gather_weights, put, splice
from isopleth.formulas.nodes import INPUT, MAX_NODES, NODE, ONE, ROOT, SQUARE

ROOT_RATE = 0.3
REWRITE_RATE = 0.45  # the rest are corrections
DRAWN_INPUTS = 10
MOST_NEW_FACTORS = 2


class Desk(NamedTuple):
    """The shapes, and scratch space."""

    corrections: np.ndarray  # the last is a plain gap, which replaces the subtree
    shapes: np.ndarray
    factors: Factors
    a: np.ndarray
    b: np.ndarray
    branch: np.ndarray
    product: np.ndarray
    wanted: np.ndarray
    slack: np.ndarray

    @classmethod
    def of(cls, grammar: Grammar, data: Observations) -> Desk:
        corrections, shapes = (shapes_from(texts, grammar.operators) for texts in (CORRECTIONS, FACTORS))
        trees, columns = np.zeros((4, MAX_NODES), NODE), np.zeros((2, len(data.target)))
        return cls(corrections, shapes, Factors.empty(), *trees, *columns)


@kernel
def deduce(
    parent: np.ndarray,
    donor: np.ndarray,
    prior: int,
    grammar: Grammar,
    data: Observations,
    space: Workspace,
    desk: Desk,
    stream: np.ndarray,
    child: np.ndarray,
) -> bool:
    """Write the parent to `child` with one subtree rewritten or corrected. False if nothing came of it."""
    site = ROOT if uniform(stream) < ROOT_RATE else below(stream, parent[0].size)
    rewrite = uniform(stream) < REWRITE_RATE
    shape = desk.corrections[-1 if rewrite else below(stream, len(desk.corrections))]
    count = _choose_factors(parent, site, donor, rewrite, grammar, data, space, desk, stream)
    _want_at(parent, site, prior, data, space, desk, stream)
    copy_subtree(parent, site, desk.a, ROOT)
    if not rewrite and uniform(stream) < 0.4:
        desk.a[0].weight *= _extreme_ratio(desk.wanted, space.values[site], stream)
    put(desk.b, 0, ONE, 1, 0, 0.0)
    gap = fill_in(shape, desk.a, desk.b, desk.branch)
    if gap < 0:
        return False
    record(desk.branch, data.columns, space.values)
    invert(desk.branch, gap, space.values, desk.wanted, desk.slack)
    if not _fit_product(count, grammar, data, space, desk, stream):
        return False
    if fill_in(shape, desk.a, desk.product, desk.branch) < 0 or not splice(parent, site, desk.branch, child):
        return False
    gather_weights(child)
    return True


@kernel
def _choose_factors(
    parent: np.ndarray,
    site: int,
    donor: np.ndarray,
    rewrite: bool,
    grammar: Grammar,
    data: Observations,
    space: Workspace,
    desk: Desk,
    stream: np.ndarray,
) -> int:
    """Inputs, often the subtree's own factors, and often a new one. Returns their number, counting the coefficient."""
    trees, count, inputs = desk.factors.trees, ROOT + 1, len(grammar.choices)
    for draw in range(min(inputs, DRAWN_INPUTS)):
        put(desk.a, 0, INPUT, 1, grammar.choices[draw if inputs <= DRAWN_INPUTS else below(stream, inputs)], 1.0)
        count = add_factor(desk.a, ROOT, trees, count)
    if uniform(stream) < (0.8 if rewrite else 0.3):
        count = add_factors_of(parent, site, trees, count)
    for _ in range(MOST_NEW_FACTORS):
        if uniform(stream) > (0.7 if rewrite else 0.35):
            break
        _draw_part(parent if uniform(stream) < 0.7 else donor, grammar, desk.a, stream)
        _draw_part(parent, grammar, desk.b, stream)
        if uniform(stream) < 0.35:
            row = below(stream, len(data.target))
            _make_unit(desk.a, row, data, space, stream)
            _make_unit(desk.b, row, data, space, stream)
        if fill_in(desk.shapes[below(stream, len(desk.shapes))], desk.a, desk.b, desk.branch) >= 0:
            count = add_factor(desk.branch, ROOT, trees, count)
    return count


@kernel
def _draw_part(tree: np.ndarray, grammar: Grammar, part: np.ndarray, stream: np.ndarray) -> None:
    """A subtree as it stands, or a new term, now and then halved or doubled."""
    root = below(stream, tree[0].size)
    if uniform(stream) < 0.4 and tree[root].op != ONE:
        copy_subtree(tree, root, part, ROOT)
    else:
        new_term(part, grammar, stream)
    if uniform(stream) < 0.1:
        part[0].weight *= 0.5 if uniform(stream) < 0.5 else 2.0


@kernel
def _make_unit(part: np.ndarray, row: int, data: Observations, space: Workspace, stream: np.ndarray) -> None:
    """Scale it to ±1 in that row, so that a shape bends among the rows whatever the inputs' units."""
    record(part, data.columns, space.values)
    part[0].weight *= sign(stream) / space.values[0, row]


@kernel
def _want_at(
    tree: np.ndarray, site: int, prior: int, data: Observations, space: Workspace, desk: Desk, stream: np.ndarray
) -> None:
    """How much of the present error is noise is not known, so the slack is a random share of it."""
    record(tree, data.columns, space.values)
    noise = min(1.0, np.sqrt(misfit(space.values, prior, data, space.squares)[1])) * log_uniform(stream, 0.05, 3.0)
    for row in range(len(data.target)):
        desk.wanted[row] = data.target[row]
        desk.slack[row] = noise * (data.floors[prior] + abs(data.target[row]))
    invert(tree, site, space.values, desk.wanted, desk.slack)


@kernel
def _extreme_ratio(wanted: np.ndarray, values: np.ndarray, stream: np.ndarray) -> float:
    """A subtree was fitted to the middle of the rows, but a correction of one sign vanishes at their edge."""
    direction, extreme = (1.0 if uniform(stream) < 0.5 else -1.0), 1.0
    for _ in range(int(log_uniform(stream, 2.0, 100.0))):
        row = below(stream, len(wanted))
        ratio = wanted[row] / values[row]
        if ratio > 0 and direction * ratio > direction * extreme:
            extreme = ratio
    return extreme


@kernel
def _fit_product(
    count: int, grammar: Grammar, data: Observations, space: Workspace, desk: Desk, stream: np.ndarray
) -> bool:
    system, draw = space.system, uniform(stream)
    for factor in range(1, count):
        record(desk.factors.trees[factor], data.columns, space.values)
        put_logarithms(space.values[0], system.columns, factor)
    step = 1.0 if draw < 0.7 else 0.5 if draw < 0.97 else 0.125  # only the last leads to exponents that can be fitted
    fit_exponents(system, count, desk.wanted, desk.slack, step, stream)
    if not multiply_out(desk.factors, system.solution, count, grammar.operators[SQUARE], desk.product):
        return False
    record(desk.product, data.columns, space.values)
    desk.product[0].weight *= fit_coefficient(space.values[0], desk.wanted, system.weights)
    return 0 < abs(desk.product[0].weight) < np.inf
