"""The report of a fit. It is drawn from the model alone, so a model file can always give it again."""

from collections import Counter
from functools import partial
from itertools import zip_longest

from isopleth.models import Model, TargetModel
from isopleth.models.held_out import HeldOut
from isopleth.reports import fit_figures, wording
from isopleth.reports.map_figure import map_figure
from isopleth.reports.page import Block, Cell, Code, Finding, Plot, Section, Table, file_stems
from isopleth.reports.summaries import input_counts
from isopleth.reports.typeset import draw_formulas
from isopleth.validation.methods import LABELS


def fit_report(model: Model) -> Section:
    stems, parts = file_stems(model.targets), model.targets.values()
    targets = [
        Section(part.title, map_blocks(part, stems[part.name]), details(part, stems[part.name])) for part in parts
    ]
    findings = [finding(part, wording.verdict(part), titled=len(parts) > 1) for part in parts]
    return Section(f"A map of {wording.listing(model.targets)}", findings, [*targets, reading_section(model)])


def finding(model: TargetModel, sentences: list[str], *, titled: bool) -> Finding:
    sound = model.held_out is not None and model.held_out.skill
    return Finding(sentences, model.name if titled else "", warning=not sound)


def map_blocks(model: TargetModel, stem: str) -> list[Block]:
    described = [model.rules.inputs[index] for index in model.fit.used]
    return [
        Plot(f"{stem}-map", partial(map_figure, model), _map_caption(model)),
        Plot(f"figures/{stem}-formulas", partial(draw_formulas, model.fit.formulas)),
        Code([f"X{number} = {formula}" for number, formula in enumerate(model.fit.formulas, 1)]),
        Table(
            f"tables/{stem}-inputs",
            "The inputs in the formulas",
            ["Name", "Meaning", "Unit", "Lowest", "Highest", "Source"],
            [
                (each.name, each.label, each.unit, model.fit.low[index], model.fit.high[index], each.source)
                for each, index in zip(described, model.fit.used, strict=True)
            ],
            code=[0],
        ),
    ]


def details(model: TargetModel, stem: str) -> list[Section]:
    held_out, searched = model.held_out, model.searched
    sections = [_held_out_section(model, held_out, stem)] if held_out else []
    if searched:
        sections += [_front_section(model, stem), _search_section(model, stem)]
    if searched and held_out:
        sections.append(_agreement_section(model, held_out, stem))
    return sections


def reading_section(model: Model) -> Section:
    origin = model.origin
    columns = [(name, "used", "") for name in origin.used]
    columns += [(name, "left out", reason) for name, reason in origin.left_out.items()]
    table = Table("tables/columns", "Columns", ["Column", "As an input", "Why"], columns, folded=len(columns) > 25)
    options = [f"{name} = {value!r}" for name, value in {**origin.options, "seed": model.seed}.items()]
    return Section("How the table was read", [table, *origin.assumptions, "The options were:", Code(options)])


def _map_caption(model: TargetModel) -> str:
    surface = "Lines are the borders between classes" if model.fit.classes else "Contours are the map's prediction"
    arrow = " An arrow follows the steepest way across the sampled part." * (len(model.fit.classes or ()) <= 2)
    return f"{surface}. Points are the {len(model.fit.target):,} measured rows; hover over one for its name.{arrow}"


def _held_out_section(model: TargetModel, held_out: HeldOut, stem: str) -> Section:
    repeated = "the whole fit was" if model.searched else "the fit of the surface to the given formulas was"
    method = (
        f"The {len(model.fit.target):,} rows form {held_out.groups:,} groups, dealt into {len(held_out.folds)} folds. "
        f"For each fold {repeated} repeated without it, and its rows were then predicted. "
        "The atlas is the mean of several maps."
    )
    if held_out.coverage is not None:
        method += f" The map's 90 % interval held {held_out.coverage * 100:.0f} % of the held-out measurements."
    rows = [(LABELS[name], score) for name, score in held_out.scores.items()]
    header = ["Method", wording.METRICS[held_out.metric]]
    drawing = partial(fit_figures.held_out_figure, model, held_out.predicted)
    plot = Plot(f"figures/{stem}-held-out", drawing, "Each row, as predicted by the map of the fold that left it out.")
    return Section(
        "How well it predicts",
        [
            method,
            [plot, Table(f"tables/{stem}-held-out", "Held-out scores, with 95 % intervals", header, rows, marked=[0])],
        ],
    )


def _front_section(model: TargetModel, stem: str) -> Section:
    fit = model.fit
    text = (
        f"This model uses pair {fit.pick + 1}. The default is the pair whose closer fit best pays for its length. "
        "`isopleth choose MODEL --pair N --out DIR` takes another with no new fit. A score on the rows fitted is no "
        "accuracy."
    )
    if model.held_out:
        text += " For a pair's held-out score, each fold took its own best pair of at most that size."
    rows: list[tuple[Cell, ...]] = [
        (
            number,
            choice.mentions,
            choice.constants,
            choice.score,
            held.scores["map"] if held else None,
            *map(str, choice.map.formulas),
        )
        for number, (choice, held) in enumerate(zip_longest(fit.front, model.front_held_out), 1)
    ]
    header = ["Pair", "Mentions", "Constants", "On the rows fitted", "Held out", "X1", "X2"]
    table = Table(f"tables/{stem}-front", "The front", header, rows, marked=[fit.pick], code=[5, 6])
    plot = Plot(f"figures/{stem}-front", partial(fit_figures.front_figure, model), "The best pair of each size.")
    return Section("Shorter and longer formulas", [text, plot, table])


def _search_section(model: TargetModel, stem: str) -> Section:
    search = model.fit.search
    text = f"{search.evaluations:,} pairs of formulas were scored in {search.epochs:.3g} epochs."
    if model.selected is not None:
        text += f" Selection, which each fold repeated for itself, kept {wording.listing(model.selected)}."
    plots: list[Plot | Table] = [
        Plot(f"figures/{stem}-progress", partial(fit_figures.progress_figure, model), "The search's progress."),
        Plot(f"figures/{stem}-counts", partial(fit_figures.counts_figure, model), "The inputs that it used most."),
    ]
    counts = list(input_counts(model).items())
    table = Table(
        f"tables/{stem}-counts", "Mentions in the search", ["Input", "Mentions"], counts, code=[0], folded=True
    )
    return Section("The search", [text, plots, table])


def _agreement_section(model: TargetModel, held_out: HeldOut, stem: str) -> Section:
    counts = Counter(name for fold in held_out.folds for name in fold.inputs)
    recurring = ", ".join(f"{name} in {counts[name]}" for name in sorted(model.map_inputs, key=lambda n: -counts[n]))
    rows = [(number, *fold.formulas, *fold.likeness) for number, fold in enumerate(held_out.folds, 1)]
    header = ["Fold", "First formula", "Second formula", "|ρ| with X1", "|ρ| with X2"]
    caption = f"Each fold's own pair. An axis counts as found where Spearman's |ρ| is {wording.ALIKE} or more"
    return Section(
        "Do the folds agree?",
        [
            wording.agreement(held_out),
            f"This model's inputs recur in so many of the folds: {recurring}.",
            Table(f"tables/{stem}-folds", caption, header, rows, code=[1, 2]),
        ],
    )
