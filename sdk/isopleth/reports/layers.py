"""The layers of any map: a surface of values or of classes, and the samples on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import Norm, to_rgb
from matplotlib.contour import ContourSet
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator
from scipy.spatial import KDTree

from isopleth.reports import style
from isopleth.reports.pictures import MOST_VECTOR_POINTS
from isopleth.reports.terrain import Terrain

_LABEL_ROOM = 0.026  # in widths of the map


def draw_values(axes: Axes, terrain: Terrain, measured: np.ndarray) -> ContourSet:
    """A few extreme samples do not stretch the colour scale; its ends then point beyond."""
    low, high = np.quantile(measured, [0.015, 0.985])
    levels = MaxNLocator(14, steps=[1, 2, 2.5, 5, 10]).tick_values(
        *((low, high) if high > low else (measured.min(), measured.max()))
    )
    beyond = measured.min() < levels[0], measured.max() > levels[-1]
    extend = ("neither", "min", "max", "both")[beyond[0] + 2 * beyond[1]]
    inside = 1e-6 * (levels[1] - levels[0])
    heights = terrain.heights.clip(levels[0] + inside, levels[-1] - inside)
    axes.contour(terrain.x, terrain.y, heights, levels, colors="white", linewidths=0.45, linestyles="solid", alpha=0.6)
    return axes.contourf(terrain.x, terrain.y, heights, levels, cmap="viridis", extend=extend)


def label_contours(axes: Axes, terrain: Terrain, filled: ContourSet, allowed: np.ndarray, taken: np.ndarray) -> None:
    """Each level once, at the place in the allowed cells that is farthest from what is drawn already."""
    low, high = terrain.corners
    lines = contour_generator(terrain.x, terrain.y, np.ma.masked_where(~allowed, terrain.heights))
    taken = (taken - low) / (high - low)
    for level in np.asarray(filled.levels)[1:-1]:
        places = (np.vstack([np.empty((0, 2)), *lines.lines(level)]) - low) / (high - low)
        places = places[(np.abs(places - 0.5) < 0.5 - _LABEL_ROOM).all(axis=1)]
        room = KDTree(taken).query(places)[0]
        if len(places) and room.max() > _LABEL_ROOM:
            place = places[room.argmax()]
            ink = "white" if np.less(filled.norm(level), 0.62) else style.INK
            halo = [withStroke(linewidth=2.5, foreground=filled.to_rgba(level))]
            look: dict[str, Any] = {"color": ink, "fontsize": 7.5, "path_effects": halo, "zorder": 3.8}
            axes.annotate(
                f"{level:.6g}".replace("-", "−"), low + place * (high - low), ha="center", va="center", **look
            )
            taken = np.vstack([taken, place + _LABEL_ROOM * np.array([[-1, 0], [0, 0], [1, 0]])])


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


def draw_samples(axes: Axes, points: np.ndarray, measured: np.ndarray, norm: Norm, size: float = 1) -> None:
    """On the surface's own scale, so that a sample that the map misjudges stands out."""
    _scatter(axes, points, len(points), size, c=measured, cmap="viridis", norm=norm, edgecolors="white")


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
    options: dict = {"s": area, "linewidths": np.sqrt(area) / 8, "zorder": 4, "rasterized": rasterized, **look}
    return axes.scatter(*points.T, **options)
