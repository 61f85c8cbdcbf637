"""`isopleth choose`: another pair of the front, with no new fit."""

from pathlib import Path
from typing import Annotated

import typer

from isopleth.cli.fit import show_fit
from isopleth.cli.options import Json, ModelFile
from isopleth.cli.output import show, show_json, show_table
from isopleth.cli.running import run_job
from isopleth.errors import InputError


def choose(
    model: ModelFile,
    pair: Annotated[int | None, typer.Option(metavar="N", help="The pair to take. Without it, list them.")] = None,
    target: Annotated[str | None, typer.Option(metavar="COL", help="Needed if the model has several.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="The folder for the new model and report.")] = None,
    as_json: Json = False,
) -> None:
    """List a model's other pairs of formulas, or take one."""
    if (pair is None) != (out is None):
        raise InputError("Give both --pair N and --out DIR to take a pair, or neither to list them.")
    if pair is None:
        _list_pairs(model, target, as_json)
    else:
        spec = {"kind": "choose", "pair": pair, "target": target}
        run_job(spec, {"model": model}, show_fit, out=out, as_json=as_json, server=None)


def _list_pairs(path: Path, target: str | None, as_json: bool) -> None:
    from isopleth.models import load
    from isopleth.reports.summaries import front_summary

    model = load(path).target(target)
    front, current = front_summary(model), model.fit.pick + 1
    if as_json:
        show_json({"pair": current, "front": front})
        return
    rows = [
        (
            row["pair"],
            row["mentions"],
            "none" if row["held_out"] is None else f"{row['held_out']:.3f}",
            *row["formulas"],
        )
        for row in front
    ]
    show_table(["Pair", "Mentions", "Held out", "X1", "X2"], rows)
    show(f"The model uses pair {current}.")
