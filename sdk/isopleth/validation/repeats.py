"""Rows with equal inputs. No method can tell them apart, so their scatter bounds every score."""

from dataclasses import dataclass

import numpy as np

from isopleth.tables.groups import equal_rows
from isopleth.validation.examples import Examples


@dataclass(frozen=True)
class Repeats:
    sets: int
    rows: int
    scatter: float  # the pooled standard deviation, or the share of rows that differ from their set's majority
    bound: float  # no method's R² or accuracy on this table can be higher
    expected: float  # the best score if the rows measured once scatter as these do


def find_repeats(rows: Examples) -> Repeats | None:
    codes = equal_rows(rows.inputs.T, len(rows))
    sizes = np.bincount(codes)
    sets, repeated = int(np.sum(sizes > 1)), int(sizes[sizes > 1].sum())
    if not sets:
        return None
    if rows.classes:
        votes = np.zeros((len(sizes), len(rows.classes)))
        np.add.at(votes, (codes, rows.target.astype(int)), 1)
        outvoted = len(rows) - votes.max(axis=1).sum()
        return Repeats(sets, repeated, outvoted / repeated, 1 - outvoted / len(rows), 1 - outvoted / repeated)
    within = np.sum((rows.target - (np.bincount(codes, rows.target) / sizes)[codes]) ** 2)
    variance, total = within / (repeated - sets), rows.target.var()
    return Repeats(sets, repeated, np.sqrt(variance), 1 - within / (len(rows) * total), 1 - variance / total)
