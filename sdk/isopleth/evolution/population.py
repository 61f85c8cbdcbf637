"""Pairs of formulas with their priors and costs, as three arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel
from isopleth.formulas.editing import copy_subtree
from isopleth.formulas.nodes import MAX_NODES, NODE, ROOT


class Population(NamedTuple):
    pairs: np.ndarray  # members × axes × nodes; an equation is a pair of one axis
    priors: np.ndarray
    costs: np.ndarray  # nats of misfit and description; infinite for an empty place

    @classmethod
    def empty(cls, size: int, axes: int = 2) -> Population:
        return cls(np.zeros((size, axes, MAX_NODES), NODE), np.zeros(size, np.int64), np.full(size, np.inf))

    @classmethod
    def of(cls, pairs: Sequence[Sequence[np.ndarray]], prior: int) -> Population:
        """Pairs of trees that are yet to be scored."""
        population = cls.empty(len(pairs), len(pairs[0]))
        for member, pair in enumerate(pairs):
            for axis, tree in enumerate(pair):
                population.pairs[member, axis, : tree[0]["size"]] = tree[: tree[0]["size"]]
        population.priors[:] = prior
        return population

    def take(self, members: np.ndarray) -> Population:
        return Population(*(array[members] for array in self))

    def best(self, count: int) -> Population:
        return self.take(np.argsort(self.costs, kind="stable")[:count])


def joined(*populations: Population) -> Population:
    return Population(*(np.concatenate(arrays) for arrays in zip(*populations, strict=True)))


@kernel
def copy_pair(source: np.ndarray, target: np.ndarray) -> None:
    for axis in range(len(source)):
        copy_subtree(source[axis], ROOT, target[axis], ROOT)


@kernel
def place(population: Population, member: int, pair: np.ndarray, prior: int, cost: float) -> None:
    copy_pair(pair, population.pairs[member])
    population.priors[member], population.costs[member] = prior, cost
