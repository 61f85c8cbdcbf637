"""From the searched pairs to the front of size against score, each pair with its finished map."""

from typing import NamedTuple

import numpy as np

from isopleth.evolution.fitness import misfit
from isopleth.evolution.grammar import FORFEIT_NATS, describe
from isopleth.evolution.habitat import Habitat
from isopleth.evolution.island import Island
from isopleth.evolution.polish import polish
from isopleth.evolution.population import Population, joined
from isopleth.formulas import Formula
from isopleth.maps.atlas import predict_left_out
from isopleth.maps.calibration import Calibration
from isopleth.maps.fit import Choice
from isopleth.maps.map import Map, Pair, locate
from isopleth.maps.surface import Surface
from isopleth.maps.surfacing import Points, axis_evidence, fit_link, fit_surface
from isopleth.maps.svm import fit_svm
from isopleth.maps.teacher import Lesson
from isopleth.maps.training import PARTS, Training
from isopleth.plans import Record

# What rounding one constant may cost, in nats per row.
ROUNDING_TOLERANCE = 4e-4


class Finishing(NamedTuple):
    """What turns a pair of formulas into a choice."""

    training: Training
    lesson: Lesson | None  # without one, the surface rests on the measured rows alone
    svm: bool
    keep_order: bool

    def polished_choice(self, pair: np.ndarray, prior: int, habitat: Habitat) -> Record:
        grammar, sample, bench = habitat.prepare()

        def cost(trial: np.ndarray) -> float:
            return misfit(trial, prior, sample, bench.space)[0] + describe(trial, grammar)[1]

        first, second = polish(pair, grammar, cost, ROUNDING_TOLERANCE * sample.mass * len(sample.targets))
        names = self.training.names
        return self.choice((Formula.from_nodes(first, names), Formula.from_nodes(second, names)))

    def choice(self, pair: Pair) -> Record:
        training, searched = self.training, self.training.head(self.training.searched)
        mentions = [formula.mentions for formula in pair]
        swap, one_axis = axis_evidence(locate(pair, searched.inputs, training.ranges), searched.targets, mentions)
        if swap and not self.keep_order:
            pair = pair[::-1]
        points = Points.of(training, self.lesson)
        axes = locate(pair, points.inputs, training.ranges)
        measured, virtual = np.split(axes, [len(training.targets)])
        surface: Surface = (
            fit_svm(measured, training.targets, training.has_classes)
            if self.svm
            else fit_surface(axes, points.targets, points.weights)
        )
        held_out = self._held_out(surface, measured[: training.searched], virtual)
        surface = surface.model_copy(update={"link": fit_link(training, held_out[0], self.lesson)})
        choice = Choice(
            map=Map(formulas=pair, surface=surface),
            score=_score(surface.predict(measured), training),
            one_axis=bool(one_axis and not (swap and self.keep_order)),
            calibration=Calibration.of(held_out - searched.targets, training.searched),
        )
        return choice.model_dump(mode="json")

    def _held_out(self, surface: Surface, measured: np.ndarray, virtual: np.ndarray) -> np.ndarray:
        """Draws × rows × targets of what the surface might give for the searched rows, had it not seen them.

        A map errs as its teacher does, and by how far it strays from the teacher. The last virtual rows, which the
        search never saw, show the latter.
        """
        searched = self.training.head(len(measured))
        if self.lesson is None:
            return np.sum([predict_left_out(measured, searched, part) for part in range(PARTS)], axis=0)[None]
        outputs = surface.outputs(virtual).clip(searched.targets.min(), searched.targets.max())
        strays = (outputs - self.lesson.virtual_targets)[::-1][: len(virtual) // 2]
        return self.lesson.held_out + np.resize(strays, (8, *searched.targets.shape))


def shortlist_front(islands: list[Island], count: int) -> Population:
    """At most `count` pairs, each better than every smaller one, by falling size. The first has the least cost."""
    costs = np.array([island.front.costs for island in islands])
    best, holders = costs.min(axis=0), costs.argmin(axis=0)
    if not np.isfinite(best).any():
        return islands[0].champion()
    usable = best < best.min() + FORFEIT_NATS / 2
    improving = np.flatnonzero(usable & (best == np.minimum.accumulate(best)))[::-1]
    sizes = improving[np.unique(np.linspace(0, len(improving) - 1, count).round().astype(int))]
    return joined(*(islands[holders[size]].front.take(np.array([size])) for size in sizes))


def _score(predicted: np.ndarray, training: Training) -> float:
    targets = training.targets
    if training.has_classes:
        return float((predicted.argmax(axis=1) == targets.argmax(axis=1)).mean())
    return float(1 - ((predicted - targets[:, 0]) ** 2).mean() / (targets.var() or 1))
