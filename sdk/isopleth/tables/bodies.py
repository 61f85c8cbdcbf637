"""Which of the rows below a header are data: not totals, remarks, or the header over again."""

import re
from collections import Counter
from contextlib import suppress

import numpy as np

from isopleth.alloys import parse_alloy
from isopleth.alloys.elements import find_symbol
from isopleth.errors import InputError
from isopleth.tables.cells import is_label
from isopleth.tables.columns import listed_rows
from isopleth.tables.grids import Cell
from isopleth.tables.headers import Heading

REMARK = "a remark"
_UNFILLED = "a numbered row with nothing in it"
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|std\.?( ?dev)?|stdev|sd|standard deviation|min(imum)?|"
    r"max(imum)?|count|平均值?|合计|总计|标准差|summe|mittelwert)[.:]?",
    re.IGNORECASE,
)


def rows_to_skip(body: dict[int, list[Cell]], header: list[list[Cell]], headings: list[Heading]) -> dict[int, str]:
    """With the reason, by the row's number."""
    named = [place for place, one in enumerate(headings) if one.header]
    numbered = named[0] if len(named) > 2 and not find_symbol(headings[named[0]].name) else None
    reasons = {number: _why_not_data(row, header, len(named), numbered) for number, row in body.items()}
    lone = [number for number, why in reasons.items() if why in (REMARK, _UNFILLED)]
    if len(lone) == len(body):  # a list of samples that are yet to be measured
        return {}
    return {number: why for number, why in reasons.items() if why}


def _why_not_data(row: list[Cell], header: list[list[Cell]], width: int, numbered: int | None) -> str:
    """`numbered` is the column that may hold the rows' numbers."""
    first = next(cell for cell in row if cell != "")
    if row in header:
        return "the header again"
    if isinstance(first, str) and _SUMMARY.fullmatch(first):
        return "a summary of other rows"
    if row.count("") < len(row) - 1 or width == 1:
        return ""
    if not is_label(first):
        return _UNFILLED if row.index(first) == numbered else ""
    return REMARK if (width > 2 or " " in str(first)) and not _is_alloy(str(first)) else ""


def _is_alloy(text: str) -> bool:
    with suppress(InputError):
        return bool(parse_alloy(text, "at"))
    return False


def check_lengths(name: str, rows: dict[int, list[Cell]], width: int) -> list[str]:
    """In a text file, a separator too many or too few moves the cells after it into the wrong columns."""
    usual = Counter(map(len, rows.values())).most_common(1)[0][0] if rows else width
    for number, row in rows.items():
        if len(row) > width and (len(row) > usual or any(cell != "" for cell in row[width:])):
            raise InputError(
                f"{name}, row {number}: there are {len(row)} cells under {width} headers. "
                "Put quotation marks around a cell that holds the separator."
            )
    short = np.array([number for number, row in rows.items() if len(row) < min(width, usual)])
    return [f"There are too few cells in {listed_rows(short)}: the last columns are blank."] if len(short) else []
