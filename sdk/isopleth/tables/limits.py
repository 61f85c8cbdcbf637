"""How large a sheet may be. Each limit is checked before the work that it bounds."""

from isopleth.errors import InputError

MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
# A cell of a text file, a workbook or a column of text is a Python object, and ten times the size of a number.
MAX_TEXT_CELLS = 10_000_000
MAX_CELLS = 100_000_000
MAX_TEXT_BYTES = 250_000_000  # a text file, or a workbook when unpacked
MAX_BYTES = 1_000_000_000  # a Parquet file, packed or not


def check_size(name: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(f"{name} is too large: it has {size:,} {unit}, and the limit is {limit:,}.")


def check_shape(name: str, rows: int, columns: int, max_cells: int) -> None:
    check_size(name, rows, MAX_ROWS, "rows")
    check_size(name, columns, MAX_COLUMNS, "columns")
    check_size(name, rows * columns, max_cells, "cells")
