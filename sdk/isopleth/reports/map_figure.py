"""The map itself."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from scipy.ndimage import gaussian_filter

from isopleth.models import TargetModel
from isopleth.reports import layers, style
from isopleth.reports.pictures import Named
from isopleth.reports.terrain import Terrain, grid
from isopleth.reports.typeset import PowersOfTen, label_axes

_RED = "#c4122f"
_LEGEND_LETTERS = 88  # to a line
_SHORTEST_ARROW = 8  # strides


def map_figure(model: TargetModel, figure: Figure) -> list[Named]:
    figure.set_size_inches(7, 6.2)
    return [draw_map(figure.add_subplot(), model)]


def draw_map(axes: Axes, model: TargetModel, *, arrow: bool = True) -> Named:
    """The surface, the samples, the colour bar and the legend. Further marks belong above `zorder` 5."""
    fit = model.fit
    terrain = Terrain.around(fit.axes, fit.map.surface.predict)
    points = fit.axes.clip(*terrain.corners)
    sampled = gaussian_filter(fit.supported(grid(terrain.x, terrain.y)).reshape(len(terrain.y), -1).astype(float), 3)
    way = _way_up(model, terrain, sampled) if arrow and len(fit.classes or ()) <= 2 else np.empty((0, 2))
    if fit.classes:
        legend = _draw_classes(axes, model, terrain, points)
    else:
        filled = layers.draw_values(axes, terrain, fit.target)
        layers.label_contours(axes, terrain, filled, sampled > 0.8, np.vstack([points, way]))
        legend = _draw_measurements(axes, model, filled, points)
    legend |= _veil(axes, terrain, sampled) | _mark_off_scale(axes, points[(points != fit.axes).any(axis=1)])
    legend |= _point_the_way(axes, model, way)
    layers.frame(axes, terrain)
    _annotate(axes, model, legend)
    return Named(axes, points, sample_names(model))


def sample_names(model: TargetModel) -> list[str]:
    classes = model.fit.classes
    values = [classes[int(value)] if classes else f"{value:.4g} {model.unit}".strip() for value in model.fit.target]
    return [f"{label}: {value}" for label, value in zip(model.rows.labels, values, strict=True)]


def _draw_measurements(axes: Axes, model: TargetModel, filled: ContourSet, points: np.ndarray) -> dict:
    layers.draw_samples(axes, points, model.fit.target, filled.norm)
    axes.figure.colorbar(filled, ax=axes, label=style.shortened(model.title, 60), pad=0.02, aspect=28)
    return {Line2D([], [], ls="", marker="o", mfc="#21918c", mec="white", ms=7): "measured value"}


def _draw_classes(axes: Axes, model: TargetModel, terrain: Terrain, points: np.ndarray) -> dict:
    classes = model.fit.classes or ()
    if len(classes) == 2:
        label = f"Probability that {style.shortened(model.name)} is {style.shortened(classes[1])}"
        axes.figure.colorbar(layers.draw_two_classes(axes, terrain), ax=axes, label=label, pad=0.02, aspect=28)
    else:
        layers.draw_classes(axes, terrain)
    members = layers.draw_members(axes, points, model.fit.target, classes)
    return {marks: style.shortened(name, 22) for marks, name in zip(members, classes, strict=True)}


def _veil(axes: Axes, terrain: Terrain, sampled: np.ndarray) -> dict:
    """Far from every sample the surface is a guess, and should not look like a finding."""
    if sampled.min() >= 0.5:
        return {}
    axes.contourf(terrain.x, terrain.y, sampled, [-1, 0.5], colors="white", alpha=0.74, zorder=3.5)
    axes.contour(terrain.x, terrain.y, sampled, [0.5], colors=style.GREY, linewidths=0.6, linestyles="--", zorder=3.6)
    return {Patch(facecolor="#eef0f2", edgecolor=style.GREY, ls="--", lw=0.6): "no samples near"}


def _mark_off_scale(axes: Axes, points: np.ndarray) -> dict:
    if not len(points):
        return {}
    x, y = points.T
    rings = axes.scatter(x, y, s=70, facecolors="none", edgecolors=style.INK, lw=0.7, clip_on=False, zorder=5)
    return {rings: f"{len(points)} off the scale"}


def _way_up(model: TargetModel, terrain: Terrain, sampled: np.ndarray) -> np.ndarray:
    fit = model.fit
    heights = terrain.heights[..., 1] if fit.classes else terrain.heights
    starts = fit.axes[:: 1 + len(fit.axes) // 400]
    return terrain.climb(-heights if model.lower_is_better else heights, starts, sampled > 0.5)


def _point_the_way(axes: Axes, model: TargetModel, path: np.ndarray) -> dict:
    if len(path) < _SHORTEST_ARROW:
        return {}
    outline = [withStroke(linewidth=4.2, foreground="white")]
    look: dict[str, Any] = {"color": _RED, "lw": 2, "mutation_scale": 17, "path_effects": outline, "zorder": 5}
    smooth = gaussian_filter(path, (2, 0), mode="nearest")
    axes.add_patch(FancyArrowPatch(path=_curve(smooth), arrowstyle="-|>", **look))
    classes, upward = model.fit.classes, not model.lower_is_better
    aim = classes[upward] if classes else f"{'higher' if upward else 'lower'} {model.name}"
    return {Line2D([], [], color=_RED, lw=2, marker=">", markevery=[1]): f"toward {style.shortened(aim, 26)}"}


def _curve(points: np.ndarray) -> Path:
    """The last piece is long, because an arrow's head follows it alone."""
    return Path(np.vstack([points[:-6], points[-1]]))


def _annotate(axes: Axes, model: TargetModel, legend: dict) -> None:
    label_axes(axes, model.fit.formulas)
    axes.xaxis.set_major_formatter(PowersOfTen(useOffset=False))
    axes.yaxis.set_major_formatter(PowersOfTen(useOffset=False))
    spacing = {"handletextpad": 0.4, "columnspacing": 1.2, "borderaxespad": 0.2, "handlelength": 1.5}
    columns = _LEGEND_LETTERS // (6 + sum(map(len, legend.values())) // len(legend))
    axes.legend(legend, legend.values(), loc="lower right", bbox_to_anchor=(1, 1), ncols=columns, **spacing)
