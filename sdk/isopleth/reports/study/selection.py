"""Which inputs matter, by correlation and by a random forest."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from isopleth.reports import style, wording
from isopleth.reports.page import Plot, Section, Table
from isopleth.validation.comparison import Importance
from isopleth.validation.stages import Failure
from isopleth.validation.study import Study

_TITLE = "Which inputs matter"
_MEASURES = ("Pearson's r", "Spearman's ρ", "Forest: impurity", "Forest: permutation")
_MOST_BARS, _MOST_NAMED = 15, 5
_NOTABLE = 0.25  # of the first input's strength


def section(study: Study, stem: str) -> Section:
    found = study.importance
    if isinstance(found, Failure):
        return Section(_TITLE, [f"Selection {found.status}: {found.reason}"])
    text = (
        f"Each fold ranked the inputs on its training rows, and kept {found.keep} for “SVM on the selected inputs”. "
        "Correlation misses an input that acts only together with another, and a forest splits the credit among "
        "inputs that move together. `fit --select K` selects in the same way."
    )
    rows = [(found.names[index], *found.measures[index], int(found.times_kept[index])) for index in found.order]
    header = ["Input", *_MEASURES, "Folds that kept it"]
    table = Table(f"tables/{stem}-importance", "Every input, best first", header, rows, code=[0], folded=True)
    plot = Plot(f"figures/{stem}-importance", partial(_importance_figure, found), "Means over the folds.")
    return Section(_TITLE, [text, plot, table])


def conclusion(study: Study) -> str:
    found = study.importance
    if isinstance(found, Failure):
        return ""
    strengths = np.abs(found.measures).mean(axis=1)
    first = [found.names[i] for i in found.order[:_MOST_NAMED] if strengths[i] >= _NOTABLE * strengths[found.order[0]]]
    return f"Correlations and a random forest rank {wording.listing(first)} first among the inputs."


def _importance_figure(found: Importance, figure: Figure) -> None:
    top = found.order[:_MOST_BARS]
    figure.set_size_inches(style.WIDE, 1 + 0.2 * len(top))
    panels = figure.subplots(1, len(_MEASURES), sharey=True)
    for axes, label, values in zip(panels, _MEASURES, found.measures[top].T, strict=True):
        axes.barh(
            range(len(top)), values, height=0.7, color=[style.BLUE if v >= 0 else style.VERMILION for v in values]
        )
        axes.axvline(0, color=style.INK, lw=0.6)
        axes.set(xlabel=label)
    panels[0].set_yticks(range(len(top)), [style.shortened(found.names[index], 24) for index in top])
    panels[0].set_ylim(len(top) - 0.4, -0.6)
