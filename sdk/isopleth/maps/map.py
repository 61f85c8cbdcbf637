"""A map: two formulas, and a surface over them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pydantic import Field

from isopleth.formulas import Formula
from isopleth.maps.surface import Surface
from isopleth.stored import Stored

type Pair = tuple[Formula, Formula]


class Ranges(NamedTuple):
    """Of each input, over the training rows."""

    low: np.ndarray
    high: np.ndarray
    median: np.ndarray


class Map(Stored):
    formulas: Pair
    surface: Surface = Field(discriminator="kind")

    def predict(self, inputs: np.ndarray, ranges: Ranges) -> np.ndarray:
        return self.surface.predict(locate(self.formulas, inputs, ranges))


def locate(formulas: Sequence[Formula], inputs: np.ndarray, ranges: Ranges) -> np.ndarray:
    """The formulas' values, rows × 2.

    Where one is undefined, its inputs are first brought into their training ranges, within which an evolved formula
    has no pole. A user's own formula may have one even there, and then takes its value at the medians.
    """
    return np.column_stack([_values(formula, inputs, ranges) for formula in formulas])


def _values(formula: Formula, inputs: np.ndarray, ranges: Ranges) -> np.ndarray:
    values = formula.evaluate(inputs)
    undefined = ~np.isfinite(values)
    if undefined.any():
        inside = formula.evaluate(inputs[undefined].clip(ranges.low, ranges.high))
        typical = np.nan_to_num(formula.evaluate(ranges.median[None]), posinf=0, neginf=0)
        values[undefined] = np.where(np.isfinite(inside), inside, typical)
    return values
