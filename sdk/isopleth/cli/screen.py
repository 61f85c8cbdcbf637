"""`isopleth screen`: the best alloys of a whole grid."""

from typing import Annotated, Any

import typer

from isopleth.cli.option_groups import taking
from isopleth.cli.options import Json, Server, Threads
from isopleth.cli.proposing import GOALS, SPACE, Models, propose


@taking(SPACE, GOALS)
def screen(
    model: Models,
    top: Annotated[int | None, typer.Option(metavar="K", help="How many to list.  [default: 10]")] = None,
    no_skip: Annotated[
        bool, typer.Option("--no-skip", help="Score every alloy: slower, with the same result.")
    ] = False,
    server: Server = None,
    n_jobs: Threads = -1,
    as_json: Json = False,
    **options: Any,
) -> None:
    """List the best alloys of a whole space, exactly."""
    options |= {"top": top, "skip": False if no_skip else None}
    propose("screen", model, options, as_json=as_json, server=server, n_jobs=n_jobs)
