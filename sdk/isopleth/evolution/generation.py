"""The inner loop of the search for a map: vary, score, tune the constants, select."""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel
from isopleth.evolution.chance import below, uniform
from isopleth.evolution.constants import Slopes, improve_constants
from isopleth.evolution.fitness import LENGTHS, NOISES, Workspace, misfit
from isopleth.evolution.grammar import Grammar, describe, is_allowed
from isopleth.evolution.island import Island
from isopleth.evolution.population import Population, copy_pair, place
from isopleth.evolution.sample import Sample
from isopleth.evolution.selection import TOURNAMENT_RATE, survives, tournament
from isopleth.evolution.variation import Nursery, vary

PRIOR_RATE = 0.04


class Bench(NamedTuple):
    """All the scratch space of one thread."""

    nursery: Nursery
    space: Workspace
    slopes: Slopes

    @classmethod
    def of(cls, grammar: Grammar, sample: Sample) -> Bench:
        return cls(Nursery.of(grammar, sample.columns), Workspace.of(sample), Slopes.of(sample))


@kernel
def evolve(island: Island, grammar: Grammar, sample: Sample, bench: Bench, temperatures: np.ndarray) -> int:
    """Make one child at each temperature, in place. Returns the number of pairs scored."""
    members, stream, child = island.members, island.stream, bench.nursery.child
    scored = 0
    for temperature in temperatures:
        parent, donor = below(stream, len(members.costs)), below(stream, len(members.costs))
        prior = members.priors[parent]
        if uniform(stream) < PRIOR_RATE:
            prior = _neighbouring(prior, stream)
            copy_pair(members.pairs[parent], child)
        elif not vary(members.pairs[parent], members.pairs[donor], grammar, bench.nursery, stream):
            continue
        cost = assess(child, prior, island.front, grammar, sample, bench.space)
        scored += cost < np.inf
        if cost < members.costs[parent] and _tune(prior, grammar, sample, bench, stream):
            tuned = assess(bench.slopes.pair, prior, island.front, grammar, sample, bench.space)
            scored += tuned < np.inf
            if tuned < cost:
                cost = tuned
                copy_pair(bench.slopes.pair, child)
        if survives(cost, members.costs[parent], temperature, stream):
            place(members, parent, child, prior, cost)
        if uniform(stream) < TOURNAMENT_RATE:
            tournament(members, stream)
    return scored


@kernel
def assess(
    pair: np.ndarray, prior: int, front: Population, grammar: Grammar, sample: Sample, space: Workspace
) -> float:
    """A pair's cost. It enters the front if it is the best of its size."""
    mentions, penalty = describe(pair, grammar)
    if mentions > grammar.max_mentions:
        return np.inf
    cost = misfit(pair, prior, sample, space)[0] + penalty
    if cost < front.costs[mentions]:
        place(front, mentions, pair, prior, cost)
    return cost


@kernel
def _tune(prior: int, grammar: Grammar, sample: Sample, bench: Bench, stream: np.ndarray) -> bool:
    """Whether a step on the constants of the child just scored left an allowed pair in `bench.slopes`."""
    nursery = bench.nursery
    allowed = improve_constants(nursery.child, prior, grammar.fixed_axes, sample, bench.space, bench.slopes, stream)
    for axis in range(grammar.fixed_axes, 2):
        allowed = allowed and is_allowed(bench.slopes.pair[axis], grammar, nursery.bounds, nursery.powers)
    return allowed


@kernel
def _neighbouring(prior: int, stream: np.ndarray) -> int:
    length, noise = divmod(prior, len(NOISES))
    length = min(max(length + below(stream, 3) - 1, 0), len(LENGTHS) - 1)
    noise = min(max(noise + below(stream, 5) - 2, 0), len(NOISES) - 1)
    return length * len(NOISES) + noise
