"""Rows of cells, before anything is known about headers, and text files as such rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from isopleth.errors import InputError
from isopleth.tables.limits import MAX_ROWS, MAX_TEXT_BYTES, MAX_TEXT_CELLS, check_shape, check_size

type Cell = str | float  # blank is ""

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
_SEPARATORS = "\t;|,"  # where two fit equally the earlier wins, since commas also stand inside cells
_SAMPLE_ROWS = 200
_GUARD = re.compile(r"^'(?=[=+\-@])")  # keeps a spreadsheet from running the cell, and is no part of it


@dataclass(frozen=True)
class Grid:
    name: str
    rows: list[list[Cell]]
    notes: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


def read_text(content: bytes, name: str) -> Grid:
    from charset_normalizer import from_bytes

    check_size(name, len(content), MAX_TEXT_BYTES, "bytes")
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    # Bytes are hardly ever valid UTF-8 by chance, whereas a lone ΔH does pass for Chinese.
    decoded = next((one for one in readings if "utf_8" in one.could_be_from_charset), readings.best())
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(f"{name} is not a table in a known encoding. Save it as CSV in UTF-8, or as a workbook.")
    notes = () if "utf_8" in decoded.could_be_from_charset else (f"The encoding is {decoded.encoding}.",)
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text)  # Excel's hint
    separator = max(_SEPARATORS, key=lambda candidate: _regularity(text, candidate))
    if not _regularity(text, separator) and _is_aligned(text):
        separator = " "
    check_size(name, text.count("\n") - 1, MAX_ROWS, "rows")
    check_size(name, text.count(separator), MAX_TEXT_CELLS, "cells")
    rows = _split(text, separator, name)
    check_shape(name, len(rows) - 1, max(map(len, rows), default=0), MAX_TEXT_CELLS)
    return Grid(name, rows, notes)


def _records(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into one number of cells."""
    widths = Counter(map(len, islice(_records(text[: csv.field_size_limit()], separator), _SAMPLE_ROWS)))
    width, count = max(((w, c) for w, c in widths.items() if w > 1), key=lambda pair: pair[1], default=(0, 0))
    return count if 2 * (widths.total() - widths[0] - widths[1]) > widths[1] or width > 2 else 0


def _is_aligned(text: str) -> bool:
    """Columns of numbers that only spaces part, as instruments write them."""
    rows = [line.split() for line in text[: csv.field_size_limit()].splitlines()[:_SAMPLE_ROWS] if line.strip()]
    return len(set(map(len, rows))) == 1 and any(re.fullmatch(r"-?[\d.]+", cell) for cell in rows[-1][1:])


def _split(text: str, separator: str, name: str) -> list[list[Cell]]:
    """Strictly, since after a stray quotation mark whole rows would vanish into one cell."""
    rows: list[list[Cell]] = []
    try:
        for record in _records(text, separator, strict=True):
            rows.append([(_GUARD.sub("", cell) if "'" in cell else cell).strip() for cell in record])
    except csv.Error as error:
        raise InputError(f"{name}, row {len(rows) + 1}: the quotation marks do not pair up ({error}).") from None
    return rows


def as_cell(value: object) -> Cell:
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return float(value)
    return str(value).strip()
