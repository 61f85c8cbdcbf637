"""`isopleth fit`: two formulas and a map for each target."""

from pathlib import Path
from typing import Annotated, Any

import typer

from isopleth.cli.option_groups import INPUTS, SCORING, SEARCH, SHEET, spec_fields, taking
from isopleth.cli.options import Json, Out, Server, Threads
from isopleth.cli.output import show
from isopleth.cli.running import run_job
from isopleth.cli.table_options import Elements
from isopleth.jobs.uploads import tables

Tables = Annotated[list[Path], typer.Argument(metavar="TABLE...", help="A sheet, and any filled-in melt lists.")]
Targets = Annotated[list[str], typer.Option(metavar="COL", help="The column to predict. Repeatable.")]
_MOST_LISTED = 40


@taking(SHEET, INPUTS, SCORING, SEARCH)
def fit(
    table: Tables,
    target: Targets,
    out: Out,
    elements: Elements = None,
    report: Annotated[bool, typer.Option(help="Without it, write only the model and the summary.")] = True,
    server: Server = None,
    n_jobs: Threads = -1,
    as_json: Json = False,
    **options: Any,
) -> None:
    """Evolve two formulas and a map, and score them on unseen rows."""
    spec = {"kind": "fit", "target": target, "report": report, **spec_fields(options)}
    run_job(spec, tables(table, elements), show_fit, out=out, as_json=as_json, server=server, n_jobs=n_jobs)


def show_fit(summary: dict[str, Any]) -> None:
    show_reading(summary)
    for name, target in summary["targets"].items():
        show_formulas(name, target)
        show_scores(target["held_out"])
        for sentence in filter(None, [*target["verdict"], target["agreement"]]):
            show(sentence)


def show_reading(summary: dict[str, Any]) -> None:
    show(f"Used: {_listed(next(iter(summary['targets'].values()))['inputs'])}")
    left_out = summary["left_out"]
    for reason in dict.fromkeys(left_out.values()):
        show(f"Left out: {_listed([name for name in left_out if left_out[name] == reason])} ({reason})")
    for assumption in summary["assumptions"]:
        show(f"Note: {assumption}")


def show_formulas(name: str, target: dict[str, Any]) -> None:
    show(f"\n{name}, from {target['rows']:,} rows")
    for number, formula in enumerate(target["formulas"], 1):
        show(f"  X{number} = {formula}")
    for short, meaning in target["formula_inputs"].items():
        if meaning["label"] != short:
            show(f"    {short}: {meaning['label']}" + (f" ({meaning['unit']})" if meaning["unit"] else ""))
    show()


def show_scores(held_out: dict[str, Any] | None) -> None:
    if held_out:
        scores = (f"{method.replace('_', ' ')} {held_out[method]:.3f}" for method in held_out["intervals"])
        show(f"Held-out {'R²' if held_out['metric'] == 'r2' else 'accuracy'}: {', '.join(scores)}")


def _listed(items: list[str]) -> str:
    rest = [f"and {len(items) - _MOST_LISTED} more, listed in the report"] if len(items) > _MOST_LISTED else []
    return ", ".join(items[:_MOST_LISTED] + rest)
