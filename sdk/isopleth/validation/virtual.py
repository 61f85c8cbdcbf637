"""Virtual samples, which fill the gaps between the measured ones. They serve explanation, and never a score."""

import numpy as np

from isopleth.alloys import Compositions
from isopleth.tables import Samples
from isopleth.validation.swarm import spread_evenly


def virtual_samples(real: Samples, count: int, seed: int) -> Samples:
    """Each takes its alloy system, categories and text from a real row, and its amounts and settings from the swarm.

    Contents that varied freely over all elements would give alloys of twenty, which nobody melts.
    """
    rng = np.random.default_rng(seed)
    base = real.take(rng.integers(len(real), size=count))
    varied = [header for header, cells in real.values.items() if cells.dtype != object and _levels(cells) > 2]
    elements = 0 if real.compositions is None else len(real.compositions.elements)
    points = spread_evenly(count, len(varied) + elements, rng)
    values = {header: _between(real.values[header], own) for header, own in zip(varied, points.T, strict=False)}
    if real.compositions is None or base.compositions is None:
        return Samples(count, None, {**base.values, **values})
    return Samples(
        count, _alloys(real.compositions, base.compositions, points[:, len(varied) :]), {**base.values, **values}
    )


def _alloys(real: Compositions, systems: Compositions, points: np.ndarray) -> Compositions:
    held = np.ma.masked_equal(real.at, 0)
    low, high = held.min(axis=0).filled(0), held.max(axis=0).filled(0)
    return Compositions.of(real.elements, np.where(systems.at > 0, low + points * (high - low), 0), "at")


def _between(cells: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return np.nanmin(cells) + shares * (np.nanmax(cells) - np.nanmin(cells))


def _levels(cells: np.ndarray) -> int:
    return len(np.unique(cells[~np.isnan(cells)]))
