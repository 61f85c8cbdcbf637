"""`isopleth transfer`: the same formulas on another family of alloys."""

from pathlib import Path
from typing import Annotated, Any

import typer

from isopleth.cli.fit import show_formulas, show_reading
from isopleth.cli.option_groups import INPUTS, SCORING, SHEET, spec_fields, taking
from isopleth.cli.options import Json, ModelFile, Out, Server, Threads
from isopleth.cli.output import show, show_table
from isopleth.cli.running import run_job
from isopleth.cli.table_options import Elements
from isopleth.jobs.uploads import tables

_TARGETS = {
    "target": Annotated[
        list[str] | None, typer.Option(metavar="COL", help="The column to predict.  [default: the model's targets]")
    ],
    "source_target": Annotated[
        str | None, typer.Option(metavar="COL", help="The model's target whose formulas to keep, if names differ.")
    ],
}


@taking(_TARGETS, SHEET, INPUTS, SCORING)
def transfer(
    model: ModelFile,
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="Measurements of the other family.")],
    out: Out,
    elements: Elements = None,
    server: Server = None,
    n_jobs: Threads = -1,
    as_json: Json = False,
    **options: Any,
) -> None:
    """Try a model's formulas on another family of alloys. Only the surface is refitted."""
    spec, sources = {"kind": "transfer", **spec_fields(options)}, {"model": model, **tables(table, elements)}
    run_job(spec, sources, _show, out=out, as_json=as_json, server=server, n_jobs=n_jobs)


def _show(summary: dict[str, Any]) -> None:
    show_reading(summary)
    for name, target in summary["targets"].items():
        show_formulas(name, target)
        by_size = target["by_size"]
        sizes = sorted({size for scores in by_size.values() for size in scores}, key=int)
        rows = [
            (size, *(f"{scores[size]['held_out']:.3f}" if size in scores else "failed" for scores in by_size.values()))
            for size in sizes
        ]
        show_table(["Training rows", *by_size], rows)
        show("\n".join(["", *target["conclusion"]]))
