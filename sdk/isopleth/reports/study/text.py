"""What the processing text adds."""

from collections import Counter
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from isopleth.reports import style, wording
from isopleth.reports.page import Block, Cell, Plot, Section, Table, failure_table
from isopleth.validation.methods import LABELS
from isopleth.validation.study import Study
from isopleth.validation.texts import TEXT_LEARNERS, TextResults

_WAYS = {
    "none": "no text",
    "labels": "one-hot labels",
    "quantities": "quantities",
    "words": "bag of words",
    "tfidf": "TF-IDF",
    "vectors": "word vectors",
    "embeddings": "embeddings",
}
_LOWEST_SHOWN = -0.5


def section(texts: TextResults, metric: str, stem: str) -> Section:
    metric = wording.METRICS[metric]
    rows: list[tuple[Cell, ...]] = []
    for (way, learner), result in texts.results.items():
        plain = texts.results.get(("none", learner)) if way != "none" else None
        gain = (result.lead(plain), result.standing(plain)) if plain else (None, None)
        rows.append((_WAYS[way], LABELS[learner], result.headline, *gain))
    header = ["Text as", "Learner", metric, "Gain over no text", "The text is"]
    blocks: list[Block] = [
        "The labels mark the kinds of step that a text tells of; the quantities add their temperatures, times and "
        "reductions. Each fold learned its own vocabulary. The learners are not tuned, so that only the text varies.",
        Plot(f"figures/{stem}-text", partial(_text_figure, texts, metric), "Held-out scores with 95 % intervals."),
        Table(f"tables/{stem}-text", "Held-out scores, and gains over no text", header, rows, folded=True),
    ]
    if failures := {f"{LABELS[learner]}, {_WAYS[way]}": each for (way, learner), each in texts.failures.items()}:
        blocks.append(failure_table(f"tables/{stem}-text-failures", failures))
    return Section("Processing text", blocks)


def conclusion(study: Study) -> str:
    results = study.texts.results if study.texts else {}
    pairs = {key: (results["none", key[1]], new) for key, new in results.items() if ("none", key[1]) in results}
    pairs = {key: pair for key, pair in pairs.items() if key[0] != "none"}
    if not pairs:
        return ""
    counts = Counter(new.standing(old) for old, new in pairs.values())
    (way, learner), (old, new) = max(pairs.items(), key=lambda item: item[1][1].headline.value)
    return (
        f"The processing text clearly helps in {counts['ahead']} of {len(pairs)} pairings of a representation and a "
        f"learner, and clearly hurts in {counts['behind']}. The best, {wording.in_prose(learner)} with {_WAYS[way]}, "
        f"reaches {wording.signed(new.headline.value)}, against {wording.signed(old.headline.value)} without text."
    )


def _text_figure(texts: TextResults, metric: str, figure: Figure) -> None:
    figure.set_size_inches(style.WIDE, 3.6)
    axes = figure.add_subplot(ylabel=f"Held-out {metric}")
    for place, (way, (colour, marker)) in enumerate(zip(_WAYS, style.marks(len(_WAYS)), strict=True)):
        scores = {TEXT_LEARNERS.index(name): each.headline for (own, name), each in texts.results.items() if own == way}
        if scores:
            x = np.array(list(scores)) + 0.11 * (place - len(_WAYS) // 2)
            value, low, high = np.array([(each.value, each.low, each.high) for each in scores.values()]).T
            axes.vlines(x, low, high, color=colour, lw=1.2)
            axes.scatter(x, value, color=colour, marker=marker, ec=style.INK, lw=0.4, label=_WAYS[way], zorder=3)
    axes.set_xticks(range(len(TEXT_LEARNERS)), [LABELS[name] for name in TEXT_LEARNERS])
    bottom, top = axes.get_ylim()
    axes.set_ylim(max(bottom, min(_LOWEST_SHOWN, top - 1)), top)
    if texts.results:
        figure.legend(loc="outside upper center", ncols=len(_WAYS), handletextpad=0.1, columnspacing=1)
