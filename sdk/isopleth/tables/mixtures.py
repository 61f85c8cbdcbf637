"""A sheet's compositions, from its element columns or from its alloy names."""

from contextlib import suppress

import numpy as np

from isopleth.alloys import Alloy, Basis, Compositions, parse_alloy
from isopleth.alloys.compositions import ROUNDING
from isopleth.alloys.elements import find_symbol
from isopleth.alloys.notation import stated_basis
from isopleth.errors import InputError
from isopleth.tables.columns import Column, listed_rows
from isopleth.tables.contents import Contents
from isopleth.tables.sheets import Sheet
from isopleth.tables.symbols import Content
from isopleth.tables.vocabulary import names_alloys

# A row further than this from 100 % is a slip, or lacks its balance: scaling it would invent an alloy.
_MOST_MISSING = 20
_MOST_PURE = 0.2
_SAMPLED_NAMES = 200


def from_contents(contents: Contents, basis: Basis, balance: str | None) -> tuple[Compositions, list[str]]:
    columns = sorted(contents.columns, key=lambda one: one.element)
    rows = columns[0].column.rows
    for one in columns:
        if len(negative := np.flatnonzero(one.amounts < 0)):
            raise one.column.fault(negative[0], "a content cannot be negative.")
    amounts = {one.element: one.amounts * (100 if contents.scale == "fraction" else 1) for one in columns}
    marked = {one.element: one.numbers.balance for one in columns}
    notes = [note for one in contents.columns for note in one.numbers.notes]
    if any(np.isnan(one.numbers.values[~one.numbers.balance]).any() for one in columns):
        notes.append("A blank or a dash in an element's column is zero.")
    unmarked = ~np.any(list(marked.values()), axis=0)
    notes += _check_bare(columns, unmarked & ~np.any(list(amounts.values()), axis=0), balance)
    if balance:
        marked[balance] = marked.get(balance, False) | unmarked
    notes += _fill_balance(amounts, marked, rows)
    elements = sorted(amounts)
    matrix = np.column_stack([amounts[element] for element in elements])
    if contents.scale == "ratio":
        notes.append("The element columns are molar ratios, as in Al0.5CoCrFeNi.")
    else:
        notes += _check_totals(matrix.sum(axis=1), rows)
    return Compositions.of(elements, matrix, basis), notes


def _check_bare(columns: list[Content], bare: np.ndarray, balance: str | None) -> list[str]:
    """A row without contents is the pure balance. Many that are simply empty rather mean "as above"."""
    rows = columns[0].column.rows
    empty = bare & ~np.any([one.column.filled for one in columns], axis=0)
    if not balance or empty.mean() > _MOST_PURE:
        _refuse(rows, empty if balance else bare, "no element has a content. Fill the row in, or delete it.")
    return [f"There is nothing but {balance} in {listed_rows(rows[bare])}."] if bare.any() else []


def _fill_balance(amounts: dict[str, np.ndarray], marked: dict[str, np.ndarray], rows: np.ndarray) -> list[str]:
    _refuse(rows, np.sum(list(marked.values()), axis=0) > 1, "two elements are marked as the balance.")
    notes = []
    for element in [element for element, cells in marked.items() if cells.any()]:
        rest = 100 - sum((values for other, values in amounts.items() if other != element), np.zeros(len(rows)))
        _refuse(
            rows,
            marked[element] & (rest < -ROUNDING),
            f"the other elements exceed 100 %, so {element} cannot be the balance.",
        )
        written = amounts.get(element, np.zeros(len(rows)))
        notes.append(f"{element} is the balance: 100 minus the rest.")
        if (replaced := marked[element] & (written > 0) & (np.abs(written - rest) > ROUNDING)).any():
            notes.append(f"That replaces another content of {element} in {listed_rows(rows[replaced])}.")
        amounts[element] = np.where(marked[element], rest.clip(0).round(10), written)
    return notes


def _check_totals(totals: np.ndarray, rows: np.ndarray) -> list[str]:
    error = np.abs(totals - 100)
    if (far := error > _MOST_MISSING).any():
        _refuse(
            rows, far, f"the elements total {totals[far][0]:.4g} %. Correct the row, or name the rest with --balance."
        )
    if not (off := error > ROUNDING + 1e-9).any():
        return []
    low, high = f"{totals[off].min():.4g}", f"{totals[off].max():.4g}"
    span = low if low == high else f"{low} to {high}"
    return [
        f"The elements sum to {span} % in {listed_rows(rows[off])}. "
        "They are scaled to 100; --balance names the rest instead."
    ]


def _refuse(rows: np.ndarray, faulty: np.ndarray, cause: str) -> None:
    if faulty.any():
        raise InputError(f"In row {rows[faulty][0]}, {cause}")


def from_names(column: Column, basis: Basis | None, subscripts: Basis) -> tuple[Compositions, list[str]]:
    places = {name: place for place, name in enumerate(dict.fromkeys(column.texts))}
    codes = np.array([places[name] for name in column.texts])
    alloys = [_parse_cell(column, name, basis, subscripts) for name in places]
    doubts: dict[str, list[str]] = {}
    for name, alloy in zip(places, alloys, strict=True):
        for note in alloy.notes:
            doubts.setdefault(note, []).append(name)
    notes = [
        f"{note}: {names[0]!r}, {listed_rows(column.rows[np.isin(codes, [places[name] for name in names])])}."
        for note, names in doubts.items()
    ]
    return Compositions.of_alloys(alloys).take(codes), notes


def _parse_cell(column: Column, name: str, basis: Basis | None, subscripts: Basis) -> Alloy:
    try:
        if not name:
            raise InputError("the alloy's name is blank. Fill it in, or delete the row.")
        return parse_alloy(name, basis, subscripts=subscripts)
    except InputError as error:
        raise column.fault(column.texts.tolist().index(name), str(error)) from None


def basis_of_names(column: Column, sheet: Sheet) -> Basis | None:
    return stated_basis(f"{column.header} {column.unit} {column.above}") or stated_basis(sheet.remarks)


def find_names(columns: list[Column]) -> Column | None:
    """The column in which most cells are alloys. Its header may vouch for it, so that bad cells are reported."""
    shares = {column: _alloy_share(column) for column in columns if not column.is_numeric}
    found = [column for column, share in shares.items() if share >= (0.3 if names_alloys(column) else 0.7)]
    return max(found, key=lambda column: (names_alloys(column), shares[column]), default=None)


def unread_names(columns: list[Column]) -> list[str]:
    """Why a column whose header promises alloys gave none."""
    for column in columns:
        if names_alloys(column) and not column.is_numeric:
            try:
                from_names(column, "at", "at")
            except InputError as error:
                return [f"There are no descriptors, for want of compositions. {error}"]
    return []


def _alloy_share(column: Column) -> float:
    names = [str(cell) for cell in column.sample[:: len(column.sample) // _SAMPLED_NAMES + 1]]
    alloys = list(filter(_is_alloy, names))
    return len(alloys) / len(names) if not all(map(find_symbol, alloys)) else 0  # "Ar" and "He" are atmospheres


def _is_alloy(name: str) -> bool:
    """Codes in capitals, such as HIP or WC, parse by accident."""
    with suppress(InputError):
        return bool(parse_alloy(name, "at")) and (name != name.upper() or "-" in name)
    return False


def disagreements(names: Column, compositions: Compositions, basis: Basis) -> list[str]:
    """Where a sheet has both, a name that contradicts the element columns points to a slip in one of them."""
    percent = compositions.percent(basis)
    differs = np.zeros(len(compositions), dtype=bool)
    places: dict[str, list[int]] = {}
    for place, name in enumerate(names.texts):
        places.setdefault(name, []).append(place)
    for name, rows in places.items():
        with suppress(InputError):
            named = Compositions.of_alloys([parse_alloy(name, basis)])
            contents = dict(zip(named.elements, named.percent(basis)[0], strict=True))
            expected = [contents.get(element, 0) for element in compositions.elements]
            differs[rows] = np.abs(percent[rows] - expected).max(axis=1) > 2
    if not differs.any():
        return []
    return [
        f"{names.header!r} differs from the element columns by over 2 % in {listed_rows(names.rows[differs])}. "
        "The columns count."
    ]
