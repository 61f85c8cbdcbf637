import math
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from isopleth import AlloyDescriptors
from isopleth.alloys import Compositions, Descriptor, ElementProperty, builtin_table, compute
from isopleth.alloys.catalog import catalog
from isopleth.alloys.description import describe_alloy
from isopleth.errors import InputError
from tests.strategies import seeded

TABLE = builtin_table()
METALS = ["Al", "Co", "Cr", "Cu", "Fe", "Hf", "Mg", "Mn", "Mo", "Nb", "Ni", "Ta", "Ti", "V", "W", "Zn", "Zr"]


def descriptors(name, basis=None, table=TABLE):
    return describe_alloy(name, basis, table)["descriptors"]


def own(name="price", unit="", **values):
    return ElementProperty(name=name, label=name, unit=unit, source="mine", values=values)


@pytest.mark.parametrize(
    ("name", "enthalpy", "entropy", "vec", "omega", "published_omega"),
    [
        ("CoCrFeNi", -3.75, 11.53, 8.25, 5.75, 5.71),
        ("CoCrFeMnNi", -4.16, 13.38, 8.0, 5.79, 5.77),
        ("AlCoCrFeNi", -12.32, 13.38, 7.2, 1.83, 1.83),
        ("CuHfNiTiZr", -27.36, 13.38, 6.6, 0.94, 0.95),
    ],
)
def test_reference_values(name, enthalpy, entropy, vec, omega, published_omega):
    found = descriptors(name)
    assert [found[key] for key in ("dH_mix", "dS_mix", "VEC", "omega")] == pytest.approx(
        [enthalpy, entropy, vec, omega], abs=0.006
    )
    assert found["omega"] == pytest.approx(published_omega, abs=0.05)


def test_size_mismatch_is_within_what_the_radius_tables_give():
    assert descriptors("CuHfNiTiZr")["delta"] == pytest.approx(10.2, abs=0.2)
    assert 0.3 <= descriptors("CoCrFeNi")["delta"] <= 1.6


def test_valence_counts_no_f_electrons():
    assert [descriptors(element)["VEC"] for element in ("Hf", "Ta", "W", "Al", "Cu")] == [4, 5, 6, 3, 11]


@seeded
@given(st.dictionaries(st.sampled_from(METALS), st.floats(1e-4, 1), min_size=2, max_size=6))
def test_every_kind_agrees_with_its_textbook_formula(amounts):
    c = {element: amount / sum(amounts.values()) for element, amount in amounts.items()}
    r, melting = TABLE.properties["r"].values, TABLE.properties["Tm"].values
    pairs = {(a, b): TABLE.pairs.get(a, {}).get(b, TABLE.pairs.get(b, {}).get(a)) for a, b in combinations(c, 2)}
    mean = sum(c[e] * r[e] for e in c)
    heat = sum(4 * c[a] * c[b] * h for (a, b), h in pairs.items())
    entropy = -8.314462618 * sum(x * math.log(x) for x in c.values())
    delta = 100 * math.sqrt(sum(c[e] * (1 - r[e] / mean) ** 2 for e in c))
    expected = {
        ("mean", "r"): mean,
        ("variance", "r"): sum(c[e] * (r[e] - mean) ** 2 for e in c),
        ("mismatch", "r"): delta,
        ("range", "r"): max(map(r.get, c)) - min(map(r.get, c)),
        ("local", "r"): sum(c[a] * c[b] * abs(r[a] - r[b]) for a, b in pairs),
        ("entropy", ""): entropy,
        ("enthalpy", ""): heat,
        ("enthalpy_rms", ""): math.sqrt(sum(4 * c[a] * c[b] * h**2 for (a, b), h in pairs.items())),
        ("omega", "Tm"): sum(c[e] * melting[e] for e in c) * entropy / (1000 * max(abs(heat), 0.1)),
        ("lambda", "r"): entropy / max(delta, 0.1) ** 2,
    }
    alloy = Compositions.of(METALS, [[c.get(element, 0) for element in METALS]], "at")
    found = compute([Descriptor(kind=kind, property=of) for kind, of in expected], TABLE, alloy)[0]
    assert found == pytest.approx(list(expected.values()), rel=1e-6, abs=2e-5)


def test_a_range_sees_every_element_however_many_and_however_dilute():
    elements = list(TABLE.properties["Z"].values)
    amounts = np.tril(np.full((len(elements),) * 2, 1e-9)) + np.eye(len(elements))
    found = compute([Descriptor(kind="range", property="Z")], TABLE, Compositions.of(elements, amounts, "at"))
    assert found[:, 0].tolist() == list(range(len(elements)))


def test_rows_do_not_depend_on_their_block():
    alloys = Compositions.of(METALS, np.random.default_rng(0).random((5000, len(METALS))).round(1), "at")
    every = [entry.descriptor for entry in catalog(TABLE)]
    np.testing.assert_allclose(compute(every, TABLE, alloys)[-3:], compute(every, TABLE, alloys.take(slice(-3, None))))


@pytest.mark.parametrize("name", ["Fe-0.4C-0.1N", "Fe80B20", "Ni80P20", "(TiZrHfNb)98O2", "Cu-0.001Ag", "Fe", "AgAu"])
def test_interstitials_traces_and_pure_elements_have_every_descriptor(name):
    assert [key for key, value in descriptors(name, "at").items() if value is None] == []


def test_what_is_missing_is_never_zero():
    table = TABLE.extended([own(Fe=1, Ni=20)])
    assert descriptors("Fe40Ni40Cr20", table=table)["price_mean"] == pytest.approx(10.5)
    assert descriptors("Fe25Ni25Cr50", table=table)["price_mean"] is None
    assert "Cr has no price." in describe_alloy("FeNiCr", None, table)["notes"]
    assert descriptors("FeAr")["dH_mix"] is None


def test_the_pole_of_omega_is_capped_and_said():
    described = describe_alloy("TiZr", None, TABLE)
    assert described["descriptors"]["dH_mix"] == 0
    assert 100 < described["descriptors"]["omega"] < 130
    assert any("omega has a pole" in note for note in described["notes"])


def test_every_descriptor_has_its_own_short_name_and_a_source():
    entries = catalog(TABLE)
    assert len({entry.name for entry in entries}) == len(entries) > 100
    assert all(entry.name.isidentifier() and len(entry.name) <= 12 and entry.source for entry in entries)


def test_own_values_replace_shipped_ones_only_on_the_same_scale():
    assert descriptors("FeNi", table=TABLE.extended([own("r", Fe=120, Ni=130)]))["delta"] == pytest.approx(4)
    for in_angstrom in (own("r", "Å", Fe=1.26), own("r", Fe=1.26)):
        with pytest.raises(InputError, match="atomic radius in pm"):
            TABLE.extended([in_angstrom])


def test_the_transformer_works_in_a_pipeline():
    names, vec = ["CoCrFeNi", "AlCoCrFeNi", "NbMoTaW", "CoCrFeNi"], [8.25, 7.2, 5.5, 8.25]
    pipeline = clone(make_pipeline(AlloyDescriptors(["VEC"]), LinearRegression())).fit(names, vec)
    assert pipeline.predict(["CuNi"]) == pytest.approx([10.5])


def test_the_transformer_takes_names_or_amounts():
    transformer = AlloyDescriptors("classic", basis="wt").set_output(transform="pandas")
    from_names = transformer.fit_transform(pd.DataFrame({"alloy": ["Ti-6Al-4V"]}))
    pd.testing.assert_frame_equal(from_names, transformer.transform(pd.DataFrame({"Ti": [90], "Al": [6], "V": [4]})))
    assert list(from_names)[:3] == ["delta", "dchi", "dH_mix"]


def test_the_transformer_refuses_what_it_cannot_know():
    with pytest.raises(InputError, match="basis"):
        AlloyDescriptors().fit_transform(pd.DataFrame({"Ti": [90], "Al": [10]}))
    with pytest.raises(InputError, match="Did you mean 'delta'"):
        AlloyDescriptors(["detla"]).fit(["NiTi"])
    with pytest.warns(UserWarning, match="share its number"):
        AlloyDescriptors().fit_transform(["(CoCrNi)2Al"])
