"""The map beside those that the usual reductions to two dimensions give."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from isopleth.models import TargetModel
from isopleth.plans import Plan, spanning
from isopleth.reports import layers, style, wording
from isopleth.reports.map_figure import sample_names
from isopleth.reports.page import Plot, Section
from isopleth.reports.pictures import Named
from isopleth.reports.terrain import Terrain, grid, ticks
from isopleth.validation.examples import Examples, Split, some_rows
from isopleth.validation.learners import svm
from isopleth.validation.methods import LABELS
from isopleth.validation.reductions import REDUCTIONS, reduced
from isopleth.validation.stages import Failure, by_name, isolated, stage
from isopleth.validation.study import Study
from isopleth.validation.tuning import Tuning, predict_with

_MOST_POINTS, _CELLS = 1000, 60


class Sketch(NamedTuple):
    rows: np.ndarray  # which of the measured ones are drawn
    points: np.ndarray
    terrain: Terrain


type RivalMaps = dict[str, Sketch | Failure]


def rival_maps(rows: Examples, tuning: Tuning) -> Plan[RivalMaps]:
    """Fitted to all rows, as our own map is. They are for drawing, and give no score."""
    sketches = by_name({name: _sketch(name, rows, tuning) for name in REDUCTIONS}, len(REDUCTIONS))
    return stage(isolated(sketches), "Drawing other maps")


def section(study: Study, rivals: RivalMaps, stem: str) -> Section:
    fit, results = study.model.fit, study.methods.results
    drawn = {name: sketch for name, sketch in rivals.items() if isinstance(sketch, Sketch) and name in results}
    shown = next((sketch.rows for sketch in drawn.values()), some_rows(len(fit.target), _MOST_POINTS, 0))
    ours = Sketch(shown, fit.axes[shown], Terrain.around(fit.axes, fit.map.surface.predict))
    metric = wording.METRICS[study.held_out.metric]
    panels = {
        f"{LABELS[name]}: {metric} {wording.signed(results[name].headline.value)}": sketch
        for name, sketch in ({"map": ours} | drawn).items()
    }
    caption = "Each way to two dimensions with its surface, drawn from all rows. The scores above them are held out."
    plot = Plot(f"figures/{stem}-other-maps", partial(_panels_figure, study.model, panels), caption)
    return Section("Other ways to two dimensions", [conclusion(study), plot])


def conclusion(study: Study) -> str:
    results = study.methods.results
    rivals = {name: results[name] for name in REDUCTIONS if name in results}
    if not rivals:
        return ""
    beaten = sum(result.standing(results["map"]) == "behind" for result in rivals.values())
    best = max(rivals, key=lambda name: rivals[name].headline.value)
    return (
        f"The map is clearly better than {beaten or 'none'} of {len(rivals)} other ways to two dimensions; the best "
        f"of those, {wording.in_prose(best)}, reaches {wording.signed(rivals[best].headline.value)}."
    )


def _sketch(name: str, rows: Examples, tuning: Tuning) -> Plan[Sketch]:
    shown = some_rows(len(rows), _MOST_POINTS, tuning.seed)
    flat = yield from spanning(reduced(name, Split(rows, rows.inputs[shown]), tuning.seed), 0, 0.3)
    x, y = ticks(flat.test, _CELLS)
    heights = yield from spanning(predict_with(svm, Split(flat.train, grid(x, y)), tuning), 0.3, 1)
    return Sketch(shown, flat.test, Terrain.of(x, y, heights))


def _panels_figure(model: TargetModel, panels: Mapping[str, Sketch], figure: Figure) -> Sequence[Named]:
    figure.set_size_inches(style.WIDE, 5.6)
    measured, classes, names, named = model.fit.target, model.fit.classes, sample_names(model), []
    for place, (title, (rows, points, terrain)) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(2, 3, place, title=title, xticks=[], yticks=[])
        if classes:
            layers.draw_classes(axes, terrain)
            members = layers.draw_members(axes, points, measured[rows], classes, size=0.45)
        else:
            filled = layers.draw_values(axes, terrain, measured)
            layers.draw_samples(axes, points, measured[rows], filled.norm, size=0.4)
        layers.frame(axes, terrain)
        named.append(Named(axes, points, [names[row] for row in rows]))
    if classes:
        labels = [style.shortened(name, 22) for name in classes]
        figure.legend(members, labels, loc="outside lower center", ncols=6, markerscale=1.6)
    else:
        figure.colorbar(filled, ax=figure.axes, label=style.shortened(model.title, 60), pad=0.015, aspect=36)
    return named
