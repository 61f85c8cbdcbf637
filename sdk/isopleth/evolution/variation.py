"""One child from a parent and a donor: which edit is made, and where."""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel
from isopleth.evolution.chance import below, uniform
from isopleth.evolution.crossover import donate
from isopleth.evolution.grammar import Grammar, is_allowed
from isopleth.evolution.mutation import (
    add_term,
    any_function,
    apply_function,
    match_scale,
    new_term,
    nudge,
    prune,
    scale_by,
)
from isopleth.evolution.probe import Probe
from isopleth.formulas.editing import copy_subtree, gather_weights, put, splice
from isopleth.formulas.nodes import ADD, DIV, MAX_NODES, MUL, NODE, ONE, ROOT

NUDGE, REPLACE, ADD_TERM, SHIFT, SCALE, FUNCTION, PRUNE, SWITCH = range(8)
EDIT_ODDS = np.cumsum([0.22, 0.18, 0.18, 0.02, 0.15, 0.06, 0.15, 0.04])
CROSSOVER_RATE = 0.2


class Nursery(NamedTuple):
    """Scratch space for making children."""

    child: np.ndarray
    term: np.ndarray
    branch: np.ndarray
    bounds: np.ndarray
    powers: np.ndarray
    probe: Probe

    @classmethod
    def of(cls, grammar: Grammar, columns: np.ndarray, axes: int = 2) -> Nursery:
        return cls(
            np.zeros((axes, MAX_NODES), NODE),
            np.zeros(MAX_NODES + 2, NODE),
            np.zeros(2 * MAX_NODES + 3, NODE),
            np.zeros((MAX_NODES, 2)),
            np.zeros((len(grammar.dimensions), MAX_NODES)),
            Probe.of(columns),
        )


@kernel
def vary(parent: np.ndarray, donor: np.ndarray, grammar: Grammar, nursery: Nursery, stream: np.ndarray) -> bool:
    """Write a child that differs in one formula to `nursery.child`. False where the edit gave no allowed formula."""
    axis = grammar.fixed_axes + below(stream, len(parent) - grammar.fixed_axes)
    tree, child = parent[axis], nursery.child[axis]
    draw, edit = uniform(stream), 0
    while draw > EDIT_ODDS[edit] and edit < SWITCH:
        edit += 1
    site = _site_for(edit, tree, stream)
    if site < 0:
        return False
    if edit in (REPLACE, ADD_TERM, SCALE):
        if uniform(stream) < CROSSOVER_RATE:
            donate(donor, nursery.term, stream)
        else:
            new_term(nursery.term, grammar, stream)
    _grow(edit, tree, site, grammar, nursery, stream)
    if not splice(tree, site, nursery.branch, child):
        return False
    gather_weights(child)
    child[0].weight = 1.0  # an axis has no scale of its own
    if len(parent) == 2:
        copy_subtree(parent[1 - axis], ROOT, nursery.child[1 - axis], ROOT)
    return is_allowed(child, grammar, nursery.bounds, nursery.powers)


@kernel
def _site_for(edit: int, tree: np.ndarray, stream: np.ndarray) -> int:
    """A random node that the edit applies to, or -1."""
    for _ in range(8):
        site = below(stream, tree[0].size)
        op = tree[site].op
        if edit == NUDGE:
            apt = abs(tree[site].weight) != 1 or (site > 0 and uniform(stream) < 0.05)
        elif edit == PRUNE:
            apt = op > ONE
        elif edit == SWITCH:
            apt = op > ADD
        else:
            apt = op != ONE or edit == REPLACE
        if apt:
            return site
    return -1


@kernel
def _grow(edit: int, tree: np.ndarray, site: int, grammar: Grammar, nursery: Nursery, stream: np.ndarray) -> None:
    term, branch, probe = nursery.term, nursery.branch, nursery.probe
    if edit == NUDGE:
        nudge(tree, site, branch, stream)
        return
    if edit in (ADD_TERM, SHIFT):
        if edit == SHIFT:
            put(term, 0, ONE, 1, 0, 1.0)
        add_term(tree, site, term, branch, probe, stream)
        return
    if edit == REPLACE:
        copy_subtree(term, ROOT, branch, ROOT)
    elif edit == PRUNE:
        prune(tree, site, branch, stream)
        if tree[site].op == ADD:
            return
    elif edit == SCALE:
        scale_by(tree, site, MUL + below(stream, 2), term, branch, probe, stream)
    elif edit == FUNCTION:
        apply_function(
            tree, site, DIV if uniform(stream) < 0.15 else any_function(grammar, stream), branch, probe, stream
        )
    else:
        copy_subtree(tree, site, branch, ROOT)
        branch[0].op = MUL + DIV - tree[site].op if tree[site].op <= DIV else any_function(grammar, stream)
    if uniform(stream) < 0.9:
        match_scale(tree, site, branch, probe)
