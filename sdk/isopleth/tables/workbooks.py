"""Excel and OpenDocument workbooks as rows of cells."""

import io
import re
import zipfile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from isopleth.errors import InputError, unknown_name
from isopleth.tables.grids import Cell, Grid, as_cell
from isopleth.tables.limits import MAX_CELLS, MAX_TEXT_BYTES, MAX_TEXT_CELLS, check_shape, check_size
from isopleth.tables.percent_cells import restore_percentages

_DIMENSION = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*><(?:v|is|f)')


def read_workbook(content: bytes, name: str, sheet: str | None) -> Grid:
    try:
        _check_archive(content, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
        if sheet is not None:
            titles = [_find_sheet(sheet, [entry.name for entry in sheets])]
        else:
            titles = [entry.name for entry in sheets if entry.visible == SheetVisibleEnum.Visible]
        grids = {title: _rows(book, title, name) for title in titles}
        restore_percentages(content, grids)
        return _likeliest(name, grids)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{name} cannot be opened as a workbook: {error}.") from None


def _check_archive(content: bytes, name: str) -> None:
    """calamine allocates the whole rectangle, so one stray value far from the table could exhaust the memory."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_size(name, sum(member.file_size for member in archive.infolist()), MAX_TEXT_BYTES, "bytes when unpacked")
        for member in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
            with archive.open(member) as file:
                declared = _area(_DIMENSION.findall(file.read(4096)))
            if declared > MAX_CELLS:  # which formatting alone can cause
                filled = _area(_FILLED_CELL.findall(archive.read(member)))
                check_size(name, filled, MAX_TEXT_CELLS, "cells up to its furthest value")


def _area(addresses: list[tuple[bytes, bytes]]) -> int:
    letters = max((column for column, _ in addresses), key=lambda column: (len(column), column), default=b"")
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
    return width * max((int(row) for _, row in addresses), default=0)


def _find_sheet(wanted: str, titles: list[str]) -> str:
    for title in titles:
        if title.strip().casefold() == wanted.strip().casefold():
            return title
    raise unknown_name("sheet", wanted, titles)


def _rows(book: CalamineWorkbook, title: str, name: str) -> list[list[Cell]]:
    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(title, load_merged_cells=False), []
    last_row, last_column = sheet.end or (0, 0)
    check_shape(name, last_row, last_column + 1, MAX_TEXT_CELLS)
    rows = [
        [as_cell(value.value if isinstance(value, CellError) else value) for value in row]
        for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
    ]
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:  # a cell that is merged downwards holds for each of its rows
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _likeliest(name: str, sheets: dict[str, list[list[Cell]]]) -> Grid:
    sizes = {title: _table_size(rows) for title, rows in sheets.items()}
    best = max(sizes, key=lambda title: (sizes[title], len(sheets[title])), default="")
    tables = [repr(title) for title, size in sizes.items() if size]
    if len(tables) > 1:
        question = f"Which sheet holds the data: {', '.join(tables)}? Say so with --sheet. The largest is {best!r}."
        return Grid(name, sheets[best], questions=(question,))
    notes = (f"The sheet is {best!r}: no other holds a table.",) if len(sheets) > 1 else ()
    return Grid(name, sheets.get(best, []), notes)


def _table_size(rows: list[list[Cell]]) -> int:
    """The filled cells, or zero for a sheet of a few remarks."""
    widths = [width for row in rows if (width := sum(cell != "" for cell in row)) > 1]
    has_numbers = any(isinstance(cell, float) for row in rows for cell in row)
    return sum(widths) if len(widths) > (2 if has_numbers else 9) else 0
