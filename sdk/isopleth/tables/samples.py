"""Rows as they were understood, ready to be turned into inputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from isopleth.alloys import Compositions


@dataclass(frozen=True, eq=False)
class Samples:
    count: int
    compositions: Compositions | None
    values: Mapping[str, np.ndarray]  # by header: floats with NaN for unknown, or strings with "" for it
    notes: tuple[str, ...] = ()

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        compositions = [part.compositions for part in parts if part.compositions is not None]
        values = {header: np.concatenate([part.values[header] for part in parts]) for header in parts[0].values}
        notes = tuple(note for part in parts for note in part.notes)
        return cls(sum(map(len, parts)), Compositions.joined(compositions) if compositions else None, values, notes)

    def __len__(self) -> int:
        return self.count

    def take(self, rows: np.ndarray | slice) -> Self:
        compositions = None if self.compositions is None else self.compositions.take(rows)
        values = {header: column[rows] for header, column in self.values.items()}
        return type(self)(len(np.arange(self.count)[rows]), compositions, values, self.notes)
