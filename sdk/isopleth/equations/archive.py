"""The best equation of each size that any island has met, refitted and judged on more rows than the islands see."""

from collections.abc import Sequence

import numpy as np

from isopleth.equations.constants import Workspace, fit_constants
from isopleth.equations.cost import Rules, penalty, price_of_precision
from isopleth.equations.generation import assess
from isopleth.equations.likelihood import RESOLUTION, Observations, misfit
from isopleth.equations.tape import record
from isopleth.evolution.grammar import Grammar
from isopleth.evolution.population import Population
from isopleth.formulas.nodes import MAX_NODES

# Lighter tails than in the search: the result should be right in every regime.
FREEDOM = 4.0


class Archive:
    def __init__(self, grammar: Grammar, inputs: np.ndarray, target: np.ndarray) -> None:
        self.data = Observations.of(inputs, target, FREEDOM)
        self.rules = Rules.of(grammar, self.data)
        self.space = Workspace.of(self.data)
        self.by_size = Population.empty(MAX_NODES + 1, axes=1)

    def admit(self, by_size: Population) -> None:
        for member, prior, _ in zip(*undominated(by_size), strict=True):
            assess(member, prior, np.inf, self.by_size, self.rules, self.data, self.space)

    def front(self) -> Population:
        return undominated(self.by_size)

    def is_exact(self) -> bool:
        """Whether the best leaves only rounding errors, which cancellation may have magnified in a few rows."""
        (member,), (prior,), (cost,) = self.by_size.best(1)
        if cost == np.inf:
            return False
        record(member[0], self.data.columns, self.space.values)
        misfit(self.space.values, prior, self.data._replace(grain=0.0), self.space.squares)
        return bool(np.quantile(self.space.squares, 0.98) < (2 * RESOLUTION) ** 2)

    def refit(self, tree: np.ndarray, prior: int, sites: Sequence[int] = ()) -> tuple[float, float]:
        """Fit the weights at `sites` in place. The loss, in nats per row against a constant's, and the cost."""
        sites, rows = sites[: len(self.space.sites)], len(self.data.target)
        self.space.sites[: len(sites)] = sites
        nats = fit_constants(tree, len(sites), prior, np.inf, self.data, self.space)
        price = price_of_precision(nats, len(constants_of(tree)), self.rules, rows)
        return (nats - self.rules.baseline) / rows, nats + price + penalty(tree[None], self.rules, rows)


def undominated(by_size: Population) -> Population:
    """Those that cost less than all smaller ones."""
    return by_size.take(np.flatnonzero(by_size.costs < np.minimum.accumulate(np.append(np.inf, by_size.costs[:-1]))))


def constants_of(tree: np.ndarray) -> list[int]:
    return np.flatnonzero(abs(tree["weight"][: tree[0]["size"]]) != 1).tolist()
