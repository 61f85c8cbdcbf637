"""Whether more samples would help."""

from functools import partial

from isopleth.reports import wording
from isopleth.reports.curves import curve_figure
from isopleth.reports.page import Plot, Section, Table
from isopleth.validation.methods import LABELS
from isopleth.validation.study import Study


def section(study: Study, stem: str) -> Section:
    curve, metric = study.curve, wording.METRICS[study.held_out.metric]
    by_method = [curve.of(method) for method in curve.methods]
    rows = [(size, *(own[size].headline if size in own else None for own in by_method)) for size in curve.sizes]
    table = Table(f"tables/{stem}-curve", f"Held-out {metric}", ["Rows", *map(LABELS.__getitem__, curve.methods)], rows)
    caption = "The whole fit, repeated on a part of each fold's training groups. The test rows stay the same."
    plot = Plot(f"figures/{stem}-curve", partial(curve_figure, curve, metric), caption)
    return Section("Would more samples help?", [conclusion(study), [plot, table]])


def conclusion(study: Study) -> str:
    steps = {method: list(study.curve.of(method).items())[-2:] for method in study.curve.methods}
    gains = {method: step for method, step in steps.items() if len(step) == 2}
    if "map" not in gains:
        return "There are too few rows for a learning curve."
    (fewer, before), (more, after) = gains["map"]
    rising = [wording.in_prose(m) for m, ((_, old), (_, new)) in gains.items() if new.standing(old) == "ahead"]
    change = (
        f"From {fewer:,} to {more:,} training rows the map went from {wording.signed(before.headline.value)} to "
        f"{wording.signed(after.headline.value)}."
    )
    if rising:
        return f"More samples should help: the last doubling clearly improved {wording.listing(rising)}. {change}"
    return f"It is not clear that more samples would help: the last doubling made no clear gain. {change}"
