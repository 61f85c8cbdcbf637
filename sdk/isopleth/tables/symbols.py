"""A column that is headed by an element's symbol, and what the header and cells alone tell of it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from isopleth.alloys import Basis
from isopleth.alloys.elements import find_symbol
from isopleth.alloys.notation import stated_basis
from isopleth.tables.cells import Form, is_number, parse_cell
from isopleth.tables.columns import Column, Numbers
from isopleth.tables.sheets import Sheet
from isopleth.tables.units import convert

_AROUND_SYMBOL = re.compile(
    r"(?:(?:(?P<before>at|wt|x|w)|c|comp|conc|element|nominal|actual|measured)[_ (\[]+)??"
    r"(?P<symbol>[a-z]+?|[一-鿿])[)\]]?"
    r"(?:[_ ]+(?:(?P<after>at|wt)p?|content|conc\.?|concentration|frac|fraction|ratio|"
    r"nom(?:inal|\.)?|target|actual|meas(?:ured|\.)?|ed[sx]|icp|xrf)| ?含量)?",
    re.IGNORECASE,
)
_ABBREVIATED: dict[str, Basis] = {"at": "at", "x": "at", "wt": "wt", "w": "wt"}
_NOMINAL = re.compile(r"(?<![a-z])(?:nom|target|design|aim)|名义|设计", re.IGNORECASE)
_LUMPED = re.compile(r"RE|REE|MM|(?i:rare earths?|mischmetal|others?|impurities)|稀土")
_CONTENT_UNITS = ("", "%", "at.%", "wt.%", "ppm")
_ALSO_QUANTITIES = {"As", "Ac", "Ar", "At", "Pa", "Ra", "Tb", "Tc", "Tl", "Tm"}
_TRANSFORMATION_TEMPERATURES = {"ms", "mf", "mp", "af", "ap"}


@dataclass(frozen=True, eq=False)
class Content:
    element: str
    written: str  # the symbol or name, as the header has it
    basis: Basis | None  # where the header states it
    column: Column
    expected: bool = False  # the first sheet had this element

    @cached_property
    def numbers(self) -> Numbers:
        return self.column.numbers(allowed=(Form.BALANCE, Form.ABSENT))

    @cached_property
    def amounts(self) -> np.ndarray:
        """Blank is zero, and so far the balance is too."""
        values, unit = np.nan_to_num(self.numbers.values), self.numbers.unit
        return convert(values, unit, "%") if unit == "ppm" else values

    @property
    def doubtful(self) -> bool:
        """Its symbol also stands for a quantity, and no unit tells which is meant."""
        ambiguous = len(self.element) == 1 or self.element in _ALSO_QUANTITIES
        return ambiguous and self.column.unit in ("", "%") and not self.expected

    @property
    def is_minor(self) -> bool:
        """Small and fractional, as carbon is and a voltage or a count is not."""
        return self.amounts.max() < 3 and bool((self.amounts % 1).any())


def as_content(column: Column, sheet: Sheet, expected: Collection[str]) -> Content | None:
    match = _AROUND_SYMBOL.fullmatch(column.name)
    element = find_symbol(match["symbol"]) if match else None
    if not match or not element or not column.is_numeric or is_lumped(column, sheet):
        return None
    abbreviated = _ABBREVIATED.get((match["after"] or match["before"] or "").lower())
    basis = stated_basis(column.unit) or stated_basis(column.above) or abbreviated
    return Content(element, match["symbol"], basis, column, element in expected)


def is_lumped(column: Column, sheet: Sheet) -> bool:
    """The content of several elements together. RE is rhenium only where every header is in capitals."""
    named = _LUMPED.fullmatch(column.name) and column.is_numeric
    return bool(named) and any(other.name != other.name.upper() for other in sheet.columns)


def could_be_content(one: Content, sheet: Sheet) -> bool:
    if one.column.unit not in _CONTENT_UNITS:
        return False
    if one.element == "As" and any(other.name.lower() in _TRANSFORMATION_TEMPERATURES for other in sheet.columns):
        return bool(one.column.unit)
    mark = one.column.evident_mark or one.column.sheet_mark or "."
    values = [parsed.value for cell in one.column.sample if is_number(cell) and (parsed := parse_cell(cell, mark))]
    impossible = sum(not 0 <= value <= 100 for value in values) if one.column.unit != "ppm" else 0
    return impossible <= len(values) * (0.1 if one.doubtful else 0.5)


def in_one_basis(candidates: list[Content], wanted: Basis | None) -> list[Content]:
    """A melt list gives each element in at.% and in wt.%."""
    at, wt = ({one.element for one in candidates if one.basis == basis} for basis in ("at", "wt"))
    if not at & wt:
        return candidates
    other = "wt" if at > wt or (at == wt and wanted != "wt") else "at"
    return [one for one in candidates if one.basis != other]


def one_set(candidates: list[Content], ignored: Collection[str]) -> list[Content]:
    """Of nominal and analysed contents, the nominal count: they are what is known before melting."""

    def preference(one: Content) -> tuple[bool, bool]:
        return one.column.header not in ignored, bool(_NOMINAL.search(f"{one.column.above} {one.column.header}"))

    by_element = {one.element: [other for other in candidates if other.element == one.element] for one in candidates}
    if sum(len(columns) > 1 for columns in by_element.values()) < 2:
        return candidates
    return [max(columns, key=preference) for columns in by_element.values()]
