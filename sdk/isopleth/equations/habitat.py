"""What an island's equations are judged on, and one epoch of an island there."""

from typing import NamedTuple

import numpy as np

from isopleth.equations.constants import rescale
from isopleth.equations.cost import Rules
from isopleth.equations.generation import Bench, assess, evolve
from isopleth.equations.likelihood import Observations
from isopleth.evolution.epochs import Schedule
from isopleth.evolution.grammar import Grammar
from isopleth.evolution.island import Island
from isopleth.plans import Record

FREEDOM = 1.0


class Habitat(NamedTuple):
    grammar: Grammar
    inputs: np.ndarray
    target: np.ndarray

    def run_epoch(self, record: Record, schedule: Schedule) -> Record:
        data = Observations.of(self.inputs, self.target, FREEDOM)
        rules = Rules.of(self.grammar, data)
        bench, island = Bench.of(rules, data), Island.from_record(record)
        members = island.members
        for index, member in enumerate(members.pairs):
            if members.costs[index] == np.inf:
                rescale(member[0], members.priors[index], data, bench.space)
            scored = assess(member, members.priors[index], np.inf, island.front, rules, data, bench.space)
            members.priors[index], members.costs[index] = scored
        count = evolve(island, rules, data, bench, schedule.temperatures() * len(self.target))
        return island.record() | {"trace": np.array([(count, -island.front.costs.min())])}
