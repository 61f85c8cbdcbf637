"""`isopleth design`: a varied batch to melt next."""

from typing import Annotated, Any

import typer

from isopleth.cli.option_groups import taking
from isopleth.cli.options import Json, Seed, Server, Threads
from isopleth.cli.proposing import GOALS, SPACE, Models, propose


@taking(SPACE, GOALS)
def design(
    model: Models,
    batch: Annotated[int | None, typer.Option(metavar="K", help="How many to melt.  [default: 6]")] = None,
    method: Annotated[str | None, typer.Option(metavar="auto|genetic|bayesian", help="[default: auto]")] = None,
    seed: Seed = None,
    server: Server = None,
    n_jobs: Threads = -1,
    as_json: Json = False,
    **options: Any,
) -> None:
    """Propose a varied batch of new alloys to melt. It weighs promise against doubt, in a space of any size."""
    options |= {"batch": batch, "method": method, "seed": seed}
    propose("design", model, options, as_json=as_json, server=server, n_jobs=n_jobs)
