"""SHAP values: how far each input or element moves a prediction."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure

from isopleth.models import TargetModel
from isopleth.reports import style, wording
from isopleth.reports.page import Block, Plot, Section, Table
from isopleth.reports.pictures import Named
from isopleth.validation.explanation import Attribution, explained_class
from isopleth.validation.stages import Failure
from isopleth.validation.study import Study

_VIEWS = {
    "inputs": "The map, by input",
    "elements": "The map, by element and setting",
    "forest": "A random forest on all inputs, as a second opinion",
}
_SETS = {"real": "Measured rows", "virtual": "Virtual samples"}
_MOST_SHOWN, _MOST_NAMED = 12, 4
_NOTABLE = 0.1  # of the strongest effect


def section(study: Study, stem: str) -> Section:
    blocks: list[Block] = [
        "A point is one sample: how far that input moves its prediction from the usual one. This explains the "
        "model, and is no evidence of cause. Virtual samples fill the measured ranges evenly, so a ranking that "
        "holds on both sides does not rest on where the measurements happen to crowd."
    ]
    for view, found in study.explanations.items():
        if isinstance(found, Failure):
            blocks.append(f"{_VIEWS[view]}: {found.status}. {found.reason}")
        else:
            drawing = partial(_swarms_figure, found, _effect_label(study.model))
            blocks += [Plot(f"figures/{stem}-shap-{view}", drawing, f"{_VIEWS[view]}."), _strengths(found, view, stem)]
    return Section("What drives the predictions", blocks)


def conclusion(study: Study) -> str:
    leaders = {
        view: wording.listing(names)
        for view, found in study.explanations.items()
        if not isinstance(found, Failure) and (names := _leaders(found["real"]))
    }
    if "inputs" not in leaders or not study.held_out.skill:
        return ""
    by_element = f"; by element and setting, on {leaders['elements']}" if "elements" in leaders else ""
    return f"By SHAP values, the map's predictions rest most on {leaders['inputs']}{by_element}."


def _leaders(found: Attribution) -> list[str]:
    least = _NOTABLE * found.strengths.max()
    return [found.names[index] for index in found.order[:_MOST_NAMED] if found.strengths[index] > least]


def _effect_label(model: TargetModel) -> str:
    if model.fit.classes:
        return f"Effect on the probability of {style.shortened(model.fit.classes[explained_class(model)], 20)}"
    return f"Effect on {style.shortened(model.title)}"


def _strengths(found: Mapping[str, Attribution], view: str, stem: str) -> Table:
    real = found["real"]
    rows = [(real.names[index], *(each.strengths[index] for each in found.values())) for index in real.order]
    header = ["Name", *map(_SETS.__getitem__, found)]
    return Table(f"tables/{stem}-shap-{view}", "Mean |SHAP value|", header, rows, code=[0], folded=True)


def _swarms_figure(found: Mapping[str, Attribution], label: str, figure: Figure) -> Sequence[Named]:
    real = found["real"]
    top = real.order[:_MOST_SHOWN]
    figure.set_size_inches(style.WIDE, 1.2 + 0.27 * len(top))
    panels = figure.subplots(1, len(found), sharex=True, sharey=True)
    named = []
    for axes, (which, each) in zip(panels, found.items(), strict=True):
        axes.set(title=_SETS[which], xlabel=label)
        named.append(_draw_swarms(axes, each, top))
    panels[0].set_yticks(range(len(top)), [style.shortened(real.names[index], 24) for index in top])
    panels[0].set_ylim(len(top) - 0.4, -0.6)
    bar = figure.colorbar(ScalarMappable(cmap="viridis"), ax=panels, pad=0.015, aspect=8 + 2 * len(top))
    bar.set_ticks([0, 1], labels=["low", "high"])
    bar.set_label("Its value", labelpad=-14)
    return named


def _draw_swarms(axes: Axes, found: Attribution, top: np.ndarray) -> Named:
    effects = found.effects[:, top]
    lanes = np.arange(len(top)) + np.random.default_rng(0).uniform(-0.28, 0.28, effects.shape)
    ranks = pd.DataFrame(found.values[:, top]).rank(method="dense")
    shades = ((ranks - 1) / (ranks.max() - 1).clip(lower=1)).to_numpy().ravel()
    colours = colormaps["viridis"].with_extremes(bad=style.GREY)(shades)
    points = np.column_stack([effects.ravel(), lanes.ravel()])
    axes.axvline(0, color=style.GREY, lw=0.6, zorder=0)
    axes.scatter(points[:, 0], points[:, 1], c=colours, s=8, lw=0)
    return Named(axes, points, np.repeat(found.labels, len(top)).tolist())
