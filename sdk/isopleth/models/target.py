"""One target's part of a model."""

from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np
from pydantic import model_validator

from isopleth.errors import InputError
from isopleth.maps import Map, MapFit
from isopleth.models.held_out import HeldOut
from isopleth.models.rows import TrainingRows
from isopleth.stored import Stored
from isopleth.tables import Samples, TableRules

type Predictor = Literal["map", "atlas"]


class TargetModel(Stored):
    name: str
    unit: str
    lower_is_better: bool
    rules: TableRules
    fit: MapFit
    rows: TrainingRows  # in the order of fit.axes and fit.target
    selected: tuple[str, ...] | None  # the inputs that selection kept, where it ran
    front_held_out: tuple[HeldOut, ...]  # for each pair of the front; none without folds
    transferred: bool = False  # the formulas were found on another table

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.rules.names != self.fit.names or len(self.rows.labels) != len(self.fit.target):
            raise ValueError("its rules, rows and map do not belong together")
        if len(self.front_held_out) not in (0, len(self.fit.front)):
            raise ValueError("its scores and its pairs do not belong together")
        return self

    @property
    def held_out(self) -> HeldOut | None:
        return self.front_held_out[self.fit.pick] if self.front_held_out else None

    @property
    def title(self) -> str:
        return self.name if self.unit in self.name else f"{self.name} ({self.unit})"

    @property
    def map_inputs(self) -> list[str]:
        return _inputs_of([self.fit.map])

    @property
    def needed_inputs(self) -> list[str]:
        """Those of the map and of the atlas."""
        return _inputs_of([self.fit.map, *self.fit.atlas])

    @property
    def searched(self) -> bool:
        """Whether the formulas were evolved on these rows, and neither typed nor taken from another model."""
        return self.fit.search.evaluations > 0 and not self.transferred

    def choose(self, pair: int) -> Self:
        if not 1 <= pair <= len(self.fit.front):
            raise InputError(f"There is no pair {pair} for {self.name!r}: they run from 1 to {len(self.fit.front)}.")
        return self.model_copy(update={"fit": self.fit.choose(pair - 1)})

    def axes(self, inputs: np.ndarray) -> dict[str, np.ndarray]:
        return {f"{self.name} axis {number}": axis for number, axis in enumerate(self.fit.transform(inputs).T, 1)}

    def predictions(self, samples: Samples, using: Predictor) -> dict[str, Any]:
        """The columns that `Model.predict` gives for this target."""
        inputs = self.rules.matrix(samples, self.needed_inputs)
        main, atlas = self.fit.predict(inputs, using), self.fit.predict(inputs, "atlas")
        details = self._class_details(main, atlas) if self.fit.classes else self._value_details(inputs, main, atlas)
        named = {f"{self.name} {detail}": values for detail, values in details.items()}
        answer = self._labels(main) if self.fit.classes else main
        return {self.name: answer, **named, **self.axes(inputs), f"{self.name} flag": self._flags(samples, inputs)}

    def _value_details(self, inputs: np.ndarray, main: np.ndarray, atlas: np.ndarray) -> dict[str, np.ndarray]:
        low, high = self.fit.interval(inputs, around=main).T
        return {"low": low, "high": high, "atlas": atlas, "spread": self.fit.spread(inputs)}

    def _class_details(self, probabilities: np.ndarray, atlas: np.ndarray) -> dict[str, np.ndarray]:
        columns = {f"P({name})": column for name, column in zip(self.fit.classes or (), probabilities.T, strict=True)}
        return columns | {"atlas": self._labels(atlas)}

    def _labels(self, probabilities: np.ndarray) -> np.ndarray:
        return _as_given(self.fit.classes or ())[probabilities.argmax(axis=1)]

    def _flags(self, samples: Samples, inputs: np.ndarray) -> np.ndarray:
        """The gravest reason to distrust each row's prediction, or an empty text."""
        reasons = {
            "a formula is undefined": self.fit.undefined(inputs),
            "unseen element or category": self.rules.unseen(samples),
            "outside the training range": self.fit.outside(inputs),
            "unsampled part of the map": ~self.fit.supported(self.fit.transform(inputs)),
            "a missing input was filled in": np.isnan(inputs[:, self.fit.used]).any(axis=1),
        }
        return np.select(list(reasons.values()), list(reasons), "")


def _inputs_of(maps: Iterable[Map]) -> list[str]:
    return list(dict.fromkeys(name for each in maps for formula in each.formulas for name in formula.inputs))


def _as_given(classes: tuple[str, ...]) -> np.ndarray:
    """Classes are kept as text. Whole numbers and truth values go back as such, to compare with the user's column."""
    if set(classes) == {"False", "True"}:
        return np.array(classes) == "True"
    try:
        numbers = [int(name) for name in classes]
    except ValueError:
        return np.array(classes)
    return np.array(numbers if tuple(map(str, numbers)) == classes else classes)
