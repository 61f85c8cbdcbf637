"""Small sheets for the tests, and short ways to read them."""

import csv
import io
from textwrap import dedent

import numpy as np
from openpyxl import Workbook

from isopleth.tables import TableOptions, TableRules, open_sheet, read_table

HEADER = ["Sample", "Fe (wt.%)", "Cr (wt.%)", "Ni (wt.%)", "C (wt.%)", "Anneal T (°C)", "Cooling", "HV", "YS (MPa)"]
ROWS = [
    [f"S{i}", "Bal.", 11.125 + i, 0.5 * (i % 5), 0.01 * (1 + i % 4), 900 + 50 * (i % 6), cooling, 180.5 + i**2, 300 + i]
    for i, cooling in enumerate(["water", "air", "oil"] * 4)
]
STEELS = [HEADER, *ROWS]


def as_csv(rows, separator=",", encoding="utf-8", **options):
    csv.writer(file := io.StringIO(), delimiter=separator, **options).writerows(rows)
    return file.getvalue().encode(encoding)


def as_xlsx(adjust=lambda sheet: None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        adjust(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def sheet_of(source):
    return open_sheet(dedent(source).strip().encode() if isinstance(source, str) else source)


def read(source, *targets, **options):
    return read_table(sheet_of(source), TableOptions(**options), targets)


def changed(header, position, cell):
    """The steels with one other cell, in the row that a spreadsheet numbers `position + 2`."""
    rows = [list(row) for row in STEELS]
    rows[1 + position][HEADER.index(header)] = cell
    return rows


def percent(reading):
    """Each row's contents in the sheet's basis, without the zeros."""
    alloys = reading.samples.compositions
    rows = alloys.percent(reading.layout.basis).round(6).tolist()
    return [{element: value for element, value in zip(alloys.elements, row, strict=True) if value} for row in rows]


def learned(reading):
    """All that a fit sees of a sheet, but for the names."""
    inputs = TableRules.learn(reading.settled()).matrix(reading.samples)
    return np.column_stack([inputs, reading.groups, *(target.values for target in reading.targets.values())])
