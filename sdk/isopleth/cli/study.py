"""`isopleth study`: a fit, and every comparison that a referee asks for."""

from typing import Annotated, Any

import typer

from isopleth.cli.fit import Tables, Targets, show_formulas, show_reading
from isopleth.cli.option_groups import INPUTS, SCORING, SEARCH, SHEET, spec_fields, taking
from isopleth.cli.options import Json, Out, Server, Threads
from isopleth.cli.output import show, show_table
from isopleth.cli.running import run_job
from isopleth.cli.table_options import Elements
from isopleth.jobs.uploads import tables

Trials = Annotated[int | None, typer.Option(metavar="N", help="To tune each learner in each fold.  [default: 15]")]


@taking(SHEET, INPUTS, SCORING, SEARCH, {"trials": Trials})
def study(
    table: Tables,
    target: Targets,
    out: Out,
    elements: Elements = None,
    server: Server = None,
    n_jobs: Threads = -1,
    as_json: Json = False,
    **options: Any,
) -> None:
    """Compare a map with the usual methods, and rank the inputs."""
    spec = {"kind": "study", "target": target, **spec_fields(options)}
    run_job(spec, tables(table, elements), _show, out=out, as_json=as_json, server=server, n_jobs=n_jobs)


def _show(summary: dict[str, Any]) -> None:
    show_reading(summary)
    for name, target in summary["targets"].items():
        show_formulas(name, target)
        ran = {method: each for method, each in target["methods"].items() if each["status"] == "ok"}
        rows = [
            (method, f"{each['held_out']:.3f}", "{:.3f} to {:.3f}".format(*each["interval"]), each.get("standing", ""))
            for method, each in sorted(ran.items(), key=lambda pair: -pair[1]["held_out"])
        ]
        show_table(["Method", f"Held-out {target['held_out']['metric']}", "95 % interval", "Against the map"], rows)
        parts = target["methods"] | {"selection": target["selection"], "SHAP": target["shap"]["inputs"]}
        missing = [f"{part} {each['status']}: {each['reason']}" for part, each in parts.items() if "reason" in each]
        show("\n".join(["", *target["conclusion"], *missing]))
