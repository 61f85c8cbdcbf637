"""The data: what was measured, of which elements, with what gaps and how much scatter."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from isopleth.models import TargetModel
from isopleth.reports import style, wording
from isopleth.reports.page import Block, Plot, Section, Table
from isopleth.tables.columns import counted
from isopleth.validation.study import Study

_MOST_ELEMENTS = 30


def section(study: Study, stem: str) -> Section:
    model = study.model
    size = f"{len(study.rows):,} rows in {study.held_out.groups:,} groups, with {len(study.rows.names):,} inputs."
    plots: list[Plot | Table] = [
        Plot(f"figures/{stem}-distribution", partial(_target_figure, model), "The measured values.")
    ]
    blocks: list[Block] = [f"{size} {_repeats(study)}", plots]
    if model.rows.elements:
        plots.append(Plot(f"figures/{stem}-components", partial(_components_figure, model), "Elements in each row."))
        caption = "Each element's content where it is present: quartiles and range. The number of rows stands above."
        blocks += [Plot(f"figures/{stem}-elements", partial(_elements_figure, model), caption), _elements(model, stem)]
    return Section("The data", [*blocks, _gaps(model, stem)])


def conclusion(study: Study) -> str:
    repeats, metric = study.repeats, wording.metric_in_prose(study.held_out.metric)
    if repeats is None or repeats.bound > 0.995:
        return ""
    return f"Rows with equal inputs disagree, so no method's {metric} on this table can pass {repeats.bound:.2f}."


def _repeats(study: Study) -> str:
    repeats, model = study.repeats, study.model
    if repeats is None:
        return "No two rows have equal inputs, so the table cannot show how much a repeated measurement scatters."
    scatter = (
        f"{repeats.scatter:.0%} of them differ from their set's commonest class"
        if model.fit.classes
        else f"within a set the standard deviation is {repeats.scatter:.3g} {model.unit}".strip()
    )
    return (
        f"{repeats.rows:,} rows fall into {counted(repeats.sets, 'set')} with equal inputs, and {scatter}. So no "
        f"method's {wording.metric_in_prose(study.held_out.metric)} can pass {repeats.bound:.3f}; and if all rows "
        f"scatter as these do, none can be expected to pass {max(0, repeats.expected):.2f}."
    )


def _gaps(model: TargetModel, stem: str) -> Block:
    counts = {header: int(np.isnan(cells).sum()) for header, cells in model.rows.numbers.items()}
    counts |= {header: cells.count("") for header, cells in model.rows.words.items()}
    rows = [(header, count, 100 * count / len(model.fit.target)) for header, count in counts.items() if count]
    if not rows:
        return "No input column has a gap."
    return Table(f"tables/{stem}-gaps", "Gaps", ["Column", "Blank rows", "Share (%)"], rows)


def _contents(model: TargetModel) -> dict[str, np.ndarray]:
    """The contents that are not zero, in the sheet's own basis, with the commonest element first."""
    alloys = model.rows.samples.compositions
    assert alloys is not None
    columns = zip(alloys.elements, alloys.percent(model.rules.layout.basis).T, strict=True)
    present = {element: contents[contents > 0] for element, contents in columns if contents.any()}
    return dict(sorted(present.items(), key=lambda pair: -len(pair[1])))


def _elements(model: TargetModel, stem: str) -> Table:
    rows = [(element, len(own), own.min(), np.median(own), own.max()) for element, own in _contents(model).items()]
    header = ["Element", "Rows", "Lowest", "Median", "Highest"]
    return Table(f"tables/{stem}-elements", f"Contents in {model.rules.layout.basis}.%", header, rows, folded=True)


def _target_figure(model: TargetModel, figure: Figure) -> None:
    axes, measured, classes = style.small_axes(figure), model.fit.target, model.fit.classes
    if classes:
        counts = np.bincount(measured.astype(int), minlength=len(classes))
        axes.barh(range(len(classes)), counts, color=style.BLUE, tick_label=[style.shortened(c, 20) for c in classes])
        axes.set(xlabel="Rows", ylim=(len(classes) - 0.4, -0.6))
    else:
        axes.hist(measured, bins="sturges", color=style.BLUE, edgecolor="white")
        axes.set(xlabel=style.shortened(model.title, 48), ylabel="Rows")


def _components_figure(model: TargetModel, figure: Figure) -> None:
    axes = style.small_axes(figure)
    axes.bar(*np.unique(np.count_nonzero(model.rows.fractions, axis=1), return_counts=True), color=style.BLUE)
    axes.set(xlabel="Number of elements", ylabel="Rows")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def _elements_figure(model: TargetModel, figure: Figure) -> None:
    figure.set_size_inches(style.WIDE, 3)
    axes, contents = figure.add_subplot(), dict(list(_contents(model).items())[:_MOST_ELEMENTS])
    look: dict[str, Any] = {"boxprops": {"facecolor": style.SKY, "lw": 0.7}, "medianprops": {"color": style.INK}}
    axes.boxplot(list(contents.values()), tick_labels=list(contents), whis=(0, 100), patch_artist=True, **look)
    for place, own in enumerate(contents.values(), 1):
        axes.text(place, 1.02, str(len(own)), transform=axes.get_xaxis_transform(), ha="center", fontsize=7)
    medians = [np.median(own) for own in contents.values()]
    axes.set(ylabel=f"{model.rules.layout.basis}.%", yscale="log" if max(medians) > 50 * min(medians) else "linear")
