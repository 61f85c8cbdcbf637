"""What a model keeps of its sheet reads later sheets the same way."""

import numpy as np
import pytest

from isopleth.errors import InputError
from isopleth.tables import TableOptions, TableRules, read_elements, read_table
from tests.tables.sheets import HEADER, STEELS, as_csv, percent, read, sheet_of


@pytest.fixture(scope="module")
def reading():
    return read(as_csv(STEELS), "HV")


@pytest.fixture(scope="module")
def rules(reading):
    return TableRules.model_validate_json(TableRules.learn(reading).model_dump_json())


def inputs(rules, sheet):
    return dict(zip(rules.names, rules.matrix(rules.read(sheet_of(sheet))).T.tolist(), strict=True))


@pytest.mark.parametrize(
    "sheet",
    [
        "Cooling,Anneal T (°C),C (wt.%),Ni (wt.%),Cr (wt.%),Fe (wt.%)\nair,950,0.02,0.5,12.125,Bal.",
        "C,Cooling,Cr,Anneal T,NI\n0.02,air,12.125,950,0.5",
        "cr;ni;c;anneal t;COOLING\n12,125;0,5;0,02;950;Air",
        "Cr,Ni,C,Anneal T (K),Cooling,HV,Remark\n12.125,0.5,0.02,1223.15,air,,to be melted",
        "Alloy,Anneal T (°C),Cooling\nFe-12.125Cr-0.5Ni-0.02C,950,air",
    ],
)
def test_a_later_sheet_may_be_laid_out_otherwise(sheet, reading, rules):
    assert rules.matrix(rules.read(sheet_of(sheet)))[0] == pytest.approx(rules.matrix(reading.samples)[1])


def test_a_later_sheet_may_be_in_the_other_basis(rules):
    found = inputs(rules, "Fe (at.%),Cr (at.%),Anneal T,Cooling\n50,50,900,air")
    assert found["Cr"] == pytest.approx([100 * 51.9961 / (51.9961 + 55.845)])


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Cr,Ni,C,Cooling\n12,1,0.1,air", r"no column 'Anneal T \(°C\)'"),
        ("Fe,Cr,C,Anneal T,Cooling\nbal,12,0.1,900,air", "no column for 'Ni'"),
        ("Cr,Ni,C,Anneal T (h),Cooling\n12,1,0.1,900,air", r"no column 'Anneal T \(°C\)'"),
        ("Cr,Ni,C,Anneal T,Cooling\n12,1,0.1,hot,air", "row 2: 'hot' is not a number"),
    ],
)
def test_a_later_sheet_that_lacks_something_says_what(sheet, cause, rules):
    with pytest.raises(InputError, match=cause):
        rules.read(sheet_of(sheet))


def test_what_the_first_sheet_settled_holds_for_a_single_row():
    alloys = TableRules.learn(read("Ti,Al,V,T\nbal,6,4,900\nbal,3,10,800", basis="wt"))
    assert inputs(alloys, "V,T,Al\n12,900,3")["V"] == pytest.approx([12])
    ratios = TableRules.learn(read("Al,Co,Ni\n0.5,1,1\n2,1,1"))
    assert inputs(ratios, "Al,Co,Ni\n0.5,2,2.5")["Al"] == pytest.approx([10])


def test_only_the_needed_columns_are_required(rules):
    samples = rules.read(sheet_of("Cr,Ni,C\n12,1,0.1"), needed=["delta"])
    assert np.isfinite(rules.matrix(samples, ["delta"])).sum() == 1


def test_a_new_element_or_level_is_noticed(rules):
    sheet = "Cr,Ni,C,Mo,Anneal T,Cooling\n12,1,0.1,0,900,air\n12,1,0.1,2,900,air\n12,1,0.1,0,900,brine"
    assert rules.unseen(rules.read(sheet_of(sheet))).tolist() == [False, True, True]


def test_rules_are_learned_from_the_given_rows_alone(reading):
    assert "Ni" not in TableRules.learn(reading, np.array([0, 5, 10])).names


def test_the_stored_element_values_are_the_ones_used(rules):
    fields = rules.model_dump()
    fields["element_table"]["properties"]["VEC"]["values"] |= {"Fe": 1, "Cr": 1}
    sheet = "Fe,Cr,Anneal T,Cooling\n80,20,900,air"
    assert inputs(TableRules.model_validate(fields), sheet)["VEC"] == pytest.approx([1])


def test_untreated_rows_are_told_from_those_at_a_typical_setting():
    sheet = "Alloy,Age T (K),Age t (h)\n" + "NiTi,,\n" * 3 + "NiTi,700,1\nNi3Ti,800,2"
    found = inputs(TableRules.learn(read(sheet)), sheet)
    assert {name: cells for name, cells in found.items() if "blank" in name} == {"Age_T_blank": [1, 1, 1, 0, 0]}


def test_a_route_has_an_input_for_each_step():
    sheet = "Alloy,Route\nNiTi,CR+A\nNiTi,CR\nNiTi,A\nNi3Ti,AC\nNi3Ti,ac\nNi3Ti,"
    np.testing.assert_equal(inputs(TableRules.learn(read(sheet)), sheet)["Route_A"], [1, 0, 1, 0, 0, np.nan])


def test_a_filled_in_melt_list_adds_rows():
    contents = "Fe (at.%),Cr (at.%),Fe (wt.%),Cr (wt.%),Fe (g),Cr (g)"
    melts = f"""
        alloy,{contents},Anneal T (°C),predicted HV,interval low HV,nearest measured,flag,HV
        Fe78.83Cr21.17,78.83,21.17,80,20,16,4,1000,250,200,Fe80Cr20,,261
        Fe89.34Cr10.66,89.34,10.66,90,10,18,2,900,240,190,Fe90Cr10,,
    """
    both = read_table([sheet_of(as_csv(STEELS)), sheet_of(melts)], TableOptions(), ["HV"])
    assert percent(both)[12:] == [{"Cr": 20, "Fe": 80}, {"Cr": 10, "Fe": 90}]
    np.testing.assert_equal(both.targets["HV"].values[12:], [261, np.nan])
    assert both.used == HEADER[1:7]
    failed = sheet_of(melts.replace("261", "failed"))
    with pytest.raises(InputError, match=rf"^{failed.name}: Column 'HV', row \d: 'failed'"):
        read_table([sheet_of(as_csv(STEELS)), failed], TableOptions(), ["HV"])


def test_own_element_properties_become_descriptors(reading):
    own = read_elements(sheet_of("Element;Price (EUR/kg)\niron;0,5\nCr;9\nNi;18\nC;0,5"))
    rules = TableRules.learn(reading, own_elements=own)
    assert inputs(rules, "Fe (at.%),Cr (at.%),Anneal T,Cooling\n50,50,900,air")["Price_mean"] == pytest.approx([4.75])
    assert rules.inputs[rules.names.index("Price_mean")].unit == "EUR/kg"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Element,solubility\nCr,100\nNi,5", "no 'solubility' for Fe, C"),
        ("Element,price\nFe,1\nFe,2", "row 3: 'Fe' is listed twice"),
        ("Element,price\nFe,1\nSteel,2\nCr,3", "row 3: 'Steel' is not an element"),
        ("Element,price (USD/kg),x\nFe,$1,1\nCr,$9,2", r"'\$1' is not a number"),
    ],
)
def test_own_properties_are_never_dropped_silently(table, cause, reading):
    with pytest.raises(InputError, match=cause):
        TableRules.learn(reading, own_elements=read_elements(sheet_of(table)))
