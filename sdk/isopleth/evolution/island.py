"""An island: one population, the best pair of each size that it has met, and its own random stream."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from isopleth.evolution.population import Population
from isopleth.plans import Record


class Island(NamedTuple):
    members: Population
    front: Population  # indexed by mentions
    stream: np.ndarray

    @classmethod
    def founded(cls, founders: Population, max_mentions: int, stream: np.ndarray) -> Island:
        return cls(founders, Population.empty(max_mentions + 1, founders.pairs.shape[1]), stream)

    def champion(self) -> Population:
        """The best pair met; a founder if none could be scored."""
        return (self.front if np.isfinite(self.front.costs).any() else self.members).best(1)

    def record(self) -> Record:
        return dict(zip(_FIELDS, [*self.members, *self.front, self.stream], strict=True))

    @classmethod
    def from_record(cls, record: Record) -> Island:
        """A copy, so the record is never changed."""
        arrays = [np.array(record[field]) for field in _FIELDS]
        return cls(Population(*arrays[:3]), Population(*arrays[3:6]), arrays[6])


_FIELDS: Sequence[str] = (*Population._fields, *(f"front_{field}" for field in Population._fields), "stream")
