"""The report of a screen or a design."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from isopleth.design.brief import Brief
from isopleth.design.forecast import Forecast
from isopleth.design.outcome import Candidate, described
from isopleth.design.proposing import Proposals
from isopleth.design.window import BEST_SHARE
from isopleth.reports import design_figures, wording
from isopleth.reports.page import Block, Cell, Finding, Plot, Section, Table, file_stems


def design_report(proposals: Proposals, summary: dict[str, Any], ingot: float) -> Section:
    brief, rows = proposals.brief, summary["candidates"] or summary["nearest_misses"]
    caption = "The candidates" if proposals.solved else "The nearest misses"
    blocks: list[Block] = [_finding(summary, ingot), _table("tables/candidates", caption, brief, rows)]
    stems = file_stems(brief.deciding)
    maps = [
        Plot(
            f"{stems[name]}-map", partial(design_figures.candidates_on_map, proposals, name), _map_caption(brief, name)
        )
        for name in brief.deciding
    ]
    parts = [*_front(proposals), Section("On the map", maps), *_window(proposals)]
    return Section(f"Alloys for {wording.listing(summary['goals'])}", blocks, parts)


def _finding(summary: dict[str, Any], ingot: float) -> Finding:
    how = "All {:,} alloys of the space were screened." if summary["exhaustive"] else "A search looked at {:,} alloys."
    weighed = f"melts.csv and melts.xlsx weigh out {ingot:g} g of each. Fill in the results, and give either to `fit`."
    verdict = f"No solution. {summary['binding']['reason']}" if summary["binding"] else weighed
    return Finding([how.format(summary["screened"]), verdict, *summary["notes"]], warning=bool(summary["binding"]))


def _map_caption(brief: Brief, name: str) -> str:
    part = brief.parts[name]
    return " ".join([f"The map of {name}. What lies beyond its edge is drawn on the edge.", *wording.verdict(part)[:1]])


def _front(proposals: Proposals) -> Iterator[Section]:
    if len(proposals.front):
        brief = proposals.brief
        caption = "No alloy of the front can gain in one aim without losing in another."
        rows = described(Forecast.of(brief, proposals.front, everything=True))
        plot = Plot("front", partial(design_figures.pareto_front, proposals), caption)
        yield Section("The Pareto front", [plot, _table("front", "The whole front", brief, rows, folded=True)])


def _window(proposals: Proposals) -> Iterator[Section]:
    if proposals.solved:
        best = f" and are among the best {BEST_SHARE:.0%}" if proposals.brief.aims else ""
        sampled = f"A sample of the alloys that meet the goals{best}, so the true ranges may be a little wider."
        caption = "The alloys of the front." if len(proposals.front) else sampled
        plot = Plot("window", partial(design_figures.window_ranges, proposals), caption)
        yield Section("How much freedom there is", [plot])


def _table(name: str, caption: str, brief: Brief, candidates: Sequence[Candidate], folded: bool = False) -> Table:
    rows = [list(_cells(brief, number, candidate)) for number, candidate in enumerate(candidates, 1)]
    return Table(
        name, caption, [name for name, _ in rows[0]], [[cell for _, cell in row] for row in rows], folded=folded
    )


def _cells(brief: Brief, number: int, candidate: Candidate) -> Iterator[tuple[str, Cell]]:
    yield from (("No.", number), ("Alloy", candidate["alloy"]))
    yield from ((header, candidate["settings"][header]) for header in brief.grid.settings)
    for name in brief.deciding:
        if name in candidate["interval"]:
            low, high = candidate["interval"][name]
            yield from ((name, candidate["predicted"][name]), ("90 % low", low), ("90 % high", high))
        else:
            yield from (
                (name, str(candidate["predicted"][name])),
                ("Chance", max(candidate["probability"][name].values())),
            )
        yield "Spread", candidate["spread"][name]
    yield from (("Nearest measured", candidate["nearest"][brief.deciding[0]]["alloy"]), ("Flag", candidate["flag"]))
