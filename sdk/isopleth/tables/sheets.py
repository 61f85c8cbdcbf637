"""A table's named columns, from any kind of file or from a DataFrame."""

from __future__ import annotations

import io
import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from isopleth.alloys import parse_alloy
from isopleth.errors import InputError, unknown_name
from isopleth.files import PathLike, read_file
from isopleth.tables.cells import DecimalMark, as_text, is_label
from isopleth.tables.columns import Column, listed_rows
from isopleth.tables.grids import Cell, Grid, as_cell, read_text
from isopleth.tables.headers import Heading, find_header, folded, heading, read_headings
from isopleth.tables.limits import MAX_BYTES, MAX_CELLS, MAX_TEXT_CELLS, check_shape, check_size
from isopleth.tables.workbooks import read_workbook

if TYPE_CHECKING:
    import pandas as pd

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|std\.?( ?dev)?|stdev|sd|standard deviation|min(imum)?|"
    r"max(imum)?|count|平均值?|合计|总计|标准差)[.:]?",
    re.IGNORECASE,
)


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
        ):
            if len(found := [column for column in self.columns if fits(column)]) == 1:
                return found[0]
        return None

    def column(self, wanted: str) -> Column:
        if found := self.find(wanted):
            return found
        raise unknown_name("column", wanted, [column.header for column in self.columns])

    def frame(self) -> pd.DataFrame:
        """The cells as they are written."""
        import pandas as pd

        return pd.DataFrame({column.header: column.cells for column in self.columns})


def open_sheet(source: PathLike | pd.DataFrame | bytes, name: str = "", sheet: str | None = None) -> Sheet:
    """A file's kind is told from its first bytes, since exports often carry the wrong suffix."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        check_size(path.name, path.stat().st_size if path.is_file() else 0, MAX_BYTES, "bytes")
        return open_sheet(read_file(path), name or path.name, sheet)
    name = name or "The table"
    if not isinstance(source, bytes):
        return _from_frame(source, name)
    if source.startswith(b"PAR1"):
        return _from_frame(_read_parquet(source, name), name)
    if source.startswith(_WORKBOOK_STARTS):
        return _from_grid(read_workbook(source, name, sheet))
    return _from_grid(read_text(source, name))


def _read_parquet(content: bytes, name: str) -> pd.DataFrame:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(io.BytesIO(content))
        check_shape(name, file.metadata.num_rows, file.metadata.num_columns, MAX_CELLS)
        groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
        check_size(name, sum(group.total_byte_size for group in groups), MAX_BYTES, "bytes when unpacked")
        return file.read().to_pandas()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name} cannot be opened as Parquet: {error}") from None


def _from_frame(frame: pd.DataFrame, name: str) -> Sheet:
    """A DataFrame's header is known and every row is kept, so that results line up with it."""
    check_shape(name, len(frame), len(frame.columns), MAX_CELLS)
    check_size(name, len(frame) * sum(dtype.kind not in "fiu" for dtype in frame.dtypes), MAX_TEXT_CELLS, "text cells")
    frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)
    headers = [" ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label) for label in frame.columns]
    cells = [_frame_cells(series) for _, series in frame.items()]
    return _assemble(Sheet(name, (), np.arange(1, len(frame) + 1)), list(map(heading, headers)), cells)


def _frame_cells(series: pd.Series) -> np.ndarray:
    if series.dtype.kind in "fiu":
        return series.to_numpy(dtype=float, na_value=np.nan)
    values = zip(series.tolist(), series.isna().tolist(), strict=True)
    return np.array(["" if missing else as_cell(value) for value, missing in values], dtype=object)


def _from_grid(grid: Grid) -> Sheet:
    width = max(map(len, grid.rows), default=0)
    filled = {number: row for number, row in enumerate(grid.rows, 1) if row.count("") < len(row)}
    if not filled:
        raise InputError(f"{grid.name} is empty.")
    numbers, rows = list(filled), [row + [""] * (width - len(row)) for row in filled.values()]
    span = find_header(rows, grid.name)
    header, body = rows[span.start : span.stop], dict(zip(numbers[span.stop :], rows[span.stop :], strict=True))
    headings = read_headings(header)
    skipped = _not_data(body, header, headings)
    kept = [number for number in body if number not in skipped]
    if grid.ragged:
        _check_lengths(grid.name, {n: filled[n] for n in kept}, max(len(filled[numbers[row]]) for row in span))
    remarks = rows[: span.start] + [body[number] for number, why in skipped.items() if why == "a remark"]
    notes = (*grid.notes, *_layout_notes(numbers[span.start : span.stop], span.start > 0, skipped))
    sheet = Sheet(grid.name, (), np.array(kept, dtype=int), _joined(remarks), notes, grid.questions)
    cells = np.array([body[number] for number in kept], dtype=object).reshape(len(kept), width)
    return _assemble(sheet, headings, list(cells.T))


def _not_data(body: dict[int, list[Cell]], header: list[list[Cell]], headings: list[Heading]) -> dict[int, str]:
    width = sum(bool(one.header) for one in headings)
    reasons = {number: _why_not_data(row, header, width) for number, row in body.items()}
    remarks = [number for number, why in reasons.items() if why == "a remark"]
    if 2 * len(remarks) > len(body):  # a list of samples that are yet to be measured
        reasons |= dict.fromkeys(remarks, "")
    return {number: why for number, why in reasons.items() if why}


def _why_not_data(row: list[Cell], header: list[list[Cell]], width: int) -> str:
    first = next(cell for cell in row if cell != "")
    if isinstance(first, float):
        return ""
    if row in header:
        return "the header again"
    if _SUMMARY.fullmatch(first):
        return "a summary of other rows"
    alone = row.count("") == len(row) - 1 and (width > 2 or " " in first) and width > 1
    return "a remark" if alone and is_label(first) and not _is_alloy(first) else ""


def _is_alloy(text: str) -> bool:
    with suppress(InputError):
        return bool(parse_alloy(text, "at"))
    return False


def _check_lengths(name: str, rows: dict[int, list[Cell]], width: int) -> None:
    """A separator too many or too few moves the cells after it into the wrong columns."""
    usual = Counter(map(len, rows.values())).most_common(1)[0][0] if rows else width
    for number, row in rows.items():
        if any(cell != "" for cell in row[width:]) or len(row) > max(width, usual):
            raise InputError(
                f"{name}, row {number}: there are {len(row)} cells under {width} headers. "
                "Put quotation marks around a cell that holds the separator."
            )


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
