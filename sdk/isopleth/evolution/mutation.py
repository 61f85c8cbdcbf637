"""Mutations. Each writes a `branch` that is to replace the subtree of `tree` at `site`."""

from typing import cast

import numpy as np

from isopleth.compiled import kernel
from isopleth.evolution.chance import below, log_uniform, sign, uniform
from isopleth.evolution.grammar import Grammar
from isopleth.evolution.probe import Probe, measure
from isopleth.formulas.editing import copy_subtree, parent_of, put
from isopleth.formulas.nodes import ADD, COS, DIV, EXP, INPUT, MUL, ONE, ROOT, SQUARE

FIRST, SECOND = ROOT + 1, ROOT + 2
ABOUT_ZERO = cast(bool, np.False_)


@kernel
def new_term(term: np.ndarray, grammar: Grammar, stream: np.ndarray) -> None:
    """An input, a function of one, or a product or ratio of two."""
    draw = uniform(stream)
    op = INPUT if draw < 0.72 else MUL + below(stream, 2) if draw < 0.92 else any_function(grammar, stream)
    if op != INPUT and not grammar.operators[op]:
        op = INPUT
    size = 1 if op == INPUT else 3 if op <= DIV else 2
    for index in range(size):
        put(term, index, INPUT, 1, grammar.choices[below(stream, len(grammar.choices))], 1.0)
    if op != INPUT:
        put(term, 0, op, size, 0, 1.0)


@kernel
def any_function(grammar: Grammar, stream: np.ndarray) -> int:
    """One of the allowed functions of one operand, unless several draws find none."""
    op = SQUARE
    for _ in range(6):
        op = SQUARE + below(stream, COS + 1 - SQUARE)
        if grammar.operators[op]:
            break
    return op


@kernel
def nudge(tree: np.ndarray, site: int, branch: np.ndarray, stream: np.ndarray) -> None:
    """Change one constant: mostly by a step of any size, sometimes in sign or to no constant at all."""
    copy_subtree(tree, site, branch, ROOT)
    draw = uniform(stream)
    if draw < 0.06:
        branch[0].weight = np.sign(branch[0].weight)
    elif draw < 0.1:
        branch[0].weight *= -1
    else:
        branch[0].weight *= np.exp(sign(stream) * log_uniform(stream, 0.02, 1.2))


@kernel
def add_term(
    tree: np.ndarray, site: int, term: np.ndarray, branch: np.ndarray, probe: Probe, stream: np.ndarray
) -> None:
    """s → s + c·term, with c such that the term is a correction to s, or else ±1."""
    centred = term[0].op != ONE
    weight = measure(tree, site, probe, centred)[0] / measure(term, ROOT, probe, centred)[0]
    natural = centred and uniform(stream) < 0.12
    term[0].weight = sign(stream) * (1.0 if natural else term[0].weight * weight * log_uniform(stream, 0.08, 1.5))
    _join(branch, ROOT + ADD, tree, site, term)


@kernel
def scale_by(
    tree: np.ndarray, site: int, op: int, term: np.ndarray, branch: np.ndarray, probe: Probe, stream: np.ndarray
) -> None:
    """s → s × term or s / term. Half the time the term gets an offset, which makes it a gentle factor with no zero."""
    if uniform(stream) < 0.5:
        offset = measure(term, ROOT, probe, ABOUT_ZERO)[0] * log_uniform(stream, 0.2, 8.0)
        end = copy_subtree(term, ROOT, branch, FIRST)
        put(branch, end, ONE, 1, 0, offset if uniform(stream) < 0.8 else -offset)
        put(branch, 0, ADD, end + 1, 0, 1.0)
        copy_subtree(branch, ROOT, term, ROOT)
    _join(branch, op, tree, site, term)


@kernel
def apply_function(tree: np.ndarray, site: int, op: int, branch: np.ndarray, probe: Probe, stream: np.ndarray) -> None:
    """s → f(s), or 1/s for DIV. Where f needs it, s is first scaled or shifted to where f bends."""
    size = measure(tree, site, probe, ABOUT_ZERO)[0]
    if op == DIV:
        put(branch, 1, ONE, 1, 0, 1.0)
        end = copy_subtree(tree, site, branch, SECOND)
    elif op < EXP and uniform(stream) < 0.4:
        end = copy_subtree(tree, site, branch, SECOND) + 1
        put(branch, end - 1, ONE, 1, 0, size * log_uniform(stream, 0.05, 1.5) * (sign(stream) if op == SQUARE else 1))
        put(branch, 1, ADD, end - 1, 0, 1.0)
    else:
        end = copy_subtree(tree, site, branch, FIRST)
        if op >= EXP and uniform(stream) < 0.7:
            branch[1].weight *= sign(stream) * log_uniform(stream, 0.3, 3.0) / size
        else:
            branch[1].weight = 1.0
    put(branch, 0, op, end, 0, 1.0)


@kernel
def prune(tree: np.ndarray, site: int, branch: np.ndarray, stream: np.ndarray) -> None:
    """Keep one operand only."""
    kept = site + 1
    if tree[site].op <= DIV and uniform(stream) < 0.5:
        kept += tree[kept].size
    copy_subtree(tree, kept, branch, ROOT)
    branch[0].weight *= tree[site].weight


@kernel
def match_scale(tree: np.ndarray, site: int, branch: np.ndarray, probe: Probe) -> None:
    """Weight the branch to be as large as the subtree that it replaces, so that the constants around it stay apt."""
    parent = parent_of(tree, site)
    if parent >= 0:
        centred = tree[parent].op == ADD and tree[site].op != ONE
        wanted = measure(tree, site, probe, centred)[0]
        size, direction = measure(branch, ROOT, probe, centred)
        branch[0].weight *= direction * wanted / size


@kernel
def _join(branch: np.ndarray, op: int, tree: np.ndarray, site: int, term: np.ndarray) -> None:
    put(branch, 0, op, copy_subtree(term, ROOT, branch, copy_subtree(tree, site, branch, FIRST)), 0, 1.0)
