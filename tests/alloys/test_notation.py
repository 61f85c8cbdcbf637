import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isopleth.alloys import SYMBOLS, Compositions, parse_alloy
from isopleth.alloys.notation import stated_basis, subscript_basis
from isopleth.errors import InputError
from tests.strategies import seeded


def atomic(name, basis=None):
    compositions = Compositions.of_alloys([parse_alloy(name, basis)])
    return dict(zip(compositions.elements, compositions.percent("at")[0], strict=True))


@pytest.mark.parametrize(
    ("name", "element", "percent"),
    [
        ("Al0.5CoCrFeNi", "Al", 11.11),
        ("Al0.5 Co1 Cr1 Fe1 Ni1", "Al", 11.11),
        ("Fe40Mn40Co10Cr10", "Mn", 40),
        ("(CoCrNi)94Al3Ti3", "Al", 3),
        ("Al4(CoCrFeMnNi)96", "Al", 4),
        ("(Fe72Mo4B24)96Dy4", "Fe", 69.12),
        ("[(Fe0.6Co0.4)0.75B0.2Si0.05]96Nb4", "Fe", 43.2),
        ("{[Fe0.6Co0.4]0.75B0.2Si0.05}96Nb4", "Fe", 43.2),
        ("Al0.3(CoCrFeNi)", "Al", 6.98),
        ("(CoCrFeNi)Al0.3", "Al", 6.98),
        ("(CoCrFeNi)0.95Al0.05", "Al", 5),
        ("Al₀.₅CoCrFeNi", "Al", 11.11),
        ("Al0,5CoCrFeNi", "Al", 11.11),
        ("Al$_{0.5}$CoCrFeNi", "Al", 11.11),
        ("Al<sub>0.5</sub>CoCrFeNi", "Al", 11.11),
        ("Ａｌ０．５ＣｏＣｒＦｅＮｉ", "Al", 11.11),
        ("AlCoCrFeNi HEA", "Al", 20),
        ("Ni3Al", "Ni", 75),
        ("Pure Zn", "Zn", 100),
        ("Fe40Mn40Co10Cr10 (at.%)", "Co", 10),
    ],
)
def test_subscripts_count_atoms_without_a_doubt(name, element, percent):
    assert atomic(name)[element] == pytest.approx(percent, abs=0.005)
    assert parse_alloy(name).notes == ()


@pytest.mark.parametrize(
    ("name", "amounts"),
    [
        ("Ti-6Al-4V", {"Ti": 90, "Al": 6, "V": 4}),
        ("TI-6AL-4V", {"Ti": 90, "Al": 6, "V": 4}),
        ("Ti − 6 Al − 4 V alloy", {"Ti": 90, "Al": 6, "V": 4}),
        ("Cu-0.1Ag–0.3Cr", {"Cu": 99.6, "Ag": 0.1, "Cr": 0.3}),
        ("Cu-0,1Ag", {"Cu": 99.9, "Ag": 0.1}),
        ("Fe-Cr18-Ni8", {"Fe": 74, "Cr": 18, "Ni": 8}),
        ("60Sn-40Pb", {"Sn": 60, "Pb": 40}),
        ("80Ni20Cr", {"Ni": 80, "Cr": 20}),
        ("Fe 70, Cr 20, Ni 10", {"Fe": 70, "Cr": 20, "Ni": 10}),
        ("Fe: 70%; Cr: 30%", {"Fe": 70, "Cr": 30}),
        ("Fe(bal)Cr18Ni8", {"Fe": 74, "Cr": 18, "Ni": 8}),
        ("Fe bal., 18Cr, 8Ni", {"Fe": 74, "Cr": 18, "Ni": 8}),
        ("18Cr 8Ni bal Fe", {"Fe": 74, "Cr": 18, "Ni": 8}),
    ],
)
def test_listed_percentages_need_a_basis(name, amounts):
    for basis in ("at", "wt"):
        alloy = parse_alloy(name, basis)
        assert (alloy.amounts, alloy.basis) == (pytest.approx(amounts), basis)
    with pytest.raises(InputError, match="--basis"):
        parse_alloy(name)


def test_ti64_by_weight_has_the_published_atomic_content():
    assert atomic("Ti-6Al-4V", "wt")["Al"] == pytest.approx(10.195, abs=0.001)
    assert atomic("Ti-48Al-2Cr-2Nb", "at")["Al"] == pytest.approx(48)


def test_a_names_own_basis_wins():
    assert parse_alloy("Al-4.5 wt.% Cu", "at") == parse_alloy("Al-4.5Cu", "wt")
    assert parse_alloy("Ti-48Al (at%)", "wt") == parse_alloy("Ti-48Al", "at")


def test_a_host_may_be_an_alloy():
    assert atomic("CoCrFeNi-4Al", "at") == pytest.approx({"Al": 4, "Co": 24, "Cr": 24, "Fe": 24, "Ni": 24})


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Cu-Ni-Si", "how much Ni"),
        ("AlxCoCrFeNi", "a letter in place of an amount"),
        ("Zn-xMg", "a letter in place of an amount"),
        ("AZ91", "grade"),
        ("hello", "not an element"),
        ("H13", "grade"),
        ("316L", "grade"),
        ("Ti6Al4V", "percentages or molar ratios"),
        ("CuZn30", "percentages or molar ratios"),
        ("CUNI", "capitals"),
        ("Mg-4Al-2RE", "rare earths"),
        ("Fe-60Cr-50Ni", "leaves nothing"),
        ("Ti-6Al-2Al", "twice"),
        ("FeCoFe", "twice"),
        ("(CoCrNi94Al6", "not closed"),
        ("(CoCrNi]94Al6", "do not match"),
        ("Ti-6Al-", "not an amount"),
        ("Ti-6wt%Al-4at%V", "mixes"),
        ("Fe0", "no element"),
        ("", "no element"),
        ("Fe" * 200, "longer"),
        ("(" * 100 + "Fe" + ")" * 100, "deep"),
    ],
)
def test_what_gives_no_composition_says_why(name, cause):
    with pytest.raises(InputError, match=f"gives no composition.*{cause}"):
        parse_alloy(name, "wt")


@pytest.mark.parametrize(
    ("name", "element", "percent", "note"),
    [
        ("Ca3(PO4)2", "O", 100 * 8 / 13, "chemical formula"),
        ("(CoCrNi)2Al", "Al", 100 / 3, "share its number"),
        ("(TiZrNbHfTa)19.46O1.9N0.8", "Ti", 19.46, "only that reading adds up"),
        ("(Al50Li50)0.9Sc15", "Sc", 100 * 15 / 105, "only that reading adds up"),
        ("Fe50Mn47", "Fe", 100 * 50 / 97, "do not total 100"),
        ("AlMg3", "Mg", 75, "molar ratios"),
        ("CoCrNi (as-cast)", "Co", 100 / 3, "remark"),
    ],
)
def test_a_doubtful_reading_is_never_silent(name, element, percent, note):
    assert atomic(name)[element] == pytest.approx(percent)
    assert any(note in said for said in parse_alloy(name).notes)


def test_weight_applies_to_subscripts_only_where_nothing_else_could_mean_it():
    assert subscript_basis(["Fe70Cr30"], "wt") == "wt"
    assert subscript_basis(["Fe70Cr30", "Ti-6Al-4V"], "wt") == "at"
    assert parse_alloy("Al0.5CoCrFeNi", subscripts="wt").basis == "at"


@pytest.mark.parametrize(
    ("text", "basis"),
    [("Ni wt.%", "wt"), ("mass %", "wt"), ("质量分数", "wt"), ("content, at%", "at"), ("mol%", "at"), ("heat %", None)],
)
def test_a_header_may_state_the_basis(text, basis):
    assert stated_basis(text) == basis


contents = st.dictionaries(st.sampled_from(SYMBOLS), st.integers(1, 999).map(lambda n: n / 100), min_size=2, max_size=8)


@seeded
@given(contents, st.sampled_from(["", " "]), st.booleans())
def test_any_ratios_are_read_back(amounts, gap, lowered):
    name = gap.join(f"{element}{amount}" for element, amount in amounts.items())
    name = name.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")) if lowered else name
    total = sum(amounts.values())
    assert parse_alloy(name).amounts == pytest.approx({e: 100 * amount / total for e, amount in amounts.items()})


@seeded
@given(contents, st.sampled_from("-–—−"))
def test_any_additions_leave_the_rest_to_the_host(amounts, dash):
    host, *added = amounts
    name = dash.join([host, *(f"{amounts[element]}{element}" for element in added)])
    expected = {element: amounts[element] for element in added}
    assert parse_alloy(name, "wt").amounts == pytest.approx({host: 100 - sum(expected.values())} | expected)


@seeded
@given(contents, st.integers(1, 99))
def test_any_group_shares_its_percentage(amounts, share):
    last, *inner = amounts
    name = f"({''.join(f'{element}{amounts[element]}' for element in inner)}){share}{last}{100 - share}"
    assert parse_alloy(name).amounts[last] == pytest.approx(100 - share)


@seeded
@given(contents)
def test_weight_and_atoms_convert_both_ways(amounts):
    by_weight = Compositions.of(list(amounts), [list(amounts.values())], "wt")
    assert by_weight.wt[0] == pytest.approx(np.array(list(amounts.values())) / sum(amounts.values()))
    assert Compositions.of(by_weight.elements, by_weight.percent("at"), "at").wt == pytest.approx(by_weight.wt)


@seeded
@given(
    st.lists(st.sampled_from([*re.findall("[A-Z][a-z]?", "FeAlCOBW"), *"()[]-,.:% x0159", "bal", "wt%"]), max_size=9)
)
def test_any_text_gives_a_whole_alloy_or_a_message(pieces):
    try:
        amounts = parse_alloy("".join(pieces), "at").amounts
    except InputError as error:
        assert "gives no composition" in str(error)
    else:
        assert sum(amounts.values()) == pytest.approx(100)
        assert min(amounts.values()) >= 0
