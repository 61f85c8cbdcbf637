"""Which columns hold the contents of elements. A symbol in the header is not enough: `V` may be a voltage."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal, TypeAlias

import numpy as np

from isopleth.alloys import Basis
from isopleth.alloys.compositions import ROUNDING
from isopleth.alloys.elements import find_symbol
from isopleth.alloys.notation import stated_basis
from isopleth.errors import InputError
from isopleth.tables.cells import Form, is_number, parse_cell
from isopleth.tables.columns import Column, Numbers
from isopleth.tables.sheets import Sheet
from isopleth.tables.units import convert

# What the rows add up to: 100, 1, nothing in particular (molar ratios), or a part of the alloy only.
Scale: TypeAlias = Literal["percent", "fraction", "ratio", "partial"]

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
_RATIO = re.compile(r"(?<![a-z])ratios?\b|摩尔比", re.IGNORECASE)
_CONTENT_UNITS = ("", "%", "at.%", "wt.%", "ppm")
_ALSO_QUANTITIES = {"As", "Ac", "Ar", "At", "Pa", "Ra", "Tb", "Tc", "Tl", "Tm"}
_TRANSFORMATION_TEMPERATURES = {"ms", "mf", "mp", "af", "ap"}


@dataclass(frozen=True, eq=False)
class Content:
    element: str
    written: str  # the symbol or name, as the header has it
    basis: Basis | None  # where the header states it
    column: Column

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
        return self.column.unit in ("", "%") and (len(self.element) == 1 or self.element in _ALSO_QUANTITIES)


@dataclass(frozen=True)
class Contents:
    """A sheet's element columns, one for each element."""

    columns: tuple[Content, ...]
    scale: Scale
    basis: Basis | None  # where the sheet states it
    spare: tuple[Column, ...] = ()  # the same elements again: in the other basis, as analysed, or in grams
    doubted: tuple[Column, ...] = ()  # headed by a symbol and holding what could be contents, yet not taken as such

    @property
    def complete(self) -> bool:
        return self.scale != "partial"


def find_contents(
    sheet: Sheet, *, basis: Basis | None, balance: str | None, excluded: Collection[str], ignored: Collection[str] = ()
) -> Contents:
    """An `ignored` column still counts where the rows do not add up without it."""
    named = [one for column in sheet.columns if column.header not in excluded and (one := _as_content(column, sheet))]
    grams = [one.column for one in named if one.column.unit == "g"]
    plausible = [one for one in named if _could_be_content(one, sheet)]
    possible = _without_abbreviations(plausible)
    candidates = _one_set(_in_one_basis(possible, basis), ignored)
    spare = [one.column for one in possible if one not in candidates]
    columns = [one for one in candidates if one.column.header not in ignored]
    if (
        len(columns) < len(candidates)
        and not _has_balance(columns, balance)
        and _exact_share(candidates) > _exact_share(columns)
    ):
        columns = candidates
    columns = _without_intruders(columns, sheet, balance)
    scale = _scale(columns, basis, balance)
    stated = {one.basis for one in columns} - {None}
    if scale != "partial":
        _check_distinct(columns, stated)
    elif not stated and sum(not one.doubtful and one.column.name[0].isupper() for one in columns) < 2:
        columns = []
    doubted = tuple(one.column for one in plausible if one not in columns and one.column not in spare)
    basis = stated.pop() if stated else stated_basis(sheet.remarks)
    return Contents(tuple(columns), scale, basis, (*spare, *grams), doubted)


def _as_content(column: Column, sheet: Sheet) -> Content | None:
    match = _AROUND_SYMBOL.fullmatch(column.name)
    element = find_symbol(match["symbol"]) if match else None
    if not match or not element or not column.is_numeric or is_lumped(column, sheet):
        return None
    abbreviated = _ABBREVIATED.get((match["after"] or match["before"] or "").lower())
    return Content(
        element, match["symbol"], stated_basis(column.unit) or stated_basis(column.above) or abbreviated, column
    )


def is_lumped(column: Column, sheet: Sheet) -> bool:
    """The content of several elements together. RE is rhenium only where every header is in capitals."""
    named = _LUMPED.fullmatch(column.name) and column.is_numeric
    return bool(named) and any(other.name != other.name.upper() for other in sheet.columns)


def _could_be_content(one: Content, sheet: Sheet) -> bool:
    if one.column.unit not in _CONTENT_UNITS:
        return False
    if one.element == "As" and any(other.name.lower() in _TRANSFORMATION_TEMPERATURES for other in sheet.columns):
        return bool(one.column.unit)
    mark = one.column.evident_mark or one.column.sheet_mark or "."
    values = [parsed.value for cell in one.column.sample if is_number(cell) and (parsed := parse_cell(cell, mark))]
    impossible = sum(not 0 <= value <= 100 for value in values) if one.column.unit != "ppm" else 0
    return impossible <= len(values) * (0.1 if one.doubtful else 0.5)


def _without_abbreviations(named: list[Content]) -> list[Content]:
    """Beside `Cr` and `Ti`, `CR` is cold rolling, unless it stands among them or fills their sum."""
    proper = [place for place, one in enumerate(named) if len(one.written) == 2 and one.written == one.element]
    if not proper:
        return named
    named_properly = {one.element for one in named if one.written == one.element}
    kept = [
        one
        for place, one in enumerate(named)
        if len(one.written) != 2
        or one.written == one.element
        or ((one.basis or proper[0] < place < proper[-1]) and one.element not in named_properly)
    ]
    return named if len(kept) < len(named) and _exact_share(named) > max(0.5, _exact_share(kept)) else kept


def _in_one_basis(candidates: list[Content], wanted: Basis | None) -> list[Content]:
    """A melt list gives each element in at.% and in wt.%."""
    at, wt = ({one.element for one in candidates if one.basis == basis} for basis in ("at", "wt"))
    if not at & wt:
        return candidates
    other = "wt" if at > wt or (at == wt and wanted != "wt") else "at"
    return [one for one in candidates if one.basis != other]


def _one_set(candidates: list[Content], ignored: Collection[str]) -> list[Content]:
    """Of nominal and analysed contents, the nominal count: they are what is known before melting."""

    def preference(one: Content) -> tuple[bool, bool]:
        return one.column.header not in ignored, bool(_NOMINAL.search(f"{one.column.above} {one.column.header}"))

    by_element = {one.element: [other for other in candidates if other.element == one.element] for one in candidates}
    if sum(len(columns) > 1 for columns in by_element.values()) < 2:
        return candidates
    return [max(columns, key=preference) for columns in by_element.values()]


def _without_intruders(columns: list[Content], sheet: Sheet, balance: str | None) -> list[Content]:
    """Leave out doubtful columns where the rest then adds up or, with no sum to go by, where they stand apart."""
    doubtful = [one for one in columns if one.doubtful]
    if _exact_share(columns) < 0.5:
        for intruders in (*combinations(doubtful, 1), *combinations(doubtful, 2), doubtful):
            if _exact_share(rest := [one for one in columns if one not in intruders]) >= 0.9:
                return rest
    order = [column for column in sheet.columns if not is_lumped(column, sheet)]
    places = {one: order.index(one.column) for one in columns}
    sure = [places[one] for one in columns if not one.doubtful or one.element == balance]
    if not sure or _exact_share(columns) >= 0.5:
        return columns
    low, high = min(sure), max(sure)
    while low - 1 in places.values():
        low -= 1
    while high + 1 in places.values():
        high += 1
    return [one for one in columns if low <= places[one] <= high]


def _totals(columns: list[Content]) -> np.ndarray:
    totals = np.sum([one.amounts for one in columns], axis=0)
    return totals[totals > 0] if len(columns) > 1 and totals.any() else np.zeros(1)


def _exact_share(columns: list[Content]) -> float:
    """The share of rows that total 100, or 1."""
    totals = _totals(columns)
    return max(float(np.mean(np.abs(totals * factor - 100) <= ROUNDING)) for factor in (1, 100))


def _has_balance(columns: list[Content], balance: str | None) -> bool:
    return bool(balance and columns) or any(one.numbers.balance.any() for one in columns)


def _scale(columns: list[Content], basis: Basis | None, balance: str | None) -> Scale:
    totals = _totals(columns)
    if (
        not _has_balance(columns, balance)
        and not basis
        and all(one.doubtful for one in columns)
        and _exact_share(columns) < 0.9
    ):
        return "partial"
    listed = balance is None or any(one.element == balance and one.amounts.any() for one in columns)
    if np.mean(np.abs(totals - 1) <= 0.03) >= 0.9 and listed and not _has_balance(columns, None):
        return "fraction"
    if _has_balance(columns, balance) or np.mean(np.abs(totals - 100) <= 10) > 0.5:
        return "percent"
    if basis != "wt" and all(_RATIO.search(f"{one.column.above} {one.column.header}") for one in columns):
        return "ratio"
    ones = np.sum([one.amounts == 1 for one in columns], axis=0)
    by_weight = basis == "wt" or any(one.basis or one.column.unit for one in columns)
    return "ratio" if len(columns) > 2 and np.mean(ones >= 2) > 0.5 and not by_weight else "partial"


def _check_distinct(columns: list[Content], bases: set[Basis | None]) -> None:
    for one, other in combinations(columns, 2):
        headers = f"{one.column.header!r} and {other.column.header!r}"
        if one.element == other.element:
            raise InputError(f"The columns {headers} both give {one.element}. Leave one out with --ignore.")
        if len(bases) > 1 and {one.basis, other.basis} == bases:
            raise InputError(f"The columns {headers} mix at.% and wt.%. Give every element in one of the two.")
