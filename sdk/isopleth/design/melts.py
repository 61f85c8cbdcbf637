"""The melt list: what to weigh out, what to expect, and blank columns for what is found. `fit` reads it back."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from isopleth.design.brief import Brief, element_of
from isopleth.design.outcome import Candidate
from isopleth.errors import InputError
from isopleth.files import csv_bytes
from isopleth.tables import open_sheet
from isopleth.tables.layout import Field

MELT_FILES = "melts.csv", "melts.xlsx"
PREDICTED = "predicted "
type Rows = list[list[Any]]


def melt_files(brief: Brief, candidates: Sequence[Candidate], ingot: float) -> dict[str, bytes]:
    rows = melt_rows(brief, candidates, ingot)
    return dict(zip(MELT_FILES, (csv_bytes(rows), _workbook(rows, results=len(brief.parts))), strict=True))


def holds_results(path: Path) -> bool:
    """Whether someone may have written into a melt list."""
    try:
        columns = open_sheet(path).columns
    except InputError:
        return False  # it has no rows
    headers = [column.header for column in columns]
    predicted = {header.removeprefix(PREDICTED) for header in headers if header.startswith(PREDICTED)}
    return not predicted or any(any(column.texts) for column in columns if column.header in predicted)


def melt_rows(brief: Brief, candidates: Sequence[Candidate], ingot: float) -> Rows:
    """The header, and a row for each candidate. `ingot` is in grams."""
    rows = [dict(_cells(brief, candidate, ingot)) for candidate in candidates] or [
        dict.fromkeys(["alloy", *brief.parts])
    ]
    return [list(rows[0]), *(list(row.values()) for row in rows[: len(candidates)])]


def _cells(brief: Brief, candidate: Candidate, ingot: float) -> Iterator[tuple[str, Any]]:
    layouts = [part.rules.layout for part in brief.parts.values()]
    yield next((layout.formula for layout in layouts if layout.formula), "alloy"), candidate["alloy"]
    for basis in ("at", "wt"):
        yield from ((f"{element} ({basis}.%)", round(amount, 5)) for element, amount in candidate[basis].items())
    yield from ((f"{element} (g)", round(amount * ingot / 100, 5)) for element, amount in candidate["wt"].items())
    for part in brief.parts.values():
        for field in part.rules.layout.fields:
            if element := element_of(field, part, brief.grid):
                yield field.header, candidate[brief.grid.basis].get(element, 0)
            elif field.header not in brief.feeds:
                yield _with_unit(field), _blank_if_unknown(candidate["settings"].get(field.header))
    for name, value in candidate["predicted"].items():
        yield PREDICTED + name, _short(value)
        if name in candidate["interval"]:
            yield from zip(
                (f"interval low {name}", f"interval high {name}"), map(_short, candidate["interval"][name]), strict=True
            )
        else:
            yield f"probability {name}", _short(max(candidate["probability"][name].values()))
        yield f"spread {name}", _short(candidate["spread"][name])
    yield "nearest measured", candidate["nearest"][brief.deciding[-1]]["alloy"]
    yield "flag", candidate["flag"] or None
    yield from dict.fromkeys(brief.parts).items()


def _with_unit(field: Field) -> str:
    """The sheet may have had the unit in a row of its own."""
    return f"{field.header} ({field.unit})" if field.unit and field.header == field.name else field.header


def _short(value: Any) -> Any:
    return float(f"{value:.5g}") if isinstance(value, float) else value


def _blank_if_unknown(value: Any) -> Any:
    return None if value != value or value == "" else value


def _workbook(rows: Rows, results: int) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font, PatternFill

    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "melts", "B2"
    for row in rows:
        sheet.append([ILLEGAL_CHARACTERS_RE.sub(" ", cell) if isinstance(cell, str) else cell for cell in row])
    for index, column in enumerate(sheet.columns):
        column[0].font = Font(bold=True)
        width = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(width + 3, 48)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # never a formula
            if index >= len(rows[0]) - results:
                cell.fill = PatternFill("solid", fgColor="FFF6D6")
    book.save(file)
    return file.getvalue()
