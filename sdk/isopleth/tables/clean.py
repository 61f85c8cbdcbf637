"""A sheet written out as it was understood: one header row, plain numbers, and every content spelt out."""

from contextlib import suppress

import numpy as np

from isopleth.errors import InputError
from isopleth.files import csv_bytes
from isopleth.tables.columns import Column
from isopleth.tables.headers import heading
from isopleth.tables.layout import Field
from isopleth.tables.reading import Reading
from isopleth.tables.roles import Role


def clean_csv(reading: Reading) -> bytes:
    """The first sheet, in its own order. Reading the result gives the same samples, with no --basis or --balance."""
    sheet, fields = reading.sheets[0], {field.header: field for field in reading.layout.fields}
    columns: dict[str, np.ndarray] = {}
    contents = _contents(reading)
    for column in sheet.columns:
        role = reading.columns[column.header].role
        if field := fields.get(column.header):
            columns[_with_unit(field)] = reading.samples.values[field.header][: len(sheet)]
        elif not (contents and role in (Role.ELEMENT, Role.COMPUTED)):
            columns |= _left_out(column, role)
        if role in (Role.ELEMENT, Role.ALLOY_NAME):
            columns |= contents
    return csv_bytes([list(columns), *zip(*(cells.tolist() for cells in columns.values()), strict=True)])


def _contents(reading: Reading) -> dict[str, np.ndarray]:
    """While the basis is an open question, the headers do not claim one."""
    if reading.samples.compositions is None:
        return {}
    compositions, basis = reading.samples.compositions.take(slice(len(reading.sheets[0]))), reading.layout.basis
    unit = "" if any("--basis" in question for question in reading.questions) else f" ({basis}.%)"
    percent = compositions.percent(basis).round(10)
    return {element + unit: percent[:, place] for place, element in enumerate(compositions.elements)}


def _left_out(column: Column, role: Role) -> dict[str, np.ndarray]:
    """No model reads such a column, so one with a bad cell stays as it is written."""
    if column.is_numeric and role is not Role.IDENTIFIER:
        with suppress(InputError):
            field = Field.of(column, "number")
            return {_with_unit(field): field.read(column)[0]}
    return {column.header: column.texts}


def _with_unit(field: Field) -> str:
    return field.header if heading(field.header).unit == field.unit else f"{field.header} ({field.unit})"
