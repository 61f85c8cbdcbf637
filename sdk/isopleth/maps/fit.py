"""All that was learnt about one target: the front of maps with its pick, and the atlas."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from isopleth.errors import InputError
from isopleth.maps.calibration import Calibration
from isopleth.maps.map import Map, Pair, Ranges, locate
from isopleth.maps.support import Support
from isopleth.stored import FloatArray, Stored


class Choice(Stored):
    """One size of formulas."""

    map: Map
    score: float  # R² or accuracy on the training rows, which flatters it
    one_axis: bool  # the first formula alone does as well
    calibration: Calibration

    @property
    def mentions(self) -> int:
        return sum(formula.mentions for formula in self.map.formulas)

    @property
    def constants(self) -> int:
        return sum(formula.constants for formula in self.map.formulas)


class SearchRecord(Stored):
    history: FloatArray  # rows of pairs scored so far, and the best score on the rows searched
    input_counts: FloatArray  # how often each input stood in a member at the end of an epoch
    evaluations: int
    epochs: float


class MapFit(Stored):
    """Methods take inputs as rows × `names`, with NaN for what is unknown."""

    names: tuple[str, ...]
    classes: tuple[str, ...] | None
    low: FloatArray
    high: FloatArray
    fill: FloatArray
    front: tuple[Choice, ...]
    pick: int
    atlas: tuple[Map, ...]
    usual_spread: float  # the atlas's, on the training rows
    search: SearchRecord
    samples: dict[str, FloatArray]  # the training rows of the inputs that the front uses
    target: FloatArray

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        if not 0 <= self.pick < len(self.front) or not self.atlas:
            raise ValueError("a map is missing")
        if not self.low.shape == self.high.shape == self.fill.shape == (len(self.names),):
            raise ValueError("the ranges do not match the inputs")
        for each in (*(choice.map for choice in self.front), *self.atlas):
            leaves = (part for formula in each.formulas for part in formula.parts() if part.op == "input")
            if any(self.names[leaf.column : leaf.column + 1] != (leaf.name,) for leaf in leaves):
                raise ValueError("a formula names an unknown input")
        return self

    @property
    def map(self) -> Map:
        return self.front[self.pick].map

    @property
    def formulas(self) -> Pair:
        return self.map.formulas

    @property
    def one_axis(self) -> bool:
        return self.front[self.pick].one_axis

    @property
    def used(self) -> list[int]:
        return sorted({column for formula in self.formulas for column in formula.columns})

    @property
    def ranges(self) -> Ranges:
        return Ranges(self.low, self.high, self.fill)

    @cached_property
    def axes(self) -> np.ndarray:
        """Where the training rows lie on the map."""
        names = list(self.samples)
        ranges = Ranges(*(values[[self.names.index(name) for name in names]] for values in self.ranges))
        first, second = (formula.over(names) for formula in self.formulas)
        return locate((first, second), np.column_stack(list(self.samples.values())), ranges)

    @cached_property
    def support(self) -> Support:
        return Support.around(self.axes)

    def choose(self, index: int) -> MapFit:
        """With another pair of the front as the map."""
        if not 0 <= index < len(self.front):
            raise InputError(f"There is no pair {index}: the front's are numbered 0 to {len(self.front) - 1}.")
        others = {name: getattr(self, name) for name in MapFit.model_fields if name != "pick"}
        return MapFit.model_construct(**others, pick=index)  # a copy would keep the cached axes

    def transform(self, inputs: np.ndarray) -> np.ndarray:
        return locate(self.formulas, self._filled(inputs), self.ranges)

    def predict(self, inputs: np.ndarray, using: Literal["map", "atlas"] = "map") -> np.ndarray:
        """Values, or rows × classes of probabilities."""
        if using == "map":
            return self.map.predict(self._filled(inputs), self.ranges)
        return self.atlas[0].surface.link(np.asarray(sum(self.opinions(inputs))) / len(self.atlas))

    def opinions(self, inputs: np.ndarray) -> Iterator[np.ndarray]:
        """The raw outputs of each of the atlas's maps, rows × targets."""
        inputs = self._filled(inputs)
        return (each.surface.outputs(locate(each.formulas, inputs, self.ranges)) for each in self.atlas)

    def heights(self, inputs: np.ndarray) -> np.ndarray:
        """Rows × maps of values that may pass the measured range, by at most its width."""
        width = np.ptp(self.target)
        return np.hstack(list(self.opinions(inputs))).clip(self.target.min() - width, self.target.max() + width)

    def spread(self, inputs: np.ndarray) -> np.ndarray:
        """How far the atlas's maps lie from its answer. Cut off at the measured range, they would agree beyond it."""
        link = self.atlas[0].surface.link
        if self.classes is not None:
            return np.std(list(map(link, self.opinions(inputs))), axis=0)
        heights = self.heights(inputs)
        return np.sqrt(((heights - link(heights.mean(axis=1, keepdims=True))[:, None]) ** 2).mean(axis=1))

    def interval(self, inputs: np.ndarray, level: float = 0.9, around: np.ndarray | None = None) -> np.ndarray:
        """Rows × 2: where a new measurement falls with probability `level`, around the map's values or these."""
        if self.classes is not None:
            raise InputError("Classes have probabilities, not intervals.")
        half_width = self.front[self.pick].calibration.half_width(level, self.spread(inputs), self.usual_spread)
        bounds = (self.predict(inputs) if around is None else around)[:, None] + np.outer(half_width, (-1, 1))
        return bounds.clip(0) if self.target.min() >= 0 else bounds  # no negative hardness or elongation

    def outside(self, inputs: np.ndarray) -> np.ndarray:
        """Whether a row leaves the training range of an input that the map uses, or a formula is undefined on it."""
        inputs, used = self._filled(inputs), self.used
        slack = 1e-9 * (self.high - self.low)[used]
        beyond = (inputs[:, used] < self.low[used] - slack) | (inputs[:, used] > self.high[used] + slack)
        return beyond.any(axis=1) | self.undefined(inputs)

    def undefined(self, inputs: np.ndarray) -> np.ndarray:
        inputs, (first, second) = self._filled(inputs), self.formulas
        return ~(np.isfinite(first.evaluate(inputs)) & np.isfinite(second.evaluate(inputs)))

    def supported(self, axes: np.ndarray) -> np.ndarray:
        return self.support.contains(axes)

    def _filled(self, inputs: np.ndarray) -> np.ndarray:
        unknown = np.isnan(inputs)
        return np.where(unknown, self.fill, inputs) if unknown.any() else inputs
