"""A workbook stores the `18 %` that was typed into a cell as 0.18, and calamine gives no sign of it."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from isopleth.tables.grids import Cell

_PERCENT_STYLE = re.compile(rb'<xf [^>]*numFmtId="(?:9|10)"|formatCode="[^"]*%')
_LITERAL = re.compile(r'"[^"]*"|\\.')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"

type Place = tuple[str, int, int]  # sheet, row, column


def restore_percentages(content: bytes, sheets: dict[str, list[list[Cell]]]) -> None:
    """Make such cells "18%" again, as in a CSV file saved from the workbook."""
    for title, row, column in _places(content, sheets):
        cells = sheets[title][row]
        if isinstance(value := cells[column], float):
            cells[column] = f"{100 * value:.12g}%"


def _places(content: bytes, sheets: dict[str, list[list[Cell]]]) -> Iterator[Place]:
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.namelist()
        if "xl/styles.xml" in members and _PERCENT_STYLE.search(archive.read("xl/styles.xml")):
            yield from _in_excel(content, sheets)
        elif "content.xml" in members and b'value-type="percentage"' in (document := archive.read("content.xml")):
            yield from _in_open_document(fromstring(document), sheets)


def _in_excel(content: bytes, sheets: dict[str, list[list[Cell]]]) -> Iterator[Place]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for title, rows in sheets.items():
        for cells in book[title].iter_rows(max_row=len(rows), max_col=len(rows[0])) if rows else ():
            shown = (cell for cell in cells if cell.value is not None and "%" in _LITERAL.sub("", cell.number_format))
            yield from ((title, cell.row - 1, cell.column - 1) for cell in shown)


def _in_open_document(document: Element, sheets: dict[str, list[list[Cell]]]) -> Iterator[Place]:
    for table in document.iter(f"{_TABLE}table"):
        if (title := table.get(f"{_TABLE}name", "")) not in sheets:
            continue
        for rows, row in _repeated(table.iter(f"{_TABLE}table-row"), "rows"):
            for columns, cell in _repeated(iter(row), "columns"):
                if cell.get(f"{_OFFICE}value-type") == "percentage":
                    yield from ((title, one, other) for one in rows for other in columns)


def _repeated(elements: Iterator[Element], axis: str) -> Iterator[tuple[range, Element]]:
    """Equal neighbours are written once, with their count."""
    start = 0
    for element in elements:
        stop = start + int(element.get(f"{_TABLE}number-{axis}-repeated", 1))
        yield range(start, stop), element
        start = stop
