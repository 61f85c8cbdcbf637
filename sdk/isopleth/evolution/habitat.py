"""What an island's pairs are judged on, and one epoch of an island there."""

from typing import NamedTuple

import numpy as np

from isopleth.evolution.epochs import Schedule
from isopleth.evolution.fitness import misfit
from isopleth.evolution.generation import Bench, assess, evolve
from isopleth.evolution.grammar import Grammar
from isopleth.evolution.island import Island
from isopleth.evolution.sample import Sample
from isopleth.plans import Record

TRACE_POINTS = 3  # per epoch


class Habitat(NamedTuple):
    grammar: Grammar
    inputs: np.ndarray
    targets: np.ndarray
    weights: np.ndarray
    floor: float = 0.0

    def prepare(self) -> tuple[Grammar, Sample, Bench]:
        sample = Sample.of(self.inputs, self.targets, self.weights, self.floor)
        # Each further class brings evidence of its own, much of it the same.
        grammar = self.grammar.writable()._replace(parsimony=self.grammar.parsimony * len(sample.targets))
        return grammar, sample, Bench.of(grammar, sample)

    def run_epoch(self, record: Record, schedule: Schedule) -> Record:
        grammar, sample, bench = self.prepare()
        island = Island.from_record(record)
        members = island.members
        for member, (pair, prior) in enumerate(zip(members.pairs, members.priors, strict=True)):
            members.costs[member] = assess(pair, prior, island.front, grammar, sample, bench.space)
        trace = []
        for temperatures in np.array_split(schedule.temperatures() * sample.mass * len(sample.targets), TRACE_POINTS):
            scored = evolve(island, grammar, sample, bench, temperatures)
            best = island.champion()
            trace.append((scored, 1 - misfit(best.pairs[0], best.priors[0], sample, bench.space)[1]))
        return island.record() | {"trace": np.array(trace)}
