from functools import cache

import pandas as pd
import pytest

from isopleth import Client
from isopleth.errors import InputError
from isopleth.jobs.catalog import read_summary
from isopleth.jobs.fit import read_model
from isopleth.jobs.transfer import TransferSpec
from isopleth.tables import open_sheet, read_elements
from isopleth.validation.transfer import adapted_rules
from tests.support import sheets
from tests.support.browser import opened

REFRACTORY = ("Nb", "Ta", "Ti", "Zr")


@cache
def source():
    return sheets.fitted(sheets.alloys(), "HV", fixed_formulas=["Al", "anneal_T"], descriptors="classic", folds=0)


def other_family(rows=40):
    """The same two axes, under a surface that slopes the other way."""
    return sheets.alloys(rows, seed=5, elements=REFRACTORY).assign(HV=lambda table: 1500 - table.HV)


@pytest.fixture(scope="module")
def files():
    return Client().transfer(source(), pd.concat([other_family(), sheets.alloys()[:3]]), folds=2).files()


def test_the_formulas_stay_and_the_surface_is_new(files):
    model, table = read_model(files), other_family(100)[40:]
    assert list(map(str, model.formulas())) == ["Al", "anneal_T"]
    assert (model.predict(table)["HV"] - table.HV).abs().median() < 25
    assert "unseen element or category" not in set(model.predict(table)["HV flag"])


def test_it_is_compared_at_several_sizes_without_the_alloys_that_the_model_knows(files):
    target = read_summary(files)["targets"]["HV"]
    assert (target["rows"], target["known_rows"]) == (40, 3)
    assert {method: list(sizes) for method, sizes in target["by_size"].items()} == {
        method: ["10", "20"] for method in ("transferred", "scratch", "extra_trees")
    }
    assert target["by_size"]["transferred"]["20"]["held_out"] == pytest.approx(target["held_out"]["map"])
    assert target["unchanged"]["held_out"] < 0 < 0.8 < target["held_out"]["map"]


def test_the_report_says_how_it_came_out(files, tmp_path):
    with opened(files["report.html"], tmp_path) as page:
        finding = page.locator(".finding").text_content()
    assert "Against a map learned from scratch" in finding
    assert "3 rows were left out" in finding


def test_another_element_table_replaces_the_models():
    def table(*costs):
        return pd.DataFrame({"element": ["Al", "Co", "Cr", "Fe", "Ni"], "cost": costs})

    options = {"target": "HV", "fixed_formulas": ["cost_mean", "Al"], "folds": 0, "report": False}
    rules = Client().fit(sheets.alloys(), elements=table(1, 2, 3, 4, 5), **options).result().target().rules
    reading = sheets.problem(sheets.alloys(seed=1), "HV").reading
    new = adapted_rules(rules, reading, read_elements(open_sheet(table(7, 7, 7, 7, 7))))
    assert new.matrix(new.read(reading.sheets[0]))[:, new.names.index("cost_mean")] == pytest.approx(7)


def test_learning_from_scratch_gets_the_models_options_unless_the_user_differs():
    spec = TransferSpec(effort=0.2).completed(source(), open_sheet(other_family()))
    assert (spec.target, spec.descriptors, spec.effort, spec.fixed_formulas) == (("HV",), "classic", 0.2, ())


@pytest.mark.parametrize(
    ("model", "table", "options", "message"),
    [
        (source, sheets.alloys(), {}, "fitted to 48 of these 48"),
        (source, other_family().drop(columns="HV"), {}, "no column 'HV'"),
        (source, other_family().drop(columns="anneal_T (K)"), {}, "anneal_T"),
        (source, other_family(), {"source_target": "hv"}, "Did you mean 'HV'"),
        (sheets.alloy_model, other_family().rename(columns={"HV": "H"}), {"target": "H"}, "--source-target"),
    ],
)
def test_bad_input_is_named(model, table, options, message):
    with pytest.raises(InputError, match=message):
        Client().transfer(model(), table, **options).result()
