"""The figures that show how far a fit can be trusted."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from isopleth.models import TargetModel
from isopleth.reports import style
from isopleth.reports.map_figure import sample_names
from isopleth.reports.pictures import MOST_VECTOR_POINTS, Named
from isopleth.validation.metrics import confusion

MOST_BARS = 15
_MOST_NUMBERED_CLASSES = 12


def held_out_figure(model: TargetModel, predicted: np.ndarray, figure: Figure) -> list[Named]:
    figure.set_size_inches(4.3, 4.1)
    axes, measured = figure.add_subplot(), model.fit.target
    if model.fit.classes:
        _draw_confusion(axes, confusion(measured, predicted, len(model.fit.classes)), model.fit.classes)
        return []
    many = len(measured) > MOST_VECTOR_POINTS
    axes.scatter(measured, predicted, s=14, color=style.BLUE, alpha=0.55, lw=0, rasterized=many)
    limits = min(axes.get_xlim()[0], axes.get_ylim()[0]), max(axes.get_xlim()[1], axes.get_ylim()[1])
    axes.plot(limits, limits, color=style.INK, lw=0.8)
    title = style.shortened(model.title)
    axes.set(xlim=limits, ylim=limits, xlabel=f"Measured {title}", ylabel="Predicted while held out", aspect="equal")
    names = [f"{name}, predicted {value:.4g}" for name, value in zip(sample_names(model), predicted, strict=True)]
    return [Named(axes, np.column_stack([measured, predicted]), names)]


def front_figure(model: TargetModel, figure: Figure) -> list[Named]:
    axes, front = style.small_axes(figure), model.fit.front
    points = np.array([(choice.mentions, choice.score) for choice in front])
    axes.plot(*points.T, color=style.GREY, lw=1, ls="--", marker="o", ms=5, mfc="white", label="on the rows fitted")
    if scores := [held_out.scores["map"] for held_out in model.front_held_out]:
        value, low, high = np.array([(score.value, score.low, score.high) for score in scores]).T
        axes.fill_between(points[:, 0], low, high, color=style.BLUE, alpha=0.13, lw=0)
        axes.plot(points[:, 0], value, color=style.BLUE, lw=1.2, marker="o", ms=5, label="held out")
    axes.axvline(points[model.fit.pick, 0], color=style.VERMILION, lw=1, zorder=0, label="this model")
    for number, point in enumerate(points, 1):
        axes.annotate(str(number), point, xytext=(-5, 5), textcoords="offset points", ha="center", fontsize=8)
    axes.set(xlabel="Mentions of inputs in both formulas", ylabel="Accuracy" if model.fit.classes else "R²")
    axes.margins(0.08, 0.14)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    figure.legend(loc="outside upper right", ncols=3, columnspacing=1, handlelength=1.5)
    return [Named(axes, points, ["\n".join(map(str, choice.map.formulas)) for choice in front])]


def progress_figure(model: TargetModel, figure: Figure) -> None:
    axes = style.small_axes(figure)
    evaluations, best = np.array(model.fit.search.history).T
    axes.plot(evaluations / 1000, best, color=style.BLUE, marker="o", ms=3)
    axes.set(xlabel="Pairs of formulas scored (thousands)", ylabel="Best score in the search (not held out)")
    axes.set_xlim(left=0)


def counts_figure(model: TargetModel, figure: Figure) -> None:
    axes, counts = style.small_axes(figure), np.asarray(model.fit.search.input_counts)
    top = [index for index in np.argsort(-counts, kind="stable")[:MOST_BARS] if counts[index]]
    used = np.isin(top, model.fit.used)
    shares = 100 * counts[top] / counts.sum()
    for among, fill, edge, label in (
        (used, style.BLUE, "none", "in the formulas"),
        (~used, "white", style.GREY, "not in them"),
    ):
        if among.any():
            axes.barh(np.flatnonzero(among), shares[among], height=0.7, color=fill, edgecolor=edge, label=label)
    axes.set_yticks(range(len(top)), [style.shortened(model.fit.names[index], 24) for index in top])
    axes.set(xlabel="Share of all mentions in the search (%)", ylim=(len(top) - 0.4, -0.6))
    axes.legend(loc="lower right")


def _draw_confusion(axes: Axes, counts: np.ndarray, classes: tuple[str, ...]) -> None:
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    axes.pcolormesh(range(len(classes)), range(len(classes)), shares, cmap="Blues", vmin=0, vmax=1)
    if len(classes) <= _MOST_NUMBERED_CLASSES:
        for (row, column), count in np.ndenumerate(counts):
            colour = "white" if shares[row, column] > 0.55 else style.INK
            axes.text(column, row, str(count), ha="center", va="center", color=colour)
    names = [style.shortened(name, 16) for name in classes]
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(range(len(classes)), names, **(slant if sum(map(len, names)) > 30 else {}))
    axes.set_yticks(range(len(classes)), names)
    axes.set(xlabel="Predicted while held out", ylabel="Measured", aspect="equal", ylim=(len(classes) - 0.5, -0.5))
    axes.spines[:].set_visible(True)
