"""Which columns a model reads, and how. The first sheet settles it; every later one is read the same way."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal, Self

import numpy as np

from isopleth.alloys import Basis, Compositions
from isopleth.errors import InputError, unknown_name
from isopleth.stored import Stored
from isopleth.tables.cells import Form
from isopleth.tables.columns import Column, counted
from isopleth.tables.contents import Contents, find_contents
from isopleth.tables.mixtures import basis_of_names, find_names, from_contents, from_names
from isopleth.tables.sheets import Sheet
from isopleth.tables.units import convert, convertible

type FieldKind = Literal["number", "content", "category", "text"]  # a content is a number whose blank is zero

_WORDS_IN_NUMBERS = {"number": [Form.ROOM, Form.UNTREATED, Form.UNKNOWN], "content": [Form.ABSENT]}


class Field(Stored):
    """A column that gives inputs of its own, or a target."""

    header: str
    name: str  # the header without its unit
    kind: FieldKind
    unit: str = ""
    measured: bool = False

    @classmethod
    def of(cls, column: Column, kind: FieldKind, measured: bool = False) -> Self:
        unit = column.unit or (column.numbers(_WORDS_IN_NUMBERS[kind]).unit if kind in _WORDS_IN_NUMBERS else "")
        return cls(header=column.header, name=column.name, kind=kind, unit=unit, measured=measured)

    def find(self, sheet: Sheet) -> Column | None:
        if found := sheet.find(self.header):
            return found
        found = sheet.find(self.name)
        return found if found and (not found.unit or convertible(found.unit, self.unit)) else None

    def read(self, column: Column) -> tuple[np.ndarray, list[str]]:
        if self.kind not in _WORDS_IN_NUMBERS:
            return column.texts, []
        values, unit, _, notes = column.numbers(_WORDS_IN_NUMBERS[self.kind])
        if unit and self.unit and unit != self.unit:
            if not convertible(unit, self.unit):
                raise InputError(f"Column {column.header!r} is in {unit}, but {self.unit} is expected.")
            values = convert(values, unit, self.unit)
            notes.append(f"{column.header!r} is converted from {unit} to {self.unit}.")
        return np.nan_to_num(values) if self.kind == "content" else values, notes

    def unknown(self, count: int) -> np.ndarray:
        return np.full(count, np.nan) if self.kind in _WORDS_IN_NUMBERS else np.full(count, "", dtype=object)


class Layout(Stored):
    alloy: bool = False  # whether the rows have compositions
    formula: str | None = None  # the column of alloy names
    elements: tuple[str, ...] = ()  # those that had columns, where these gave the composition
    basis: Basis = "at"
    ratios: bool = False  # the element columns held molar ratios
    subscripts: Basis = "at"  # the basis of a name such as Fe70Cr20Ni10
    basis_settled: bool = True  # false where the names all counted atoms, and nobody had to say
    balance: str | None = None
    fields: tuple[Field, ...] = ()
    others: tuple[str, ...] = ()  # the headers of the remaining columns, which are no elements in a later sheet either

    def read_fields(
        self, sheet: Sheet, required: Collection[str], optional: Collection[str] = ()
    ) -> tuple[dict[str, np.ndarray], list[str]]:
        """By header. A field that is neither required nor optional is not looked at."""
        values, notes = {}, []
        for field in self.fields:
            column = field.find(sheet) if field.header in required or field.header in optional else None
            if column is None and field.header in required:
                raise unknown_name("column", field.header, [column.header for column in sheet.columns])
            values[field.header], said = field.read(column) if column else (field.unknown(len(sheet)), [])
            if column or field.header in optional:
                notes += said + _blanks(field, values[field.header])
        return values, notes

    def read_compositions(self, sheet: Sheet) -> tuple[Compositions, list[str]]:
        """From a later sheet, which may give names where the first gave columns, or the other basis."""
        excluded = [column.header for field in self.fields if (column := field.find(sheet))] + list(self.others)
        contents = find_contents(
            sheet, basis=self.basis, balance=self.balance, excluded=excluded, expected=self.elements
        )
        if self.ratios and contents.columns and not contents.complete:
            contents = replace(contents, scale="ratio")
        names = sheet.find(self.formula) if self.formula else None
        names = names or find_names([column for column in sheet.columns if column.header not in excluded])
        if contents.complete and (self.elements or not names or contents.spare):
            return self._from_contents(contents)
        if names:
            stated = basis_of_names(names, sheet)
            return from_names(names, stated or (self.basis if self.basis_settled else None), self.subscripts)
        if not self.elements:
            raise unknown_name("column", self.formula or "", [column.header for column in sheet.columns])
        self._check_columns(contents)
        raise InputError(f"{sheet.name}: the element columns do not total 100 %.")

    def _from_contents(self, contents: Contents) -> tuple[Compositions, list[str]]:
        self._check_columns(contents)
        if not (contents.basis or self.basis_settled or contents.scale != "percent"):
            raise InputError("The element columns may be in at.% or in wt.%. Say which in their headers: Ni (at.%).")
        basis = "at" if contents.scale == "ratio" else contents.basis or self.basis
        return from_contents(contents, basis, self.balance)

    def _check_columns(self, contents: Contents) -> None:
        """An element may lack its column only where the rows show that they are whole without it."""
        missing = sorted(set(self.elements) - {one.element for one in contents.columns} - {self.balance})
        to_percent = 100 if contents.scale == "fraction" else 1
        totals = to_percent * sum((one.amounts for one in contents.columns), np.zeros(1))
        if missing and not np.all(np.abs(totals - 100) <= 0.02 * len(contents.columns)):
            raise InputError(
                f"There is no column for {', '.join(map(repr, missing))}, which the first sheet had. "
                "Add it, with zeros where the alloys hold none."
            )


def _blanks(field: Field, values: np.ndarray) -> list[str]:
    count = int(np.sum(values == "" if values.dtype == object else np.isnan(values)))
    if not count:
        return []
    return [
        f"{field.header!r} is blank in {counted(count, 'row')}: kept as unknown, where a model takes a typical value."
    ]
