"""A sheet written out as it was understood: one header row, plain numbers, and every content spelt out."""

from contextlib import suppress

import numpy as np
import pandas as pd

from isopleth.errors import InputError
from isopleth.tables.columns import Column
from isopleth.tables.headers import heading
from isopleth.tables.layout import Field
from isopleth.tables.reading import Reading
from isopleth.tables.roles import Role


def clean_frame(reading: Reading) -> pd.DataFrame:
    """The first sheet. Reading the result gives the same samples, with no option."""
    sheet, layout = reading.sheets[0], reading.layout
    fields = {field.header: field for field in layout.fields}
    columns = _contents(reading)
    for column in sheet.columns:
        role = reading.columns[column.header].role
        if field := fields.get(column.header):
            columns[_with_unit(field)] = reading.samples.values[field.header][: len(sheet)]
        elif not (layout.alloy and role in (Role.ELEMENT, Role.COMPUTED)):
            header, cells = _left_out(column, role)
            columns[header] = cells
    return pd.DataFrame(columns)


def _contents(reading: Reading) -> dict[str, np.ndarray]:
    """While the basis is an open question, the headers do not claim one."""
    if reading.samples.compositions is None:
        return {}
    compositions, basis = reading.samples.compositions.take(slice(len(reading.sheets[0]))), reading.layout.basis
    unit = "" if any("--basis" in question for question in reading.questions) else f" ({basis}.%)"
    percent = compositions.percent(basis).round(10)
    return {element + unit: percent[:, place] for place, element in enumerate(compositions.elements)}


def _left_out(column: Column, role: Role) -> tuple[str, np.ndarray]:
    """No model reads such a column, so one with a bad cell stays as it is written."""
    if column.is_numeric and role is not Role.IDENTIFIER:
        with suppress(InputError):
            field = Field.of(column, "number")
            return _with_unit(field), field.read(column)[0]
    return column.header, column.texts


def _with_unit(field: Field) -> str:
    return field.header if heading(field.header).unit == field.unit else f"{field.header} ({field.unit})"
