"""Selection: a child competes with its own parent, and now and then the fitter of two members takes both places."""

import numpy as np

from isopleth.compiled import kernel
from isopleth.evolution.chance import below, uniform
from isopleth.evolution.population import Population, place

TOURNAMENT_RATE = 0.01  # per child


@kernel
def survives(cost: float, parents_cost: float, temperature: float, stream: np.ndarray) -> bool:
    """Metropolis's rule: a worse child sometimes survives, the less often the colder the island."""
    return cost < parents_cost - temperature * np.log(1 - uniform(stream))


@kernel
def tournament(population: Population, stream: np.ndarray) -> None:
    winner, loser = below(stream, len(population.costs)), below(stream, len(population.costs))
    if population.costs[loser] < population.costs[winner]:
        winner, loser = loser, winner
    place(population, loser, population.pairs[winner], population.priors[winner], population.costs[winner])
