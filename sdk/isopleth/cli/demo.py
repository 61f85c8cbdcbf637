"""`isopleth demo`: the main job, on data that comes with the package."""

from pathlib import Path
from typing import Any

from isopleth.cli.fit import show_fit
from isopleth.cli.option_groups import SCORING, spec_fields, taking
from isopleth.cli.options import Json, Out, Server, Threads
from isopleth.cli.output import say
from isopleth.cli.running import run_job


@taking(SCORING)
def demo(
    out: Out = Path("isopleth-demo"), server: Server = None, n_jobs: Threads = -1, as_json: Json = False, **options: Any
) -> None:
    """Map the hardness of real high-entropy alloys."""
    from isopleth.tables.datasets import hardness_table

    say("Vickers hardness of high-entropy alloys, compiled by Borg et al., Sci. Data 7, 430 (2020), CC BY 4.0.")
    spec = {"kind": "fit", "target": "HV", **spec_fields(options)}
    run_job(spec, {"table": hardness_table()}, show_fit, out=out, as_json=as_json, server=server, n_jobs=n_jobs)
