"""How proposals lie to the alloys that were measured."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from isopleth.design.brief import Brief
from isopleth.design.forecast import Forecast
from isopleth.models import TargetModel
from isopleth.tables import Samples
from isopleth.tables.headers import folded

SAME_CONTENT = 0.05  # percent, or less than half a step where steps are finer


class Nearest(NamedTuple):
    rows: np.ndarray  # among the training rows
    swapped: np.ndarray | None  # the at.% of atoms that would have to be exchanged


def recipes(part: TargetModel, samples: Samples) -> tuple[np.ndarray, np.ndarray]:
    """Contents and settings of the measured rows and of these, each scaled by its range over both."""
    both = Samples.joined([part.rows.samples, samples])
    own = [place for place, one in enumerate(part.rules.inputs) if not one.descriptor]
    settings = part.rules.matrix(both, [part.rules.names[place] for place in own])[:, own]
    columns = np.where(np.isnan(settings), part.fit.fill[own], settings)
    if both.compositions is not None:
        columns = np.hstack([both.compositions.at, columns])
    spans = np.ptp(columns, axis=0)
    measured, others = np.split(columns / np.where(spans > 1e-12, spans, 1), [len(part.fit.target)])
    return measured, others


def nearest(part: TargetModel, samples: Samples) -> Nearest:
    """By composition, and among equals by the settings."""
    measured, others = recipes(part, samples)
    if samples.compositions is None or (known := part.rows.samples.compositions) is None:
        return Nearest(KDTree(measured).query(others, p=1)[1], None)
    elements = sorted({*known.elements, *samples.compositions.elements})
    old, new = (each.over(elements).percent("at") for each in (known, samples.compositions))
    rows = KDTree(np.hstack([old, 1e-3 * measured])).query(np.hstack([new, 1e-3 * others]), p=1)[1]
    return Nearest(rows, abs(new - old[rows]).sum(axis=1) / 2)


def already_measured(forecast: Forecast) -> np.ndarray:
    """The same composition, under every setting that the user gave."""
    known = np.zeros(len(forecast), bool)
    for name in forecast.brief.deciding:
        part = forecast.brief.parts[name]
        old, new = _identities(forecast.brief, part.rows.samples, forecast.samples[name])
        known |= KDTree(old).query(new, p=np.inf, distance_upper_bound=1)[0] < 1
    return known


def _identities(brief: Brief, measured: Samples, proposed: Samples) -> list[np.ndarray]:
    """Rows that differ by less than 1 in every column are the same experiment."""
    both, grid = Samples.joined([measured, proposed]), brief.grid
    columns: list[np.ndarray] = [np.zeros(len(both))]
    strides = grid.lattice.stride[np.ptp(grid.lattice.root, axis=0) > 0][grid.lattice.first : -1]
    tolerance = min([SAME_CONTENT, *(strides * 50 / max(grid.lattice.total, 1))])
    if both.compositions is not None:
        columns += list(both.compositions.percent(grid.basis).T / tolerance)
    for header, cells in both.values.items():
        own = proposed.values[header]
        if (
            header in brief.assumed
            or header in brief.feeds
            or np.all(own == "" if own.dtype == object else np.isnan(own))
        ):
            continue
        if cells.dtype == object:
            columns.append(2.0 * np.unique([folded(cell) for cell in cells], return_inverse=True)[1])
        else:
            columns.append(np.nan_to_num(cells * 1e6, nan=-1e18))
    return np.split(np.column_stack(columns), [len(measured)])
