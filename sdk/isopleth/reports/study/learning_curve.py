"""Whether more samples would help."""

from functools import partial

from isopleth.reports import wording
from isopleth.reports.curves import curve_figure
from isopleth.reports.page import Plot, Section, Table
from isopleth.validation.methods import LABELS
from isopleth.validation.study import Study

_WORTHWHILE = 0.02  # of R² or accuracy, for a doubling


def section(study: Study, stem: str) -> Section:
    curve, metric = study.curve, wording.METRICS[study.held_out.metric]
    by_method = [curve.of(method) for method in curve.methods]
    rows = [(size, *(own[size].headline if size in own else None for own in by_method)) for size in curve.sizes]
    table = Table(f"tables/{stem}-curve", f"Held-out {metric}", ["Rows", *map(LABELS.__getitem__, curve.methods)], rows)
    caption = "The whole fit, repeated on a part of each fold's training groups. The test rows stay the same."
    plot = Plot(f"figures/{stem}-curve", partial(curve_figure, curve, metric), caption)
    return Section("Would more samples help?", [conclusion(study), [plot, table]])


def conclusion(study: Study) -> str:
    last_two = {method: list(study.curve.of(method).values())[-2:] for method in study.curve.methods}
    steps = {method: step for method, step in last_two.items() if len(step) == 2}
    if not steps:
        return "There are too few rows for a learning curve."
    gains = [new.lead(old) for old, new in steps.values()]
    if any(gain.low > 0 and gain.value > _WORTHWHILE for gain in gains):
        advice = "More samples should help"
    elif all(gain.high < _WORTHWHILE for gain in gains):
        advice = "More samples of this kind would help little"
    else:
        advice = "It is not clear whether more samples would help"
    changes = [
        f"{wording.in_prose(method)} from {wording.signed(old.headline.value)} to {wording.signed(new.headline.value)}"
        for method, (old, new) in steps.items()
    ]
    return f"{advice}: the last doubling of the training rows took {', and '.join(changes)}."
