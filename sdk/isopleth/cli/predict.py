"""`isopleth predict`: a model's answers for the rows of a table."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from isopleth.cli.options import Json, ModelFile
from isopleth.cli.output import say, show_json
from isopleth.errors import InputError
from isopleth.files import csv_bytes, write_file


def predict(
    model: ModelFile,
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="A sheet with the columns that the model uses.")],
    out: Annotated[Path, typer.Option(metavar="CSV", help="The table's columns, then the predictions.")],
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The workbook's sheet.")] = None,
    atlas: Annotated[bool, typer.Option("--atlas", help="Answer with the atlas, not the map.")] = False,
    as_json: Json = False,
) -> None:
    """Predict every target for a table. Each row gets an interval, both axes, and a flag if it is to be distrusted."""
    from isopleth.models import load
    from isopleth.tables import open_sheet

    fitted, rows = load(model), open_sheet(table, sheet=sheet)
    _check_destination(out.expanduser(), model, table)
    answers, notes = fitted.answers(rows, "atlas" if atlas else "map")
    own = [_apart(column.header, list(answers)) for column in rows.columns]
    cells = [*(column.texts for column in rows.columns), *(answers[name].tolist() for name in answers)]
    write_file(out, csv_bytes([[*own, *answers], *zip(*cells, strict=True)]))
    flags = {name: Counter(filter(None, answers[f"{name} flag"].tolist())) for name in fitted.targets}
    for note in notes:
        say(f"Note: {note}")
    for name, counts in flags.items():
        for flag, count in counts.most_common():
            say(f"{name}: {count:,} of {len(rows):,} rows flagged: {flag}.")
    if as_json:
        show_json({"rows": len(rows), "columns": list(answers), "flags": flags, "notes": notes})
    say(f"Saved {out}")


def _check_destination(out: Path, *sources: Path) -> None:
    if out.exists() and any(out.samefile(source.expanduser()) for source in sources):
        raise InputError(f"{out} is one of the files being read. Give --out another name.")
    if out.suffix.casefold() in (".xlsx", ".xls", ".ods", ".parquet", ".json", ".tsv"):
        raise InputError(f"Predictions are written as CSV. Give --out a name such as {out.with_suffix('.csv')}.")


def _apart(header: str, taken: list[str]) -> str:
    """The table's own column keeps its values beside a prediction of the same name."""
    return f"{header} (given)" if header in taken else header
