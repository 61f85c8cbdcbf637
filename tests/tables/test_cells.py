import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isopleth.errors import InputError
from isopleth.tables.cells import parse_cell
from tests.strategies import seeded
from tests.tables.sheets import STEELS, as_csv, as_xlsx, changed, percent, read


def setting(header, *cells):
    reading = read(as_csv([["id", header], *enumerate(cells)], ";"))
    return reading.samples.values[header].tolist(), " ".join(reading.assumptions)


@pytest.mark.parametrize(
    ("cell", "value", "rule"),
    [
        ("298 ± 14", 298, "read as the value"),
        ("298+/-14", 298, "read as the value"),
        ("298(14)", 298, "read as the value"),
        ("2.8–3.3", 3.05, "read as its middle"),
        ("2.8 to 3.3", 3.05, "read as its middle"),
        ("<0.01", 0.005, "half the limit"),
        ("0.08 max", 0.04, "half the limit"),
        (">50", 50, "read as the limit"),
        ("~5", 5, "approximate"),
        ("5*", 5, "footnoted"),
        ("5 [12]", 5, "footnoted"),
        ("1,87", 1.87, "decimal comma"),
        ("1,234.5", 1234.5, "groups thousands"),
        ("1.234,5", 1234.5, "decimal comma"),
        ("12 %", 12, "with its unit"),
        ("25:1", 25, "ratio"),
        ("−3.5", -3.5, ""),
        ("1 234", 1234, ""),
        ("9.960E+01", 99.6, ""),
        ("2×10⁻³", 0.002, ""),
        ("10³", 1000, ""),
        ("１２", 12, ""),
    ],
)
def test_each_way_of_writing_a_number_has_one_stated_rule(cell, value, rule):
    values, said = setting("x", cell, "7", "800")
    assert values == pytest.approx([value, 7, 800])
    assert rule in said


def test_units_in_cells_are_converted_to_the_columns():
    assert setting("time (h)", "30 min", "2", "1 day")[0] == [0.5, 2, 24]
    assert setting("T (K)", "RT", "100 °C", "77")[0] == pytest.approx([298.15, 373.15, 77])
    with pytest.raises(InputError, match=r"row 3: '5 MPa' is not in the column's unit"):
        setting("T (K)", "300", "5 MPa")


@pytest.mark.parametrize("cell", ["", "-", "n/a", "NaN", "n.d.", "?", "#DIV/0!", "as-cast"])
def test_a_blank_setting_is_unknown_and_reported(cell):
    reading = read(as_csv(changed("Anneal T (°C)", 1, cell)))
    np.testing.assert_equal(reading.samples.values["Anneal T (°C)"][:3], [900, np.nan, 1000])
    assert any("blank in 1 row" in said for said in reading.assumptions)


@pytest.mark.parametrize("cell", ["", "-", "–", "n.d.", "tr."])
def test_a_blank_content_is_zero(cell):
    assert percent(read(as_csv(changed("Ni (wt.%)", 1, cell))))[1] == {"C": 0.02, "Cr": 12.125, "Fe": 87.855}


@pytest.mark.parametrize("save", [as_csv, lambda rows: as_xlsx(data=rows)])
@pytest.mark.parametrize("cell", ["#REF!", "?"])
def test_an_unknown_content_is_not_zero(save, cell):
    with pytest.raises(InputError, match=r"'Ni \(wt.%\)', row 3"):
        read(save(changed("Ni (wt.%)", 1, cell)))


@pytest.mark.parametrize(
    ("header", "cell", "cause"),
    [
        ("Anneal T (°C)", "hot", "'hot' is not a number"),
        ("Anneal T (°C)", "inf", "the value is infinite"),
        ("Anneal T (°C)", "1e999", "the value is infinite"),
        ("Anneal T (°C)", "2024-03-01", "is not a number"),
        ("Anneal T (°C)", "Bal.", "is not a number"),
        ("HV", "cracked", "'cracked' is not a number"),
        ("HV", "-inf", "the value is infinite"),
        ("Cr (wt.%)", "l2.5", "is not a number"),
        ("Cr (wt.%)", "-1", "cannot be negative"),
    ],
)
def test_a_bad_cell_names_its_column_and_row(header, cell, cause):
    with pytest.raises(InputError) as refusal:
        read(as_csv(changed(header, 4, cell)), "HV")
    assert str(refusal.value).startswith(f"Column {header!r}, row 6: ")
    assert cause in str(refusal.value)


def test_a_bad_cell_in_an_unused_column_does_no_harm():
    assert len(read(as_csv(changed("YS (MPa)", 4, "slipped")), "HV").settled()) == len(STEELS) - 1


def test_a_mark_that_may_be_either_is_refused():
    with pytest.raises(InputError, match=r"row 2: in '1,875'.*decimals or thousands"):
        setting("x", "1,875", "2.5", "3")


def test_the_column_or_else_the_sheet_settles_the_mark():
    assert setting("x", "1,875", "2,5")[0] == [1.875, 2.5]
    assert setting("x", "1,875", "950")[0] == [1875, 950]
    values = read("x;y;z\n0,5;1,875;1.100\n2,25;3,125;950", ignore="x").samples.values
    assert (values["y"].tolist(), values["z"].tolist()) == ([1.875, 3.125], [1100, 950])


@seeded
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_number_is_read_back_with_either_mark(value):
    assert parse_cell(repr(value)).value == parse_cell(repr(value).replace(".", ","), ",").value == value
