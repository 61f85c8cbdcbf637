"""A user's own table of element properties: a row for each element, a column for each property."""

import numpy as np

from isopleth.alloys import ElementProperty
from isopleth.alloys.elements import find_symbol
from isopleth.errors import InputError
from isopleth.tables.columns import Column
from isopleth.tables.inputs import short_name
from isopleth.tables.layout import Field
from isopleth.tables.sheets import Sheet


def read_elements(sheet: Sheet) -> tuple[ElementProperty, ...]:
    if sheet.questions:
        raise InputError(f"{sheet.name} must hold one table only.")
    symbols = max(sheet.columns, key=lambda column: sum(bool(find_symbol(text)) for text in column.texts))
    elements = _elements(symbols)
    columns = [one for one in sheet.columns if one is not symbols and one.sample and (one.is_numeric or one.unit)]
    if not columns:
        raise InputError(f"{sheet.name} needs a column of elements, and a column of numbers for each property.")
    return tuple(_property(column, elements, sheet.name) for column in columns)


def _elements(column: Column) -> list[str]:
    elements: list[str] = []
    for position, text in enumerate(column.texts):
        element = find_symbol(text)
        if element is None or element in elements:
            raise column.fault(position, f"{text!r} is {'listed twice' if element else 'not an element'}.")
        elements.append(element)
    return elements


def _property(column: Column, elements: list[str], source: str) -> ElementProperty:
    field = Field.of(column, "number")
    values = {
        e: value for e, value in zip(elements, field.read(column)[0].tolist(), strict=True) if not np.isnan(value)
    }
    return ElementProperty(name=short_name(field), label=column.name, unit=field.unit, source=source, values=values)
