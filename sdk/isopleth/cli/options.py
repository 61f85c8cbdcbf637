"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
ModelFile = Annotated[Path, typer.Argument(metavar="MODEL", help="A model.json from `isopleth fit`.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same result.  [default: 0]")]
Server = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this service, with the token in ISOPLETH_TOKEN.")
]
Threads = Annotated[int, typer.Option("--jobs", metavar="N", help="Cores to use here; -1 is all of them.")]


def given(**options: Any) -> dict[str, Any]:
    """The options that the user set, so that each default is written once, in the job's spec."""
    return {name: value for name, value in options.items() if value is not None and value != []}
