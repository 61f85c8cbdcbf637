"""Pictures of proposals: on the map, on a Pareto front, and element by element."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke

from isopleth.design.brief import Brief
from isopleth.design.forecast import Forecast
from isopleth.design.goals import Goal
from isopleth.design.outcome import alloy_names
from isopleth.design.proposing import Proposals
from isopleth.design.window import window_sample
from isopleth.models import TargetModel
from isopleth.reports import style
from isopleth.reports.map_figure import draw_map
from isopleth.reports.pictures import MOST_VECTOR_POINTS, Named
from isopleth.reports.terrain import grid

MOST_MARKED = 200
_MOST_NUMBERED = 12
_MOST_PANELS = 3
_RED = "#c4122f"
_HALO = [withStroke(linewidth=2.6, foreground="white")]


def candidates_on_map(proposals: Proposals, target: str, figure: Figure) -> list[Named]:
    brief, part = proposals.brief, proposals.brief.parts[target]
    figure.set_size_inches(7, 6.5)
    axes = figure.add_subplot()
    samples = draw_map(axes, part, arrow=False)
    corners = np.array([axes.get_xlim(), axes.get_ylim()]).T
    axes.set_autoscale_on(False)

    def places(points: np.ndarray) -> np.ndarray:
        return Forecast.of(brief, points).axes[target].clip(*corners)

    legend = _outline_window(axes, part, [goal for goal in brief.limits if goal.target == target], corners)
    if len(proposals.front):
        dots = _dots(axes, places(proposals.front), s=7, color="white", edgecolors=_RED, lw=0.5, zorder=5.5)
        legend[dots] = "Pareto front"
    if proposals.path is not None:
        generations = places(np.concatenate(proposals.path)).reshape(len(proposals.path), -1, 2)
        path = np.median(generations, axis=1)
        legend[_dots(axes, generations[0], s=9, marker="+", color=style.INK, lw=0.6, zorder=5.5)] = "first generation"
        legend[axes.plot(*path.T, ".-", color=style.INK, lw=1, ms=4, path_effects=_HALO, zorder=6)[0]] = (
            "its median's path"
        )
        axes.plot(*path[0], "s", color=style.INK, mec="white", ms=6, zorder=6)
    marked = _mark_candidates(axes, proposals, places(proposals.points[:MOST_MARKED]), legend)
    figure.legend(legend, legend.values(), loc="outside lower center", ncols=4)
    return [samples, marked]


def pareto_front(proposals: Proposals, figure: Figure) -> list[Named]:
    brief, named = proposals.brief, []
    pairs = list(combinations(brief.aims, 2))[:_MOST_PANELS]
    figure.set_size_inches(6.4 if len(pairs) == 1 else 11, 4.8 if len(pairs) == 1 else 4)
    front, chosen = Forecast.of(brief, proposals.front), Forecast.of(brief, proposals.points[:MOST_MARKED])
    for axes, pair in zip(figure.subplots(1, len(pairs), squeeze=False)[0], pairs, strict=True):
        measured, labels = _measured_in_both(brief, *pair)
        legend = {_dots(axes, measured, s=12, color=style.GREY, alpha=0.6, lw=0): "measured"} if labels else {}
        predicted = np.column_stack([front.value(goal) for goal in pair])
        legend[_dots(axes, predicted, s=12, color=style.BLUE, lw=0, zorder=3)] = "Pareto front, as predicted"
        marked = _mark_candidates(axes, proposals, np.column_stack([chosen.value(goal) for goal in pair]), legend)
        axes.set(xlabel=_quantity(brief, pair[0]), ylabel=_quantity(brief, pair[1]))
        named += [Named(axes, measured, labels), marked]
    figure.legend(legend, legend.values(), loc="outside upper center", ncols=3)
    return named


def window_ranges(proposals: Proposals, figure: Figure) -> None:
    """A row for each element and each setting that varies, on a scale of its own."""
    grid_, inside, chosen = proposals.brief.grid, window_sample(proposals), proposals.points[:MOST_MARKED]
    lattice = grid_.lattice
    names = [*grid_.settings, *(f"{element} ({grid_.basis}.%)" for element in grid_.elements)]
    shown = [axis for axis in range(len(names)) if np.ptp(grid_.root[0, :, axis])] or [0]
    shown.sort(key=lambda axis: axis < lattice.first)
    figure.set_size_inches(6.6, 0.6 + 0.48 * len(shown))
    for axes, axis in zip(figure.subplots(len(shown), squeeze=False)[:, 0], shown, strict=True):
        allowed, window, marks = (_along(axes, proposals, axis, each) for each in (grid_.root[0], inside, chosen))
        axes.plot(allowed, [0, 0], color=style.GREY, lw=1)
        axes.plot(np.quantile(window, [0, 1]), [0, 0], color="#b9d9ee", lw=9, solid_capstyle="butt")
        axes.plot(np.quantile(window, [0.1, 0.9]), [0, 0], color=style.BLUE, lw=9, solid_capstyle="butt")
        axes.plot(marks, 0 * marks, "*", color=_RED, mec="white", mew=0.5, ms=10)
        axes.set(yticks=[0], yticklabels=[style.shortened(names[axis], 24)], ylim=(-1, 1))
        axes.tick_params(length=0, pad=2)
        axes.spines[:].set_visible(False)
    legend = {
        Line2D([], [], color=style.GREY, lw=1): "allowed",
        Patch(color="#b9d9ee"): "in the window",
        Patch(color=style.BLUE): "its middle 80 %",
        Line2D([], [], ls="", marker="*", color=_RED, mec="white", mew=0.5, ms=10): "candidate",
    }
    figure.legend(legend, legend.values(), loc="outside upper right", ncols=4)


def _along(axes: Axes, proposals: Proposals, axis: int, points: np.ndarray) -> np.ndarray:
    grid_ = proposals.brief.grid
    if axis >= grid_.lattice.first:
        return grid_.percent(points)[:, axis - grid_.lattice.first]
    values = list(grid_.settings.values())[axis]
    if values.dtype != object:
        return values[points[:, axis]]
    axes.set_xticks(range(len(values)), [style.shortened(value, 60 // len(values) + 2) for value in values])
    return points[:, axis]


def _outline_window(axes: Axes, part: TargetModel, limits: Sequence[Goal], corners: np.ndarray) -> dict:
    if not limits:
        return {}
    x, y = np.linspace(corners[0], corners[1], 260).T
    predicted = part.fit.map.surface.predict(grid(x, y))
    margin = reduce(np.minimum, [goal.margin(goal.of(predicted)) for goal in limits]).reshape(len(y), len(x))
    if margin.max() <= 0:
        return {}
    hatched = axes.contourf(x, y, margin, [0, margin.max() + 1], colors="none", hatches=["///"], zorder=3.2)
    hatched.set(edgecolor=(1, 1, 1, 0.0), hatchcolor=(0.77, 0.07, 0.18, 0.55), hatch_linewidth=0.5)
    if margin.min() < 0:
        axes.contour(x, y, margin, [0], colors=_RED, linewidths=1.2, zorder=3.3)
    label = style.shortened(", ".join(goal.text for goal in limits), 36)
    return {Patch(facecolor="none", edgecolor=_RED, hatch="////", hatch_linewidth=0.5): label}


def _mark_candidates(axes: Axes, proposals: Proposals, places: np.ndarray, legend: dict) -> Named:
    """They are numbered as in the table, where there is room."""
    look: dict[str, Any] = {"marker": "*", "s": 170} if proposals.solved else {"marker": "X", "s": 80}
    stars = axes.scatter(*places.T, color=_RED, edgecolors="white", lw=0.8, zorder=7, clip_on=False, **look)
    legend[stars] = "candidate" if proposals.solved else "nearest miss"
    extent, spots = np.ptp([axes.get_xlim(), axes.get_ylim()], axis=1), {}  # type: ignore[var-annotated]
    for number, place in enumerate(places[:_MOST_NUMBERED], 1):
        first = next((spot for spot in spots if (abs(place - spot) < 0.05 * extent).all()), tuple(place))
        spots.setdefault(first, []).append(number)
    for spot, numbers in spots.items():
        run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
        text = f"{numbers[0]}–{numbers[-1]}" if run else ", ".join(map(str, numbers))
        axes.annotate(text, spot, (7, 6), textcoords="offset points", size=8.5, path_effects=_HALO, zorder=8)
    names = alloy_names(proposals.brief, proposals.points[: len(places)])
    return Named(axes, places, [f"{number}. {name}" for number, name in enumerate(names, 1)])


def _dots(axes: Axes, points: np.ndarray, **look: Any) -> Any:
    return axes.scatter(*points.T, rasterized=len(points) > MOST_VECTOR_POINTS, **look)


def _measured_in_both(brief: Brief, *goals: Goal) -> tuple[np.ndarray, list[str]]:
    """The rows that two targets share: of one name, under the same settings."""
    parts = [brief.parts[goal.target] for goal in goals]
    cells = [part.rows.samples.values for part in parts]
    shared = [header for header in cells[0] if header in cells[1]]
    first, second = (
        dict(
            zip(
                zip(part.rows.labels, *(map(str, own[name]) for name in shared), strict=True),
                goal.measured(part),
                strict=True,
            )
        )
        for part, goal, own in zip(parts, goals, cells, strict=True)
    )
    keys = [key for key in first if key in second]
    return np.array([(first[key], second[key]) for key in keys]).reshape(-1, 2), [key[0] for key in keys]


def _quantity(brief: Brief, goal: Goal) -> str:
    part = brief.parts[goal.target]
    return (
        part.title if goal.label is None else f"Probability that {part.name} is {(part.fit.classes or ())[goal.label]}"
    )
