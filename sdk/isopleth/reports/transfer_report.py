"""The report of a transfer."""

from collections.abc import Mapping
from functools import partial

from isopleth.models import Model
from isopleth.reports import fit_report, wording
from isopleth.reports.curves import curve_figure
from isopleth.reports.page import Block, Cell, Plot, Section, Table, failure_table, file_stems
from isopleth.validation.methods import LABELS
from isopleth.validation.transfer import Transfer

_COMPARED = ("transferred", "scratch", "extra_trees")


def transfer_report(model: Model, transfers: Mapping[str, Transfer]) -> Section:
    stems, several = file_stems(transfers), len(transfers) > 1
    findings = [fit_report.finding(each.model, conclusion(each), titled=several) for each in transfers.values()]
    targets = [
        Section(
            each.model.title,
            fit_report.map_blocks(each.model, stems[name]),
            [_sizes_section(each, stems[name]), *fit_report.details(each.model, stems[name])],
        )
        for name, each in transfers.items()
    ]
    title = f"Do the formulas for {wording.listing(transfers)} carry over?"
    return Section(title, findings, [*targets, fit_report.reading_section(model)])


def conclusion(transfer: Transfer) -> list[str]:
    sentences = [*wording.verdict(transfer.model), _against_scratch(transfer)]
    if transfer.unchanged:
        sentences.append(f"With no refit at all, the model scores {wording.signed(transfer.unchanged.headline.value)}.")
    if transfer.known:
        sentences.append(f"{transfer.known:,} rows were left out, because the formulas were found on the same alloys.")
    if transfer.undefined:
        sentences.append(f"A formula is undefined on {transfer.undefined:,} rows, which take a stand-in for its value.")
    return list(filter(None, sentences))


def _against_scratch(transfer: Transfer) -> str:
    kept, scratch = transfer.curve.of("transferred"), transfer.curve.of("scratch")
    standings = {size: kept[size].standing(scratch[size]) for size in kept if size in scratch}
    if not standings:
        return ""
    phrases = {"ahead": "clearly better", "within noise": "within noise", "behind": "clearly worse"}
    parts = [
        f"{phrase} with {wording.listing(sizes)}"
        for standing, phrase in phrases.items()
        if (sizes := [f"{size:,}" for size in standings if standings[size] == standing])
    ]
    useless = [f"{size:,}" for size in standings if standings[size] == "ahead" and not kept[size].skill]
    caveat = f" With {wording.listing(useless)} rows, though, neither shows skill." if useless else ""
    most = max(standings)
    return (
        f"Against a map learned from scratch, keeping the formulas is {'; '.join(parts)} training rows.{caveat} "
        f"From scratch, {most:,} rows give {wording.signed(scratch[most].headline.value)}."
    )


def _sizes_section(transfer: Transfer, stem: str) -> Section:
    curve = transfer.curve
    metric = wording.METRICS["accuracy" if transfer.model.fit.classes else "r2"]
    by_method = [curve.of(method) for method in _COMPARED]
    rows: list[tuple[Cell, ...]] = []
    for size in curve.sizes:
        kept, scratch, _ = found = [own.get(size) for own in by_method]
        lead = (kept.lead(scratch), kept.standing(scratch)) if kept and scratch else (None, None)
        rows.append((size, *(result.headline if result else None for result in found), *lead))
    header = ["Training rows", *map(LABELS.__getitem__, _COMPARED), "Gain from keeping", "Keeping is"]
    blocks: list[Block] = [
        "At each size, every method learns from the same rows of each fold and predicts the same held-out rows.",
        Plot(f"figures/{stem}-transfer", partial(curve_figure, curve, metric), "Bands are 95 % intervals."),
        Table(f"tables/{stem}-transfer", f"Held-out {metric}, with 95 % intervals", header, rows),
    ]
    if failures := curve.outcomes.failures:
        named = {f"{LABELS[method]}, {size or curve.full} rows": each for (method, size), each in failures.items()}
        blocks.append(failure_table(f"tables/{stem}-failures", named))
    return Section("Against learning from scratch", blocks)
