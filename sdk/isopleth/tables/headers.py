"""Where a grid's table begins, and what its columns are called."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from isopleth.alloys.elements import SYMBOLS, find_symbol
from isopleth.alloys.notation import stated_basis, without_basis
from isopleth.errors import InputError
from isopleth.tables.cells import as_text, is_label, is_number
from isopleth.tables.grids import Cell
from isopleth.tables.units import find_unit

_SEARCHED_ROWS = 60
_BRACKETED = re.compile(r"(?<=\S) ?[(\[]([^()\[\]]*)[)\]]")
_SHARE_OF = re.compile(r"([xwc] ?[(\[](\w+)[)\]])(.*)")  # w(H)/% is hydrogen, with no unit of hours
_TRAILING = re.compile(r"(?: ?[,/] ?| in |[_ ])(?=(\S+(?: ?%)?)$)")
_SPACING = re.compile(r"\s|(?<=[a-z])[-–_](?=[a-z])|(?<=[a-z])\.$")
_MEANINGLESS_ALONE = re.compile(r"(mean|average|avg\.?|value|sd|std\.?|error|±|min\.?|max\.?|exp\.?|calc\.?)", re.I)


class Heading(NamedTuple):
    header: str
    name: str
    unit: str = ""
    above: str = ""


def heading(header: str, unit: str = "", above: str = "") -> Heading:
    """`unit` is from a row of units."""
    name, own_unit = _split_unit(header)
    return Heading(header, name or header, own_unit or unit, above)


def folded(text: str) -> str:
    """For comparing names, whatever their letter case, spacing and hyphens: "As-cast." is "as cast"."""
    return _SPACING.sub("", unicodedata.normalize("NFKC", text).casefold())


def _split_unit(header: str) -> tuple[str, str]:
    text = unicodedata.normalize("NFKC", header.replace("˚", "°").replace("$^\\circ$", "°").replace("$\\mu$", "μ"))
    if basis := stated_basis(text):
        return " ".join(without_basis(text).split()).strip(" ,._/"), f"{basis}.%"
    if (share := _SHARE_OF.fullmatch(text)) and share[2] in SYMBOLS:
        return share[1], find_unit(share[3]) or ""
    if remarks := _BRACKETED.findall(text):
        name = _BRACKETED.sub("", text).strip(" ,")
        return name, find_unit(remarks[-1]) or find_unit(remarks[-1].split(",")[0]) or ""
    for match in _TRAILING.finditer(text):
        unit = find_unit(match[1])
        # "Phase A" and "x_N" name no unit, though "T_K" and "time, s" do.
        if unit and (len(match[1]) > 1 or match[0].strip() in (",", "/", "in") or unit in ("K", "h", "%")):
            return text[: match.start()], unit
    return (text.strip("% "), "%") if "%" in (text[:1], text[-1:]) else (text, "")


def find_header(rows: list[list[Cell]], name: str) -> range:
    """The positions of the header's rows, among rows that are not empty. Above them is a title, below them data."""
    top = rows[:_SEARCHED_ROWS]
    numeric = _numeric_columns(rows[len(top) // 3 :][:200])
    spans = [_span(top, start, numeric) for start in range(len(top))]
    covers = [len({column for row in span for column in _filled(top[row])}) for span in spans]
    span = next(span for span, cover in zip(spans, covers, strict=True) if cover >= 0.7 * max(covers))
    while len(span) > 1 and _is_title(top[span[0]], top[span[1]]):
        span = span[1:]
    named = [top[row][column] for row in span for column in numeric]
    if any(map(is_number, named)) and not any(map(is_label, named)):
        raise InputError(f"{name} has no header: its first row holds numbers. Add a row that names the columns.")
    return span


def _filled(row: list[Cell]) -> list[int]:
    return [column for column, cell in enumerate(row) if cell != ""]


def _numeric_columns(rows: list[list[Cell]]) -> list[int]:
    columns = enumerate(zip(*rows, strict=True))
    return [i for i, cells in columns if sum(map(is_number, cells)) >= max(1, sum(map(is_label, cells)))]


def _span(rows: list[list[Cell]], start: int, numeric: list[int]) -> range:
    end = start + 1
    while end < len(rows) and _continues_header(rows[end], numeric):
        end += 1
    return range(start, end)


def _continues_header(row: list[Cell], numeric: list[int]) -> bool:
    """Words stand where the data has numbers."""
    cells = [row[column] for column in numeric]
    labels = sum(map(is_label, cells))
    return not any(map(is_number, cells)) and labels > 0 and (_is_units(row) or labels > 1 or labels == len(cells))


def _is_units(row: list[Cell]) -> bool:
    texts = [text for cell in row if (text := as_text(cell)).strip("-–—/")]
    units = [text for text in texts if (find_unit(text) and not _is_symbol(text)) or text[0] in "(["]
    return bool(units) and 2 * sum(bool(find_unit(text)) or text in units for text in texts) > len(texts)


def _is_symbol(text: str) -> bool:
    return text != "K" and find_symbol(text) == text


def _is_title(upper: list[Cell], lower: list[Cell]) -> bool:
    return len(_filled(upper)) == 1 and _filled(upper)[0] <= _filled(lower)[0] and not _is_units(lower)


def read_headings(rows: list[list[Cell]]) -> list[Heading]:
    """From one to three rows: shared headers, names, units. A column that has no header gets an empty one."""
    has_units = len(rows) > 1 and _is_units(rows[-1])
    texts = [[as_text(cell) for cell in row] for row in rows]
    blank = [""] * len(texts[0])
    units = [find_unit(text) or text.strip("()[]-–—/ ") for text in texts.pop()] if has_units else blank
    lower = texts[-1]
    upper = texts[-2] if len(texts) > 1 else blank
    if has_units and len(texts) == 1:  # one header may be merged over several units: Ni, in at.% and wt.%
        lower = _spread(lower, units)
    shared = _spread(upper, lower)
    alone = [one if shared.count(one) == 1 else "" for one in upper]
    headings = [_join(*cells) for cells in zip(upper, alone, shared, lower, units, strict=True)]
    return _told_apart(headings)


def _spread(upper: list[str], lower: list[str]) -> list[str]:
    """A merged cell is written in its first column only. It reaches to the right while there are cells below."""
    spread = list(upper)
    for column in range(1, len(upper)):
        if not upper[column] and lower[column] and lower[column - 1]:
            spread[column] = spread[column - 1]
    return spread


def _join(upper: str, alone: str, shared: str, lower: str, unit: str) -> Heading:
    """`alone` is the upper header where it stands over this column only, so that what is below may be its unit."""
    if not lower or lower == upper:
        return heading(upper, unit)
    if alone and not unit and not _is_symbol(lower) and (own_unit := find_unit(lower)) and not lower.istitle():
        return heading(upper, own_unit)
    if shared and (_MEANINGLESS_ALONE.fullmatch(lower) or is_number(lower)):
        return heading(f"{shared} {lower}", unit)
    return heading(lower, unit, shared)


def _told_apart(headings: list[Heading]) -> list[Heading]:
    """Equal names take the header above them, or their unit, where that differs."""
    counts = Counter(one.header for one in headings)
    under = Counter((one.header, one.above) for one in headings)

    def longer(one: Heading) -> Heading:
        if under[one.header, one.above] > 1:
            return one._replace(header=f"{one.header} ({one.unit})") if one.unit not in one.header else one
        name = one.name if find_symbol(one.name) else f"{one.above} {one.name}".strip()
        return one._replace(header=f"{one.above} {one.header}".strip(), name=name)

    return [longer(one) if one.header and counts[one.header] > 1 else one for one in headings]
