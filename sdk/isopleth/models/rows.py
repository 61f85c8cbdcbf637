"""The rows that a target was fitted to. They stay in the model for its map and for proposing new alloys."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from isopleth.alloys import Compositions
from isopleth.stored import FloatArray, Stored
from isopleth.tables import Samples


class TrainingRows(Stored):
    labels: tuple[str, ...]  # the alloy's name, or "row 12"
    elements: tuple[str, ...]
    fractions: FloatArray  # atomic, a column for each element
    numbers: dict[str, FloatArray]  # by the column's header
    words: dict[str, tuple[str, ...]]  # categories and processing text

    @classmethod
    def of(cls, samples: Samples, labels: Sequence[str]) -> Self:
        alloys = samples.compositions
        return cls(
            labels=tuple(labels),
            elements=() if alloys is None else alloys.elements,
            fractions=np.empty((len(samples), 0)) if alloys is None else alloys.at,
            numbers={header: cells for header, cells in samples.values.items() if cells.dtype != object},
            words={header: tuple(cells) for header, cells in samples.values.items() if cells.dtype == object},
        )

    @property
    def samples(self) -> Samples:
        alloys = Compositions(self.elements, self.fractions) if self.elements else None
        words = {header: np.array(cells, dtype=object) for header, cells in self.words.items()}
        return Samples(len(self.labels), alloys, self.numbers | words)
