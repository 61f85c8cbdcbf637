"""What the models say about some alloys, by the same code as `Model.predict`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from isopleth.alloys import Compositions
from isopleth.design.brief import Brief, element_of, unseen_elements
from isopleth.design.goals import Goal, overall_margin
from isopleth.tables import Samples


@dataclass(frozen=True, eq=False)
class Forecast:
    """Each mapping is by target."""

    brief: Brief
    points: np.ndarray
    samples: Mapping[str, Samples]
    inputs: Mapping[str, np.ndarray]
    predicted: Mapping[str, np.ndarray]  # values, or rows × classes of probabilities

    @classmethod
    def of(cls, brief: Brief, points: np.ndarray, everything: bool = False) -> Self:
        """For the deciding targets' maps, or with `everything` for all targets and their atlases too."""
        grid, count = brief.grid, len(points)
        alloys, samples, inputs, predicted = grid.compositions(points), {}, {}, {}
        given = {header: value.repeat(count) for header, value in brief.fixed.items()} | grid.chosen(points)
        for name in brief.parts if everything else brief.deciding:
            part = brief.parts[name]
            samples[name] = _samples(brief, name, alloys, given, count)
            inputs[name] = part.rules.matrix(samples[name], part.needed_inputs if everything else part.map_inputs)
            predicted[name] = answers = part.fit.predict(inputs[name])
            if part.fit.classes:
                answers = np.array(part.fit.classes, dtype=object)[answers.argmax(axis=1)]
            given |= {header: answers for header, source in brief.feeds.items() if source == name}
        return cls(brief, points, samples, inputs, predicted)

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def axes(self) -> dict[str, np.ndarray]:
        return {name: self.brief.parts[name].fit.transform(inputs) for name, inputs in self.inputs.items()}

    @cached_property
    def supported(self) -> np.ndarray:
        grid, supported = self.brief.grid, np.ones(len(self), bool)
        for name in self.brief.deciding:
            part = self.brief.parts[name]
            unseen = grid.percent(self.points)[:, np.isin(grid.elements, unseen_elements(part, grid))].any(axis=1)
            supported &= part.fit.supported(self.axes[name]) & ~part.fit.undefined(self.inputs[name]) & ~unseen
        return supported

    @cached_property
    def merits(self) -> np.ndarray:
        """As the screen's programs give them, with a row for each point: see `leaders`."""
        brief = self.brief
        margin = overall_margin([goal.margin(self.value(goal)) for goal in brief.limits])
        margin = np.where(brief.anywhere | self.supported, margin, -np.inf)
        return np.column_stack([margin, *(goal.merit(self._standing(goal)) for goal in brief.aims)])

    def value(self, goal: Goal) -> np.ndarray:
        return goal.of(self.predicted[goal.target])

    def spread(self, goal: Goal) -> np.ndarray:
        """The atlas's. It needs `everything`."""
        return goal.of(self.brief.parts[goal.target].fit.spread(self.inputs[goal.target]))

    def _standing(self, goal: Goal) -> np.ndarray:
        if ranks_by_height(self.brief, goal):
            return self.brief.parts[goal.target].fit.map.surface.outputs(self.axes[goal.target])[:, 0]
        return self.value(goal)


def ranks_by_height(brief: Brief, goal: Goal) -> bool:
    """A map's value stops at the best measurement. Alloys that tie there are ranked by the surface that goes on."""
    return brief.aims == (goal,) and goal.label is None


def _samples(
    brief: Brief, name: str, alloys: Compositions | None, given: Mapping[str, np.ndarray], count: int
) -> Samples:
    part, grid, values = brief.parts[name], brief.grid, {}
    for field in part.rules.layout.fields:
        if alloys is not None and (element := element_of(field, part, grid)):
            values[field.header] = alloys.percent(grid.basis) @ (np.array(grid.elements) == element)
        else:
            values[field.header] = given.get(field.header, field.unknown(count))
    return Samples(count, alloys if part.rules.layout.alloy else None, values)
