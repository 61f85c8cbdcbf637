"""`isopleth inspect`: how a sheet is read."""

from pathlib import Path
from typing import Annotated, Any

import typer

from isopleth.cli import table_options as table
from isopleth.cli.options import Json, given
from isopleth.cli.output import say, show, show_json, show_table
from isopleth.errors import InputError


def inspect(
    path: Annotated[Path, typer.Argument(metavar="TABLE", help="A CSV, TSV, Excel, OpenDocument or Parquet file.")],
    target: Annotated[list[str] | None, typer.Option(metavar="COL", help="Check this column as a target.")] = None,
    clean: Annotated[Path | None, typer.Option(metavar="CSV", help="Write the sheet as it was understood.")] = None,
    sheet: table.Sheet = None,
    formula: table.Formula = None,
    basis: table.Basis = None,
    balance: table.Balance = None,
    inputs: table.Inputs = None,
    also_input: table.AlsoInputs = None,
    ignore: table.Ignore = None,
    group: table.Group = None,
    task: table.Task = None,
    text: table.Text = None,
    as_json: Json = False,
) -> None:
    """Show how a sheet is read, with assumptions and open questions."""
    from isopleth.stored import validating
    from isopleth.tables import TableOptions, open_sheet, read_table

    with validating("Option"):
        columns = given(input=inputs, also_input=also_input, ignore=ignore, group=group, text=text)
        options = TableOptions(**given(formula=formula, basis=basis, balance=balance, task=task), **columns)
    reading = read_table(open_sheet(path, sheet=sheet), options, target or ())
    if clean:
        _write_clean(reading, path, clean)
    (show_json if as_json else _show)(reading.summary())


def _write_clean(reading: Any, source: Path, path: Path) -> None:
    from isopleth.files import write_file
    from isopleth.tables.clean import clean_csv

    if path.expanduser().exists() and path.expanduser().samefile(source.expanduser()):
        raise InputError(f"--clean would overwrite {source}. Give it another file name.")
    write_file(path, clean_csv(reading))
    say(f"Wrote {path}")


def _show(summary: dict[str, Any]) -> None:
    kind = "compositions" if summary["elements"] else "sets of inputs"
    show(f"{summary['rows']:,} rows, in {summary['groups']:,} groups of equal {kind}\n")
    rows = [
        (header, column["role"], column["unit"], "yes" if column["used"] else f"no: {column['reason']}")
        for header, column in summary["columns"].items()
    ]
    show_table(("Column", "Role", "Unit", "Input"), rows)
    for title, key in (("Assumptions", "assumptions"), ("Open questions, which `fit` needs answered", "questions")):
        if summary[key]:
            show("\n".join([f"\n{title}", *(f"- {line}" for line in summary[key])]))
