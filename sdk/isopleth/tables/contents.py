"""Which columns hold the contents of elements. A symbol in the header is not enough: `V` may be a voltage."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from isopleth.alloys import Basis
from isopleth.alloys.compositions import ROUNDING
from isopleth.alloys.notation import stated_basis
from isopleth.errors import InputError
from isopleth.tables.columns import Column
from isopleth.tables.sheets import Sheet
from isopleth.tables.symbols import Content, as_content, could_be_content, in_one_basis, is_lumped, one_set

# What the rows add up to: 100, 1, nothing in particular (molar ratios), or a part of the alloy only.
type Scale = Literal["percent", "fraction", "ratio", "partial"]

_RATIO = re.compile(r"(?<![a-z])ratios?\b|摩尔比", re.IGNORECASE)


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
    sheet: Sheet,
    *,
    basis: Basis | None,
    balance: str | None,
    excluded: Collection[str],
    ignored: Collection[str] = (),
    expected: Collection[str] = (),
) -> Contents:
    """`excluded` and `ignored` are headers. `expected` are the elements that the first sheet had columns for."""
    free = [column for column in sheet.columns if column.header not in excluded]
    named = [one for column in free if (one := as_content(column, sheet, expected))]
    plausible = [one for one in named if could_be_content(one, sheet)]
    possible = _without_abbreviations(plausible)
    candidates = one_set(in_one_basis(possible, basis), ignored)
    spare = [one.column for one in named if one.column.unit == "g" or (one in possible and one not in candidates)]
    columns = _without_intruders(_without_ignored(candidates, ignored, balance), sheet, balance)
    scale = _scale(columns, basis, balance)
    stated = {one.basis for one in columns} - {None}
    if scale != "partial":
        _check_distinct(columns, stated)
    elif not expected and not _is_plainly_chemical(columns):
        columns = []
    doubted = tuple(one.column for one in plausible if one not in columns and one.column not in spare)
    basis = stated.pop() if stated else stated_basis(sheet.remarks)
    return Contents(tuple(columns), scale, basis, tuple(spare), doubted)


def _is_plainly_chemical(columns: list[Content]) -> bool:
    """Without a sum to go by, `x_B` alone or `N`, `S` and `I` are more likely something else."""
    with_basis = [one for one in columns if one.basis and (one.column.unit or len(columns) > 1)]
    return bool(with_basis) or sum(not one.doubtful and one.written[0].isupper() for one in columns) > 1


def _without_ignored(candidates: list[Content], ignored: Collection[str], balance: str | None) -> list[Content]:
    """An ignored column still counts where the rows do not add up without it."""
    kept = [one for one in candidates if one.column.header not in ignored]
    if len(kept) == len(candidates) or _has_balance(kept, balance):
        return kept
    return candidates if _exact_share(candidates) > _exact_share(kept) else kept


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
        or ((one.basis or one.expected or proper[0] < place < proper[-1]) and one.element not in named_properly)
    ]
    return named if len(kept) < len(named) and _exact_share(named) > max(0.5, _exact_share(kept)) else kept


def _without_intruders(columns: list[Content], sheet: Sheet, balance: str | None) -> list[Content]:
    """Leave out doubtful columns where the rest then adds up or, with no sum to go by, where they stand apart."""
    doubtful = [one for one in columns if one.doubtful]
    if _exact_share(columns) < 0.5 and not _has_balance([one for one in columns if not one.doubtful], None):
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
    return [one for one in columns if low <= places[one] <= high or one.is_minor]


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
    vouched = basis or _has_balance(columns, balance) or not all(one.doubtful for one in columns)
    if not columns or not (vouched or _exact_share(columns) >= 0.9):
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
