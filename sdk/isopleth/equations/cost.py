"""An equation's cost in nats: its misfit, and what it takes to write it down."""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel
from isopleth.equations.constants import Workspace
from isopleth.equations.likelihood import Observations, misfit
from isopleth.evolution.grammar import Grammar, describe
from isopleth.formulas.intervals import enclose
from isopleth.formulas.nodes import MAX_NODES

# Laws do have poles among their inputs' values, as 1/(a - b) has, but a formula must earn one.
POLE_NATS, POLE_NATS_PER_ROW = 10.0, 0.15
MOST_PRECISION_NATS = 25.0  # just above what an exact row gains


class Rules(NamedTuple):
    grammar: Grammar  # its box is a single row, so it lets poles pass
    box: np.ndarray  # the inputs' ranges
    bounds: np.ndarray
    baseline: float  # the misfit of the median

    @classmethod
    def of(cls, grammar: Grammar, data: Observations) -> Rules:
        rows = len(data.target)
        constant = np.full((1, rows), np.median(data.target))
        baseline = min(misfit(constant, prior, data, np.zeros(rows))[0] for prior in range(len(data.floors)))
        row = data.columns[:, [rows // 2] * 2]
        lenient = grammar.writable()._replace(box=np.ascontiguousarray(row))
        return cls(lenient, np.array(grammar.box), np.zeros((MAX_NODES, 2)), baseline)


@kernel
def penalty(member: np.ndarray, rules: Rules, rows: int) -> float:
    """`member` holds one tree."""
    mentions, nats = describe(member, rules.grammar)
    if mentions > rules.grammar.max_mentions:
        return np.inf
    return nats if enclose(member[0], rules.box, rules.bounds) else nats + POLE_NATS + POLE_NATS_PER_ROW * rows


@kernel
def price_of_precision(nats: float, constants: int, rules: Rules, rows: int) -> float:
    """A constant can make one row fit, so it costs what a row gains. Else few rows would simply be interpolated."""
    return constants * min(max(0.0, rules.baseline - nats) / rows, MOST_PRECISION_NATS)


@kernel
def likeliest_floor(data: Observations, space: Workspace) -> tuple[int, float]:
    """For the values on the tape: the prior, and the misfit under it."""
    best, least = 0, np.inf
    for prior in range(len(data.floors)):
        nats = misfit(space.values, prior, data, space.squares)[0]
        if nats < least:
            best, least = prior, nats
    return best, least
