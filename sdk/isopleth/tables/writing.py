"""Tables as CSV that a spreadsheet shows as it was meant."""

import re

import pandas as pd

_FORMULA = re.compile(r"(?![+-]?[\d.,]*(?:[eE][+-]?\d+)?$)\s*[=+\-@]|[\t\r]")


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula. An apostrophe keeps it text."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """Excel takes a file for UTF-8 only if it has the byte order mark."""
    safe = frame.set_axis([as_text(str(name)) for name in frame.columns], axis="columns")
    for place, dtype in enumerate(frame.dtypes):
        if dtype.kind == "O":
            safe.isetitem(
                place, frame.iloc[:, place].map(lambda cell: as_text(cell) if isinstance(cell, str) else cell)
            )
    text = safe.to_csv(index=False, lineterminator="\n")
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
