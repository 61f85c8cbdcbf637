"""Every method's held-out scores, and whether the two formulas help other learners."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from isopleth.models.held_out import Score
from isopleth.reports import style, wording
from isopleth.reports.page import Block, Plot, Section, Table, failure_table
from isopleth.validation.methods import LABELS, ON_FORMULAS
from isopleth.validation.reductions import REDUCTIONS
from isopleth.validation.results import Result
from isopleth.validation.study import Study

_OWN = ("map", "atlas")
_FAMILIES = ("map and atlas", "on the two formulas", "on two other dimensions", "on the inputs")
_LOWEST_SHOWN = -0.5


def section(study: Study, stem: str) -> Section:
    results, metric = study.methods.results, wording.METRICS[study.held_out.metric]
    ranked = dict(sorted(results.items(), key=lambda pair: -pair[1].headline.value))
    drawing = partial(_scores_figure, {m: r.headline for m, r in ranked.items()}, metric, study.held_out.chance)
    caption = "Held-out scores with 95 % intervals. The band is the map's; the dotted line is guessing."
    blocks: list[Block] = [Plot(f"figures/{stem}-methods", drawing, caption), _scores(ranked, metric, stem)]
    if study.methods.failures:
        blocks.append(
            failure_table(f"tables/{stem}-failures", {LABELS[m]: f for m, f in study.methods.failures.items()})
        )
    if study.confusions:
        blocks.append(_confusions(study, stem))
    if pairs := _on_formulas(results):
        rows = [
            (LABELS[m], old.headline, new.headline, new.lead(old), new.standing(old)) for m, (old, new) in pairs.items()
        ]
        header = ["Learner", "On all inputs", "On the two formulas", "Gain", "The formulas are"]
        blocks.append(
            Table(f"tables/{stem}-on-formulas", f"Do the formulas help other learners? ({metric})", header, rows)
        )
    return Section("Against other methods", blocks)


def conclusion(study: Study) -> str:
    results = study.methods.results
    if not study.any_skill:
        return (
            f"None of the {len(results)} methods shows skill: the table gives no evidence that these inputs predict it."
        )
    others = {method: result for method, result in results.items() if method not in _OWN}
    counts = Counter[str](result.standing(results["map"]) for result in others.values())
    best = max(others, key=lambda method: others[method].headline.value)
    phrases = {"ahead": "clearly worse than", "within noise": "within noise of", "behind": "clearly better than"}
    tally = [f"{phrase} {counts[standing]}" for standing, phrase in phrases.items() if counts[standing]]
    return (
        f"Of {len(others)} other methods, the map is {wording.listing(tally)}. The best of them, "
        f"{wording.in_prose(best)}, reaches {others[best].headline.value:.2f}, and the atlas "
        f"{wording.signed(results['atlas'].headline.value)}."
    )


def formulas_conclusion(study: Study) -> str:
    standings = {method: new.standing(old) for method, (old, new) in _on_formulas(study.methods.results).items()}
    verbs = {"ahead": "help", "behind": "clearly hurt", "within noise": "make no clear difference to"}
    effects = [
        f"{verb} {wording.listing(learners)}"
        for standing, verb in verbs.items()
        if (learners := [wording.in_prose(method) for method in standings if standings[method] == standing])
    ]
    return f"In place of all inputs, the two formulas {', and '.join(effects)}." if effects else ""


def _scores(ranked: Mapping[str, Result], metric: str, stem: str) -> Table:
    ours = ranked["map"]
    rows = [
        (
            LABELS[method],
            *result.scores.values(),
            *((None, None) if result is ours else (result.lead(ours), result.standing(ours))),
            "yes" if result.skill else "no",
        )
        for method, result in ranked.items()
    ]
    header = ["Method", *map(wording.METRICS.__getitem__, ours.scores), f"Lead in {metric}", "Against the map", "Skill"]
    caption = "Held-out scores, with 95 % intervals"
    return Table(f"tables/{stem}-methods", caption, header, rows, marked=[list(ranked).index("map")])


def _confusions(study: Study, stem: str) -> Table:
    classes = study.model.fit.classes or ()
    rows = [
        (LABELS[method], name, *counts)
        for method, matrix in study.confusions.items()
        for name, counts in zip(classes, matrix.tolist(), strict=True)
    ]
    header = ["Method", "Measured", *(f"Predicted {name}" for name in classes)]
    return Table(f"tables/{stem}-confusion", "Every method's confusion matrix", header, rows, folded=True)


def _on_formulas(results: Mapping[str, Result]) -> dict[str, tuple[Result, Result]]:
    """By learner: on all inputs, and on the formulas."""
    return {old: (results[old], results[new]) for new, old in ON_FORMULAS.items() if {old, new} <= results.keys()}


def _scores_figure(scores: Mapping[str, Score], metric: str, chance: float, figure: Figure) -> None:
    figure.set_size_inches(7, 1.1 + 0.19 * len(scores))
    axes = figure.add_subplot()
    floor = min(_LOWEST_SHOWN, scores["map"].low)
    value, low, high = np.array([(each.value, each.low, each.high) for each in scores.values()]).T.clip(floor)
    family = np.array([(m in _OWN, m in ON_FORMULAS, m in REDUCTIONS, True).index(True) for m in scores])
    colours = (style.VERMILION, style.ORANGE, style.GREY, style.BLUE)
    for code, (name, colour, marker) in enumerate(zip(_FAMILIES, colours, "Ds^o", strict=True)):
        rows = np.flatnonzero(family == code)
        axes.hlines(rows, low[rows], high[rows], color=colour, lw=1.2)
        axes.scatter(value[rows], rows, color=colour, marker=marker, s=22, label=name, zorder=3)
    axes.axvspan(scores["map"].low, scores["map"].high, color=style.VERMILION, alpha=0.1, lw=0)
    axes.axvline(chance, color=style.INK, lw=0.8, ls=":")
    labels = [LABELS[m] + f" (off the scale: {each.value:.2f})" * (each.value < floor) for m, each in scores.items()]
    axes.set_yticks(range(len(scores)), labels)
    axes.set(xlabel=f"Held-out {metric}", ylim=(len(scores) - 0.4, -0.6))
    axes.grid(axis="y", color="#eef0f2")
    axes.set_axisbelow(True)
    figure.legend(loc="outside upper right", ncols=4, handletextpad=0.1, columnspacing=1)
