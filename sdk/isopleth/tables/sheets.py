"""A table's named columns, from any kind of file or from a DataFrame."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from isopleth.errors import InputError, unknown_name
from isopleth.files import PathLike, read_file
from isopleth.tables.bodies import REMARK, check_lengths, rows_to_skip
from isopleth.tables.cells import DecimalMark, as_text
from isopleth.tables.columns import Column, listed_rows
from isopleth.tables.frames import frame_columns, read_parquet
from isopleth.tables.grids import Cell, Grid, read_text
from isopleth.tables.headers import Heading, find_header, folded, heading, read_headings
from isopleth.tables.limits import MAX_BYTES, MAX_COLUMNS, check_size
from isopleth.tables.workbooks import read_workbook

if TYPE_CHECKING:
    import pandas as pd

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    columns: tuple[Column, ...]
    rows: np.ndarray  # as the user counts them
    remarks: str = ""  # the title and footnotes
    notes: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def find(self, wanted: str) -> Column | None:
        """By its header; failing that in any letter case, or without its unit, if just one column fits."""
        key = folded(wanted)
        for fits in (
            lambda column: column.header == wanted,
            lambda column: key in (folded(column.header), folded(column.above + column.header)),
            lambda column: column.name == wanted,
            lambda column: key in (folded(column.name), folded(f"{column.name}({column.unit})")),
            lambda column: column.unit == wanted and wanted in ("HV", "HB", "HRC", "HRB"),
        ):
            if len(found := [column for column in self.columns if fits(column)]) == 1:
                return found[0]
        return None

    def column(self, wanted: str) -> Column:
        if found := self.find(wanted):
            return found
        down = [heading(as_text(cell)) for cell in self.columns[0].cells[:MAX_COLUMNS].tolist()]
        if folded(wanted) in {folded(text) for one in down for text in (one.header, one.name) if text}:
            raise InputError(f"{self.name} has {wanted!r} as a row. Transpose it, so that each sample has a row.")
        raise unknown_name("column", wanted, [column.header for column in self.columns])

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """For a sheet that is one of several."""
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None

    def without_empty_rows(self) -> Self:
        filled = np.zeros(len(self), dtype=bool)
        for column in self.columns:
            filled |= column.filled
            if filled.all():
                return self
        columns = tuple(replace(one, cells=one.cells[filled], rows=self.rows[filled]) for one in self.columns)
        return replace(self, columns=columns, rows=self.rows[filled]) if filled.any() else self


def open_sheet(source: PathLike | pd.DataFrame | bytes, name: str = "", sheet: str | None = None) -> Sheet:
    """A file's kind is told from its first bytes, since exports often carry the wrong suffix."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        check_size(path.name, path.stat().st_size if path.is_file() else 0, MAX_BYTES, "bytes")
        return open_sheet(read_file(path), name or path.name, sheet)
    name = name or "The table"
    if not isinstance(source, bytes):
        if not hasattr(source, "columns"):
            raise InputError(f"A table is a path or a DataFrame, not a {type(source).__name__}.")
        return _from_frame(source, name)
    if source.startswith(b"PAR1"):
        return _from_frame(read_parquet(source, name), name)
    if source.startswith(_WORKBOOK_STARTS):
        return _from_grid(read_workbook(source, name, sheet))
    return _from_grid(read_text(source, name))


def _from_frame(frame: pd.DataFrame, name: str) -> Sheet:
    """Every row is kept, so that results line up with the frame."""
    headers, cells = frame_columns(frame, name)
    return _assemble(Sheet(name, (), np.arange(1, len(frame) + 1)), list(map(heading, headers)), cells)


def _from_grid(grid: Grid) -> Sheet:
    width = max(map(len, grid.rows), default=0)
    filled = {number: row for number, row in enumerate(grid.rows, 1) if not _is_empty(row)}
    if not filled:
        raise InputError(f"{grid.name} is empty.")
    numbers, rows = list(filled), [row + [""] * (width - len(row)) for row in filled.values()]
    span = find_header(rows, grid.name)
    header, body = rows[span.start : span.stop], dict(zip(numbers[span.stop :], rows[span.stop :], strict=True))
    headings = read_headings(header)
    skipped = rows_to_skip(body, header, headings)
    kept = [number for number in body if number not in skipped]
    named = max(len(filled[numbers[row]]) for row in span)
    short = check_lengths(grid.name, {number: filled[number] for number in kept}, named)
    remarks = rows[: span.start] + [body[number] for number, why in skipped.items() if why == REMARK]
    notes = (*grid.notes, *_layout_notes(numbers[span.start : span.stop], span.start > 0, skipped), *short)
    sheet = Sheet(grid.name, (), np.array(kept, dtype=int), _joined(remarks), notes, grid.questions)
    cells = np.array([body[number] for number in kept], dtype=object).reshape(len(kept), width)
    return _assemble(sheet, headings, list(cells.T))


def _is_empty(row: list[Cell]) -> bool:
    """Dashes alone are a rule under the header, or a row of units that has none."""
    return not any(isinstance(cell, float) or cell.strip("-–—=:") for cell in row)


def _layout_notes(header: list[int], titled: bool, skipped: dict[int, str]) -> list[str]:
    notes = []
    if titled or len(header) > 1:
        notes.append(f"The header is in {listed_rows(np.array(header))}{', below a title' if titled else ''}.")
    for why in dict.fromkeys(skipped.values()):
        rows = np.array([number for number, reason in skipped.items() if reason == why])
        notes.append(f"Left out as {why}: {listed_rows(rows)}.")
    return notes


def _joined(rows: list[list[Cell]]) -> str:
    return " ".join(as_text(cell) for row in rows for cell in row if cell != "")


def _assemble(sheet: Sheet, headings: list[Heading], cells: list[np.ndarray]) -> Sheet:
    if not headings:
        raise InputError(f"{sheet.name} is empty.")
    if not len(sheet):
        raise InputError(f"{sheet.name} has a header, but no rows of data.")
    columns = [
        Column(*(one if one.header else heading(f"Unnamed: {position}")), cells=own, rows=sheet.rows)
        for position, (one, own) in enumerate(zip(headings, cells, strict=True))
        if one.header or any(cell != "" for cell in own)
    ]
    if twice := [header for header, count in Counter(column.header for column in columns).items() if count > 1]:
        raise InputError(f"{sheet.name}: two columns are named {twice[0]!r}. Rename one.")
    mark = _decimal_mark(columns)
    return replace(sheet, columns=tuple(columns if mark == "." else (replace(c, sheet_mark=mark) for c in columns)))


def _decimal_mark(columns: list[Column]) -> DecimalMark | None:
    """The sheet's, where its columns of numbers agree. Without any sign of a decimal comma it is the point."""
    marks = {column.evident_mark for column in columns if column.is_numeric} - {None}
    return None if len(marks) > 1 else marks.pop() if marks else "."
