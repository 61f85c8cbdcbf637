"""The layers of any map: a surface of values or of classes, and the samples on it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import Normalize, to_rgb
from matplotlib.contour import ContourSet
from matplotlib.ticker import MaxNLocator

from isopleth.reports import style
from isopleth.reports.pictures import MOST_VECTOR_POINTS
from isopleth.reports.terrain import Terrain


def draw_values(axes: Axes, terrain: Terrain, measured: np.ndarray, *, labelled: bool = True) -> ContourSet:
    levels = MaxNLocator(12).tick_values(measured.min(), measured.max())
    inside = 1e-6 * (levels[1] - levels[0])
    heights = terrain.heights.clip(levels[0] + inside, levels[-1] - inside)
    filled = axes.contourf(terrain.x, terrain.y, heights, levels, cmap="viridis")
    lines = axes.contour(terrain.x, terrain.y, heights, levels, colors="white", linewidths=0.5, linestyles="solid")
    if labelled:
        axes.clabel(lines, levels[::2], fmt="%g", fontsize=7)
    return filled


def draw_two_classes(axes: Axes, terrain: Terrain) -> ContourSet:
    chance = terrain.heights[..., 1].clip(1e-6, 1 - 1e-6)
    filled = axes.contourf(terrain.x, terrain.y, chance, np.linspace(0, 1, 11), cmap=style.TWO_CLASSES)
    axes.contour(terrain.x, terrain.y, chance, [0.5], colors=style.INK, linewidths=1.2)
    return filled


def draw_classes(axes: Axes, terrain: Terrain) -> None:
    """Each region in its class's colour, stronger where the class is surer."""
    chances = terrain.heights
    for code, (colour, _) in enumerate(style.marks(chances.shape[-1])):
        lead = chances[..., code] - np.delete(chances, code, axis=-1).max(axis=-1)
        if lead.max() > 0:
            tints = [1 - share * (1 - np.array(to_rgb(colour))) for share in (0.1, 0.2, 0.32, 0.45)]
            axes.contourf(terrain.x, terrain.y, lead, [0, 0.25, 0.5, 0.75, 1.001], colors=tints)
            axes.contour(terrain.x, terrain.y, lead, [0], colors=style.INK, linewidths=0.8, zorder=2)


def draw_samples(axes: Axes, points: np.ndarray, measured: np.ndarray, norm: Normalize, size: float = 1) -> None:
    """On the surface's own scale, so that a sample that the map misjudges stands out."""
    _scatter(axes, points, len(points), size, c=measured, cmap="viridis", norm=norm, edgecolors=style.INK)


def draw_members(
    axes: Axes, points: np.ndarray, codes: np.ndarray, classes: Sequence[str], size: float = 1
) -> list[PathCollection]:
    return [
        _scatter(axes, points[codes == code], len(points), size, color=colour, marker=marker, edgecolors="white")
        for code, (colour, marker) in enumerate(style.marks(len(classes)))
    ]


def frame(axes: Axes, terrain: Terrain) -> None:
    axes.set(xlim=terrain.x[[0, -1]], ylim=terrain.y[[0, -1]])
    axes.spines[:].set_visible(True)


def _scatter(axes: Axes, points: np.ndarray, total: int, size: float, **look: object) -> PathCollection:
    area = size * np.clip(520 / np.sqrt(total), 3, 42)
    rasterized = total > MOST_VECTOR_POINTS
    options: dict = {"s": area, "linewidths": np.sqrt(area) / 10, "zorder": 4, "rasterized": rasterized, **look}
    return axes.scatter(*points.T, **options)
