"""One cell as a number, by one stated rule for each way of writing it."""

import math
import re
import unicodedata
from enum import Enum
from functools import lru_cache
from typing import Literal, NamedTuple

from isopleth.alloys.notation import DASHES
from isopleth.tables.grids import Cell
from isopleth.tables.units import find_unit

type DecimalMark = Literal[".", ","]


class Form(Enum):
    """How a cell is written. The value is the rule for reading it, where there is one to state."""

    PLAIN = "a plain number"
    BLANK = "blank"
    UNKNOWN = "a missing value or a spreadsheet's error, read as blank"
    BALANCE = "the balance"
    ABSENT = "not detected or a trace, read as zero"
    UNTREATED = "no such step, read as blank"
    ROOM = "room temperature, read as 25 °C"
    SCATTER = "a value with its scatter, read as the value"
    RATIO = "a ratio to one, read as its first number"
    RANGE = "a range, read as its middle"
    BELOW = "an upper limit, read as half the limit"
    ABOVE = "a lower limit, read as the limit"
    ROUGH = "an approximate or footnoted value, read as the value"


class Parsed(NamedTuple):
    value: float
    form: Form
    unit: str = ""


_WORDS = {
    Form.BLANK: "|-|--|---|/|\\|.|na|n/a|n.a.|n.a|nan|null|none|nat|<na>|无",
    Form.UNKNOWN: "?|??|unknown|not measured|not tested|not reported|n.m.|n.r.|tbd|pending|missing|未测"
    "|#n/a|#div/0!|#value!|#ref!|#num!|#name?|#null!",
    Form.BALANCE: "bal|bal.|balance|balanced|rem|rem.|remainder|rest|rest.|base|matrix|余量|余|其余|基体",
    Form.ABSENT: "nd|n.d.|n.d|not detected|nil|tr|tr.|trace|traces|bdl|<lod|<dl|痕量",
    Form.UNTREATED: "as-cast|as cast|as-received|as received|as-built|as built|untreated|unaged|not aged|铸态",
    Form.ROOM: "rt|r.t.|room|room temp|room temp.|room temperature|ambient|室温",
}
_VALUES = {Form.ABSENT: (0.0, ""), Form.ROOM: (25.0, "°C")}
_BY_WORD = {word: form for form, words in _WORDS.items() for word in words.split("|")}
_NUMBER = r"[+-]?(?:\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?|\d[\d.,]*|[.,]\d+)(?:e[+-]?\d+| ?[x×*] ?10\^?[+-]?\d+)?"
_UNIT = r"(?:[^\W\d]|[%°*◦/])[\w%°/.^ ]{0,15}?"
_CELL = re.compile(
    r"(?:(?P<below><=?|≤|max\.?)|(?P<above>>=?|≥|min\.?)|(?P<rough>[~≈∼]|ca\.?|approx\.?|about))? ?"
    rf"(?P<number>{_NUMBER}) ?(?P<first_unit>{_UNIT})?? ?"
    rf"(?:\(? ?(?:±|\+/?-) ?(?P<scatter>{_NUMBER}) ?\)?|\((?P<digits>{_NUMBER})\)|"
    rf": ?(?P<divisor>1)|(?:-|~|to|\.\.\.?) ?(?P<high>{_NUMBER}))? ?"
    rf"(?P<unit>{_UNIT})?? ?(?:(?P<most>max\.?)|(?P<mark>[*†‡]+|\[\d+\]))?",
    re.IGNORECASE,
)
_GROUPED = {mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(?:\{mark}\d{{3}})+(?![\d{mark}eE])") for mark in ".,"}
_LONGEST = 48


def parse_cell(cell: Cell, mark: DecimalMark = ".") -> Parsed | None:
    """None for text that is not a number in any of the forms."""
    if isinstance(cell, float):
        return Parsed(cell, Form.BLANK if math.isnan(cell) else Form.PLAIN)
    return _parse_text(cell, mark) if len(cell) <= _LONGEST else None


def is_number(cell: Cell) -> bool:
    parsed = parse_cell(cell) or parse_cell(cell, ",")
    return parsed is not None and parsed.form not in _WORDS


def is_label(cell: Cell) -> bool:
    """Text that no column of numbers could hold."""
    return parse_cell(cell) is None and parse_cell(cell, ",") is None


def is_blank(cell: Cell) -> bool:
    parsed = parse_cell(cell)
    return parsed is not None and parsed.form in (Form.BLANK, Form.UNKNOWN)


def as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return " ".join(cell.split())
    return "" if math.isnan(cell) else f"{cell:.15g}"


@lru_cache(maxsize=4096)
def _parse_text(cell: str, mark: DecimalMark) -> Parsed | None:
    text = _plain(cell)
    if form := _BY_WORD.get(text.lower()):
        value, unit = _VALUES.get(form, (math.nan, ""))
        return Parsed(value, form, unit)
    if text.lower().lstrip("+-") in ("inf", "infinity", "∞"):
        return Parsed(math.inf, Form.PLAIN)
    match = _CELL.fullmatch(text)
    if not match:
        return None
    units = {find_unit(unit) for unit in match.group("first_unit", "unit") if unit}
    if None in units or len(units) > 1:
        return None
    try:
        return Parsed(*_evaluate(match, mark), unit=next(iter(units), None) or "")
    except ValueError:
        return None


def _plain(cell: str) -> str:
    """Superscripts are marked first, or 10³ would turn into 103."""
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[⁻⁰¹²³⁴-⁹])", "^", cell)).translate(DASHES)
    return re.sub(r"^10\^", "1e", " ".join(text.replace("’", "'").lstrip("'").split()))


def _evaluate(match: re.Match[str], mark: DecimalMark) -> tuple[float, Form]:
    value = _to_float(match["number"], mark)
    if match["high"]:
        high = _to_float(match["high"], mark)
        if high < value:
            raise ValueError("a date or a code, not a range")
        return (value + high) / 2, Form.RANGE
    if match["below"] or match["most"]:
        if value <= 0:
            raise ValueError("half of this limit does not lie below it")
        return value / 2, Form.BELOW
    if match["divisor"]:
        return value, Form.RATIO
    if match["above"]:
        return value, Form.ABOVE
    if match["scatter"] or match["digits"]:
        return value, Form.SCATTER
    return value, Form.ROUGH if match["rough"] or match["mark"] else Form.PLAIN


def _to_float(number: str, mark: DecimalMark) -> float:
    """The other mark groups thousands where it can, and is a decimal mark too where it cannot."""
    other = "," if mark == "." else "."
    if _GROUPED[other].match(number):
        number = number.replace(other, "")
    return float(re.sub(r"[x×*]10\^?", "e", re.sub(r"[ ']", "", number), flags=re.IGNORECASE).replace(",", "."))
