"""However a sheet is saved, a fit sees the same numbers, or the user a message that names the cause."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow

from isopleth.errors import InputError
from isopleth.tables import TableOptions, TableRules, limits, open_sheet, read_table
from isopleth.tables.clean import clean_csv
from tests.strategies import seeded
from tests.tables.sheets import HEADER, ROWS, STEELS, as_csv, as_xlsx, changed, learned, percent, read, sheet_of

FRAME = pd.DataFrame(ROWS, columns=HEADER)
NAMES = [header.split(" (")[0] for header in HEADER]
UNITS = ["", "wt.%", "wt.%", "wt.%", "wt.%", "°C", "", "", "MPa"]
TWO_ROWS = [["Sample", "Composition (wt.%)", "", "", "", "Process", "", "Results", ""], ["", *NAMES[1:5], *HEADER[5:]]]
COMMAS = [[f"{cell:g}".replace(".", ",") if isinstance(cell, float) else cell for cell in row] for row in STEELS]


def saved(write, **options):
    write(file := io.BytesIO(), index=False, **options)
    return file.getvalue()


def as_xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for (row, column), cell in np.ndenumerate(np.array(rows, dtype=object)):
        sheet.write(row, column, cell)
    book.save(file := io.BytesIO())
    return file.getvalue()


def as_percent_cells(sheet):
    for cell in (cell for row in sheet["C2:E13"] for cell in row):
        cell.value, cell.number_format = cell.value / 100, "0.00%"
    sheet["F2"].number_format = '0"%"'


SAVED = {
    "semicolons": lambda: as_csv(STEELS, ";"),
    "tabs": lambda: as_csv(STEELS, "\t"),
    "decimal commas": lambda: as_csv(COMMAS, ";"),
    "quoted decimal commas": lambda: as_csv(COMMAS),
    "all quoted": lambda: as_csv(STEELS, quoting=csv.QUOTE_ALL),
    "old Mac line ends": lambda: as_csv(STEELS, lineterminator="\r"),
    "Excel's hint": lambda: b"sep=;\n" + as_csv(STEELS, ";"),
    "byte order mark": lambda: as_csv(STEELS, encoding="utf-8-sig"),
    "UTF-16": lambda: as_csv(STEELS, "\t", "utf-16"),
    "cp1252": lambda: as_csv(STEELS, ";", "cp1252"),
    "GB18030": lambda: as_csv([["表1 不锈钢的成分与硬度"], *STEELS], ",", "gb18030"),
    "capitals": lambda: as_csv([[header.upper() for header in HEADER], *ROWS]),
    "lower case": lambda: as_csv([[header.lower() for header in HEADER], *ROWS]),
    "exponents": lambda: as_csv([[f"{c:.4E}" if c == 11.125 else c for c in row] for row in STEELS]),
    "a label spelt otherwise": lambda: as_csv(changed("Cooling", 3, " Water.")),
    "a title": lambda: as_csv([["Steels, spring 2024"], ["Operator:", "AB"], [], *STEELS]),
    "empty rows and columns": lambda: as_csv(["", *row, ""] for row in [[], *STEELS[:5], [""] * 9, *STEELS[5:]]),
    "a row of units": lambda: as_csv([NAMES, UNITS, *ROWS]),
    "a row of dashes": lambda: as_csv([HEADER, ["-"] * 9, *ROWS]),
    "two header rows": lambda: as_csv([*TWO_ROWS, *ROWS]),
    "the basis in the title": lambda: as_csv([["Table 2. Contents in mass %"], NAMES[:5] + HEADER[5:], *ROWS]),
    "the header again": lambda: as_csv([*STEELS[:6], HEADER, *STEELS[6:]]),
    "a mean and a footnote": lambda: as_csv([*STEELS, ["Mean", "", 16, 1, 0.02, 1000, "", 220, 305], ["* by EDS"]]),
    "rows numbered in advance": lambda: as_csv([*STEELS, [13, "", ""], ["S14"]]),
    "xlsx": lambda: as_xlsx(data=STEELS),
    "xlsx with notes": lambda: as_xlsx(notes=[["Melted in May"]], data=STEELS),
    "xlsx with percent cells": lambda: as_xlsx(as_percent_cells, data=STEELS),
    "xls": lambda: as_xls(STEELS),
    "ods": lambda: saved(FRAME.to_excel, engine="odf"),
    "Parquet": lambda: saved(FRAME.to_parquet),
    "DataFrame": lambda: FRAME,
    "DataFrame with an empty row": lambda: FRAME.reindex([*range(5), 99, *range(5, 12)]),
    "DataFrame with a named index": lambda: FRAME.set_index("Sample"),
    "cleaned": lambda: clean_csv(read(as_csv([*TWO_ROWS, *COMMAS[1:]], ";"))),
}


@pytest.fixture(scope="module")
def plain():
    return learned(read(as_csv(STEELS), "HV"))


@pytest.mark.parametrize("way", SAVED)
def test_a_fit_sees_the_same_numbers(way, plain):
    np.testing.assert_array_equal(learned(read(SAVED[way](), "HV")), plain)


@pytest.mark.parametrize("header", ["ΔH", "μe", "α lath (µm)", "热滞后"])
def test_utf8_is_never_taken_for_another_encoding(header):
    assert sheet_of(f"Ti,{header}\n50,1\n49,2").columns[1].header == header


def test_columns_that_only_spaces_part():
    assert percent(read("Al   Ni  HV\n10   90  200\n5    95  150", basis="at"))[1] == {"Al": 5, "Ni": 95}
    assert len(sheet_of("alloy\nAl1 Ni3\nAl1 Ni1").columns) == 1


def test_percent_cells_of_open_document():
    table = Table(name="data")
    cells = [{"valuetype": "string", "stringvalue": text} for text in ("Fe", "Cr", "Ni", "Bal.")]
    for row in (cells[:3], [cells[3], {"valuetype": "percentage", "value": 0.18, "numbercolumnsrepeated": 2}]):
        table.addElement(written := TableRow())
        for cell in row:
            written.addElement(TableCell(**cell))
    document = OpenDocumentSpreadsheet()
    document.spreadsheet.addElement(table)
    document.write(file := io.BytesIO())
    assert percent(read(file.getvalue(), basis="wt")) == [{"Cr": 18, "Fe": 64, "Ni": 18}]


def test_a_cell_merged_downwards_holds_for_each_row():
    rows = [["Alloy", "t (h)"], ["NiTi", 1], [None, 2], ["CuZn", 1], [None, 2]]
    content = as_xlsx(lambda sheet: [sheet.merge_cells(span) for span in ("A2:A3", "A4:A5")], data=rows)
    assert read(content).labels == ["NiTi", "NiTi", "CuZn", "CuZn"]


def test_several_tables_are_an_open_question():
    content = as_xlsx(old=STEELS[:5], new=STEELS)
    assert len(read(content)) == 12
    with pytest.raises(InputError, match=r"'old', 'new'.*--sheet"):
        read(content).settled()
    assert len(read_table(open_sheet(content, sheet="OLD"), TableOptions()).settled()) == 4
    with pytest.raises(InputError, match="Did you mean 'new'"):
        open_sheet(content, sheet="neu")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (as_csv([HEADER]), "no rows of data"),
        (b"1,2,3\n4,5,6\n7,8,9\n", "no header"),
        (as_csv([[*HEADER[:-1], "HV"], *ROWS]), "two columns are named 'HV'"),
        (pd.DataFrame([[1, 2]], columns=["HV", "HV"]), "two columns are named 'HV'"),
        (as_csv(STEELS).replace(b"13.125", b"13,125"), "row 4: there are 10 cells under 9 headers"),
        (as_csv(STEELS).replace(b"S3", b'"S3'), "row 5: the quotation marks"),
        (b"Sample,A,B,C\nNi,50,51,52\nTi,50,49,48\nHV,200,210,220\n", "Transpose"),
        (as_xlsx(data=STEELS)[:900], "cannot be opened as a workbook"),
        (saved(FRAME.to_parquet)[:900], "cannot be opened as Parquet"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (np.zeros((3, 3)), "a path or a DataFrame"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, "HV")


def test_a_row_that_is_cut_short_is_reported():
    assert "too few cells in row 13" in " ".join(read(as_csv(STEELS)[:-20]).assumptions)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*lost\.csv"):
        open_sheet(tmp_path / "lost.csv")


def test_a_sheet_past_a_limit_is_refused_before_it_is_parsed():
    with pytest.raises(InputError, match=f"rows, and the limit is {limits.MAX_ROWS:,}"):
        open_sheet(b'a,b\n"unpaired\n' + b"1,2\n" * (limits.MAX_ROWS + 1))
    with pytest.raises(InputError, match=f"columns, and the limit is {limits.MAX_COLUMNS:,}"):
        open_sheet(pd.DataFrame(np.zeros((2, limits.MAX_COLUMNS + 1))))
    with pytest.raises(InputError, match="furthest value"):
        open_sheet(as_xlsx(lambda sheet: sheet.cell(1_000_000, 16_000, "stray"), data=STEELS))


def test_a_cleaned_sheet_keeps_text_as_text():
    cleaned = clean_csv(read(as_csv(changed("Sample", 0, "=1+1"))))
    assert b"'=1+1" in cleaned
    assert sheet_of(cleaned).columns[0].texts[0] == "=1+1"


ODD_CELLS = "|-|Bal.|0|100|Fe|V|NiTi|Ti-6Al-4V|(Fe|%|wt.%|K|HV|1,5|1.000|<0|inf|Mean|RT|5 h|10^|RE"
CELLS = st.sampled_from(ODD_CELLS.split("|"))
OPTIONS = st.sampled_from([{}, {"basis": "at"}, {"basis": "wt", "balance": "Fe"}, {"text": "Cooling"}, {"input": "Cr"}])


@seeded
@given(
    st.lists(st.tuples(st.sampled_from([0, 1, slice(1, None)]), st.integers(0, 8), CELLS)), st.integers(1, 9), OPTIONS
)
def test_any_damage_gives_a_reading_or_a_message(damages, width, options):
    cells = np.array(STEELS, dtype=object)
    for rows, column, cell in damages:
        cells[rows, column] = cell
    try:
        reading = read(as_csv(cells[:, -width:]), descriptors="none", **options)
    except InputError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert len(TableRules.learn(reading).matrix(reading.samples)) == len(reading) <= len(STEELS)
