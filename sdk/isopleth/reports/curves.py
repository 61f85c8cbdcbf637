"""Held-out scores against the number of training rows, for a study and for a transfer."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from isopleth.reports import style
from isopleth.validation.curves import Curve
from isopleth.validation.methods import LABELS

_LOWEST_SHOWN = -0.5


def curve_figure(curve: Curve, metric: str, figure: Figure) -> None:
    figure.set_size_inches(5.4, 3.6)
    axes = figure.add_subplot(xscale="log", xlabel="Training rows", ylabel=f"Held-out {metric}")
    for method, (colour, marker) in zip(curve.methods, style.marks(len(curve.methods)), strict=True):
        scores = {rows: result.headline for rows, result in curve.of(method).items()}
        value, low, high = np.array([(score.value, score.low, score.high) for score in scores.values()]).T
        axes.fill_between(list(scores), low, high, color=colour, alpha=0.13, lw=0)
        axes.plot(list(scores), value, color=colour, marker=marker, ms=5, label=LABELS[method])
    axes.set_xticks(curve.sizes, [f"{size:,}" for size in curve.sizes])
    axes.xaxis.set_minor_locator(NullLocator())
    bottom, top = axes.get_ylim()
    axes.set_ylim(max(bottom, min(_LOWEST_SHOWN, top - 1)), top)
    axes.legend(loc="lower right")
