"""NSGA-II over a grid. DEAP selects; variation is `breeding`'s, which keeps to the constraints and to its own seed."""

from copy import deepcopy
from functools import partial
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
from deap import base, tools

from isopleth.design.breeding import offspring
from isopleth.design.brief import Brief
from isopleth.design.forecast import Forecast
from isopleth.design.grid import distinct, first_places
from isopleth.plans import Plan, Record, Round

POPULATION = 100
ROUNDS, GENERATIONS = 5, 12  # generations in a round


class Evolved(NamedTuple):
    visited: np.ndarray
    path: np.ndarray  # generations × members: the population as it moved


def evolve(brief: Brief, starts: np.ndarray, seed: int) -> Plan[Evolved]:
    population, visited, path = starts, [], []
    for index in range(ROUNDS):
        task = partial(_generations, brief, population, [seed, index])
        (record,) = yield Round([task], "Evolving compositions", (index + 1) / ROUNDS)
        population = record["population"]
        visited.append(record["visited"])
        path.append(record["path"])
    return Evolved(distinct(np.concatenate(visited)), np.concatenate(path))


def _generations(brief: Brief, population: np.ndarray, seed: list[int]) -> Record:
    brief, random = deepcopy(brief), np.random.default_rng(seed)
    scores, visited, path = _scores(brief, population), [], []
    for _ in range(GENERATIONS):
        fittest = _survivors(scores)
        population, scores = population[fittest], scores[fittest]
        path.append(np.resize(population, (POPULATION, population.shape[1])))
        # Binary tournaments: the population is in order of rank, and then of crowding.
        parents = population[random.integers(len(population), size=(2, 2, 2 * POPULATION)).min(axis=0)]
        children = offspring(brief.grid, parents[0], parents[1], random)
        visited.append(children)
        population, scores = np.concatenate([population, children]), np.concatenate([scores, _scores(brief, children)])
        fresh = first_places(population)
        population, scores = population[fresh], scores[fresh]
    return {"population": population, "visited": np.concatenate(visited), "path": np.array(path)}


def _scores(brief: Brief, points: np.ndarray) -> np.ndarray:
    """The margin, and then the objectives. A single one is set against doubt, as a batch will weigh the two."""
    forecast = Forecast.of(brief, points, everything=len(brief.aims) < 2)
    if len(brief.aims) > 1:
        return forecast.merits
    return np.column_stack([forecast.merits[:, [0, -1]], forecast.spread((*brief.aims, *brief.limits)[0])])


def _survivors(scores: np.ndarray) -> np.ndarray:
    """Those that meet the limits come first, by NSGA-II's order; then the others, by their margins."""
    feasible, others = np.flatnonzero(scores[:, 0] >= 0), np.flatnonzero(scores[:, 0] < 0)
    fitness = type("Fitness", (base.Fitness,), {"weights": (1.0,) * (scores.shape[1] - 1)})
    members = [SimpleNamespace(row=row, fitness=fitness(tuple(scores[row, 1:].tolist()))) for row in feasible]
    chosen = [member.row for member in tools.selNSGA2(members, POPULATION, nd="log")] if members else []
    return np.array([*chosen, *others[np.argsort(-scores[others, 0], kind="stable")]][:POPULATION], int)
