"""The two stages of the search: separate islands explore resamples, then linked islands distil the teacher."""

from collections.abc import Sequence

import numpy as np

from isopleth.evolution.chance import new_stream
from isopleth.evolution.epochs import Evolved, evolve_islands
from isopleth.evolution.fitness import FIRST_PRIOR
from isopleth.evolution.grammar import Grammar
from isopleth.evolution.habitat import Habitat
from isopleth.evolution.island import Island
from isopleth.evolution.population import Population, joined
from isopleth.formulas.nodes import INPUT, NODE
from isopleth.maps.budget import Budget
from isopleth.maps.teacher import Lesson
from isopleth.maps.training import Training
from isopleth.plans import Plan

MEMBERS = 4
# Averaging tames the explorers' variance, so they can afford a light penalty.
EXPLORING_PARSIMONY = 0.25
# A teacher has little noise to overfit, so a student's size is a matter of taste and not of evidence. Every lesson
# therefore weighs the same, whatever the table's length, and sets the same price on a longer formula.
LESSON_WEIGHT = 1000.0
DISTILLING_PARSIMONY = 0.2
# As a share of the target's variance: what even a flawless teacher need not be followed to.
TOLERATED_ERROR = 0.03
SEARCHED_VIRTUAL_SHARE = 0.5


def explore(
    training: Training, grammar: Grammar, fixed: list[np.ndarray], starts: list[np.ndarray], budget: Budget, seed: int
) -> Plan[Evolved]:
    """No island sees the rows that its resample hides, so they exchange no migrants."""
    grammar = grammar._replace(parsimony=EXPLORING_PARSIMONY)
    islands, habitats = [], []
    for index in range(budget.explorers):
        seen = ~training.left_out(index)
        habitats.append(Habitat(grammar, training.inputs[seen], training.targets[seen], np.ones(seen.sum())))
        founders = _founders(fixed, starts, grammar, np.random.default_rng([seed, index]))
        islands.append(Island.founded(founders, grammar.max_mentions, new_stream(seed, 0, index)))
    return evolve_islands(islands, habitats, budget.exploring())


def classroom(training: Training, grammar: Grammar, lesson: Lesson) -> Habitat:
    count = int(SEARCHED_VIRTUAL_SHARE * len(lesson.virtual_inputs))
    inputs = np.vstack([training.inputs, lesson.virtual_inputs[:count]])
    targets = np.vstack([lesson.softened, lesson.virtual_targets[:count]])
    # Following the teacher more closely than it follows the truth is worth little.
    error = 0.5 * ((lesson.held_out - training.targets) ** 2).mean() + TOLERATED_ERROR * training.targets.var(0).mean()
    floor = error / (targets.var(axis=0).mean() or 1)
    weights = np.append(np.ones(len(training.inputs)), np.full(count, lesson.trust))
    weights *= LESSON_WEIGHT / weights.sum()
    return Habitat(grammar._replace(parsimony=DISTILLING_PARSIMONY), inputs, targets, weights, floor)


def distil(explorers: Sequence[Island], habitat: Habitat, budget: Budget, seed: int) -> Plan[Evolved]:
    """The explorers' champions are dealt out as the founders."""
    champions = joined(*(island.champion() for island in explorers))
    count = budget.distillers
    islands = []
    for index in range(count):
        hand = np.arange(index, max(len(explorers), MEMBERS * count), count) % len(explorers)
        islands.append(Island.founded(champions.take(hand), habitat.grammar.max_mentions, new_stream(seed, 1, index)))
    return evolve_islands(islands, [habitat] * count, budget.distilling())


def _founders(
    fixed: list[np.ndarray], starts: list[np.ndarray], grammar: Grammar, random: np.random.Generator
) -> Population:
    """Pairs of plain inputs. Half of them take starting formulas instead, where there are any."""
    pairs = []
    for member in range(MEMBERS):
        columns = np.resize(random.permutation(len(grammar.box)), 2)
        plain = [np.array([(INPUT, 1, column, 1.0)], NODE) for column in columns]
        seeded = (
            [starts[index] for index in random.permutation(len(starts))[: 1 + random.integers(2)]] if member % 2 else []
        )
        pair = [*fixed, *seeded, *plain][:2]
        small = sum((tree[: tree[0]["size"]]["op"] == INPUT).sum() for tree in pair) <= grammar.max_mentions
        pairs.append(pair if small else [*fixed, *plain][:2])
    return Population.of(pairs, FIRST_PRIOR)
