"""The inner loop of the search for an equation: vary or deduce, fit the constants, select."""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel
from isopleth.equations.constants import Workspace, find_constants, fit_constants, rescale
from isopleth.equations.cost import Rules, likeliest_floor, penalty, price_of_precision
from isopleth.equations.deduction import Desk, deduce
from isopleth.equations.likelihood import Observations
from isopleth.equations.products import is_alike
from isopleth.evolution.chance import below, uniform
from isopleth.evolution.grammar import is_allowed
from isopleth.evolution.island import Island
from isopleth.evolution.population import Population, copy_pair, place
from isopleth.evolution.selection import survives, tournament
from isopleth.evolution.variation import Nursery, vary
from isopleth.formulas.nodes import MAX_NODES, NODE, ROOT

DEDUCTION_RATE = 0.5
# Parents from the front keep short formulas in play. Their children compete for the front alone.
FRONT_RATE = 0.3
DETOUR_RATE = 0.3
PRIOR_RATE = 0.1
TOURNAMENT_RATE = 0.003


class Bench(NamedTuple):
    """All the scratch space of one thread."""

    parent: np.ndarray
    nursery: Nursery
    desk: Desk
    space: Workspace

    @classmethod
    def of(cls, rules: Rules, data: Observations) -> Bench:
        nursery = Nursery.of(rules.grammar, data.columns, axes=1)
        return cls(np.zeros((1, MAX_NODES), NODE), nursery, Desk.of(rules.grammar, data), Workspace.of(data))


@kernel
def evolve(island: Island, rules: Rules, data: Observations, bench: Bench, temperatures: np.ndarray) -> int:
    """Make one child at each temperature, in place. Returns the number of equations scored.

    A child that loses may be the parent of the next, since many a good edit pays only after a second.
    """
    members, front, stream, child = island.members, island.front, island.stream, bench.nursery.child
    scored, member, prior, detour = 0, ROOT, ROOT, False
    for temperature in temperatures:
        if not detour:
            member = ROOT - 1 if uniform(stream) < FRONT_RATE else below(stream, len(members.costs))
            source, index = (members, member) if member >= 0 else (front, _small_champion(front, stream))
            if source.costs[index] == np.inf and member < 0:
                continue
            copy_pair(source.pairs[index], bench.parent)
            prior = source.priors[index]
        donor = members.pairs[below(stream, len(members.costs))]
        detour = False
        if not _make_child(donor, prior, rules, data, bench, stream):
            continue
        rival = members.costs[member] if member >= 0 else -np.inf
        floor = below(stream, len(data.floors)) if uniform(stream) < PRIOR_RATE else prior
        floor, cost = assess(child, floor, rival + temperature, front, rules, data, bench.space)
        scored += cost < np.inf
        if survives(cost, rival, temperature, stream):
            place(members, member, child, floor, cost)
        elif cost < np.inf and uniform(stream) < DETOUR_RATE:
            copy_pair(child, bench.parent)
            detour = True
        if uniform(stream) < TOURNAMENT_RATE:
            tournament(members, stream)
    return scored


@kernel
def assess(
    member: np.ndarray, prior: int, goal: float, front: Population, rules: Rules, data: Observations, space: Workspace
) -> tuple[int, float]:
    """Fit the constants in place, while a cost below `goal` or a place on the front is in reach. The prior and cost."""
    tree, rows = member[0], len(data.target)
    size, count, extra = tree[0].size, find_constants(tree, space.sites), penalty(member, rules, rows)
    if extra == np.inf:
        return prior, np.inf
    goal = max(goal, front.costs[size]) - extra
    nats = fit_constants(tree, count, prior, goal, data, space)
    if nats < goal:
        prior, nats = likeliest_floor(data, space)
    cost = nats + price_of_precision(nats, count, rules, rows) + penalty(member, rules, rows)
    if cost < front.costs[size]:
        place(front, size, member, prior, cost)
    return prior, cost


@kernel
def _make_child(
    donor: np.ndarray, prior: int, rules: Rules, data: Observations, bench: Bench, stream: np.ndarray
) -> bool:
    """Whether `bench.nursery.child` now holds an allowed child."""
    grammar, nursery, parent, child = rules.grammar, bench.nursery, bench.parent[0], bench.nursery.child[0]
    if uniform(stream) < DEDUCTION_RATE:
        return (
            deduce(parent, donor[0], prior, grammar, data, bench.space, bench.desk, stream, child)
            and not is_alike(parent, ROOT, child)
            and is_allowed(child, grammar, nursery.bounds, nursery.powers)
        )
    if not vary(bench.parent, donor, grammar, nursery, stream):
        return False
    rescale(child, prior, data, bench.space)
    return True


@kernel
def _small_champion(front: Population, stream: np.ndarray) -> int:
    """The best up to a random size."""
    best = ROOT + 1
    for size in range(2, int(len(front.costs) * uniform(stream) ** 2) + 1):
        if front.costs[size] < front.costs[best]:
            best = size
    return best
