"""Fitting an equation's constants by reweighted Levenberg-Marquardt steps. Linear ones need a single step."""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel, vector_kernel
from isopleth.equations.least_squares import MOST_UNKNOWNS, System, form_equations, solve
from isopleth.equations.likelihood import Observations, misfit
from isopleth.equations.tape import differentiate, record
from isopleth.formulas.nodes import MAX_NODES

MOST_STEPS = 16
LEAST_GAIN = 0.05  # nats
# A fit is given up when this many more steps like the last would not reach its goal.
PATIENCE = 3
RATIO_ROWS = 15


class Workspace(NamedTuple):
    values: np.ndarray
    slopes: np.ndarray
    squares: np.ndarray
    sites: np.ndarray  # the nodes whose weights are fitted, in rising order
    kept: np.ndarray
    system: System

    @classmethod
    def of(cls, data: Observations) -> Workspace:
        rows = len(data.target)
        sites, kept = np.zeros(MOST_UNKNOWNS, np.int64), np.zeros(max(MOST_UNKNOWNS, RATIO_ROWS))
        values, slopes = np.zeros((2, MAX_NODES, rows))
        return cls(values, slopes, np.zeros(rows), sites, kept, System.of(rows))


@kernel
def find_constants(tree: np.ndarray, sites: np.ndarray) -> int:
    """The root's weight is always one of them. Returns their number."""
    count = 0
    for site in range(tree[0].size):
        if (site == 0 or abs(tree[site].weight) != 1) and count < len(sites):
            sites[count] = site
            count += 1
    return count


@kernel
def rescale(tree: np.ndarray, prior: int, data: Observations, space: Workspace) -> None:
    """Weight the root by the median ratio of target to formula, in a few of the rows that rise above the floor."""
    record(tree, data.columns, space.values)
    loud, ratios = min(RATIO_ROWS, len(data.target)), space.kept
    while loud < len(data.target) and abs(data.target[loud]) >= data.floors[prior]:
        loud += 1
    count = 0
    for draw in range(RATIO_ROWS):
        row = draw * loud // RATIO_ROWS
        ratio, place = data.target[row] / space.values[0, row], count
        if 0 < abs(ratio) < np.inf:
            while place and ratios[place - 1] > ratio:
                ratios[place] = ratios[place - 1]
                place -= 1
            ratios[place] = ratio
            count += 1
    if count:
        tree[0].weight *= ratios[count // 2]


@kernel
def fit_constants(tree: np.ndarray, count: int, prior: int, goal: float, data: Observations, space: Workspace) -> float:
    """Fit the weights at the first `count` of `space.sites`, in place. Returns the misfit, and leaves the tape."""
    sites, kept, system = space.sites, space.kept, space.system
    record(tree, data.columns, space.values)
    nats, width = misfit(space.values, prior, data, space.squares)
    damping = 1e-9
    for _ in range(MOST_STEPS if count and nats < np.inf else 0):
        _linearise(tree, count, prior, width, data, space)
        for constant in range(count):
            kept[constant] = tree[sites[constant]].weight
        before = nats
        for attempt in range(3):
            solve(system, count, damping, 0.0)
            for constant in range(count):
                change = system.solution[constant] if attempt < 2 else 0.0
                tree[sites[constant]].weight = kept[constant] * (1 + change)
            record(tree, data.columns, space.values)
            nats, width = misfit(space.values, prior, data, space.squares)
            if nats < before:
                break
            damping = max(10 * damping, 0.5)
        damping *= 0.02
        if before - nats < LEAST_GAIN or nats - PATIENCE * (before - nats) > goal:
            break
    return nats


@vector_kernel
def _linearise(tree: np.ndarray, count: int, prior: int, width: float, data: Observations, space: Workspace) -> None:
    """The unknowns are the constants' relative changes."""
    values, slopes, columns, weights = space.values, space.slopes, space.system.columns, space.system.weights
    for row in range(len(weights)):
        slopes[0, row] = 1 / (data.floors[prior] + abs(values[0, row]))
        columns[count, row] = max(-1e100, min((data.target[row] - values[0, row]) * slopes[0, row], 1e100))
        weights[row] = width / (width + space.squares[row])
    differentiate(tree, space.sites[count - 1], values, slopes)
    for constant in range(count):
        site = space.sites[constant]
        for row in range(len(weights)):
            effect = slopes[site, row] * values[site, row]
            columns[constant, row] = effect if abs(effect) < 1e100 else 0.0
    form_equations(space.system, count)
