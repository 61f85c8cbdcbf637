import numpy as np
import pandas as pd
import pytest

from isopleth import Client
from isopleth.errors import InputError
from isopleth.jobs.catalog import read_summary
from tests.support import sheets
from tests.support.plans import run_job


def test_the_summary_has_the_promised_keys():
    targets = read_summary(sheets.alloy_files())["targets"]
    assert [target["held_out"]["metric"] for target in targets.values()] == ["r2", "accuracy"]
    for name, target in targets.items():
        assert target["formulas"] == list(map(str, sheets.alloy_model().formulas(name)))
        assert (target["rows"], target["inputs"]) == (48, ["alloy", "anneal_T (K)"])
        assert min(target["held_out"][method] for method in ("map", "atlas", "svm", "extra_trees")) > 0.6
        assert target["front"][target["pair"] - 1]["held_out"] == target["held_out"]["map"]
        assert set(target["formula_inputs"]) & set(target["input_counts"])
        assert target["agreement"].startswith("Of 2 folds")


def test_one_seed_gives_one_model_on_any_number_of_threads():
    table, options, rounds = sheets.planted(30), {"target": "y", "report": False, **sheets.QUICK}, []
    with Client(n_jobs=3) as client:
        assert client.fit(table, **options).files() == run_job("fit", {"table": table}, rounds, **options)
    progress = [each.done for each in rounds]
    assert progress == sorted(progress)
    assert "epoch" in {each.kind for each in rounds}


def test_what_the_scientist_knows_reaches_the_search():
    knowledge = {"operators": "+ - *", "max_mentions": 4, "require": "x0", "forbid": "x3", "surface": "svm"}
    part = sheets.fitted(sheets.planted(30), fixed_formulas="x1*x1", **knowledge).target()
    first, second = part.fit.formulas
    assert (first.inputs, part.fit.map.surface.kind) == (("x1",), "svm")
    assert first.mentions + second.mentions <= 4
    assert {each.op for each in second.parts()} <= {"+", "*", "input", "one"}
    for inputs in (part.map_inputs, *(fold.inputs for fold in part.held_out.folds)):
        assert "x0" in inputs
        assert "x3" not in inputs


def test_selection_keeps_the_planted_inputs_and_the_required():
    part = sheets.fitted(sheets.planted(), select=2, require="x5", folds=0).target()
    assert part.selected == ("x1", "x3", "x5")
    assert set(part.needed_inputs) <= set(part.selected)


def test_a_users_element_table_reaches_the_formulas():
    prices = pd.DataFrame({"element": ["Al", "Co", "Cr", "Fe", "Ni"], "cost": [2, 30, 9, 0.5, 16]})
    options = {"target": "HV", "fixed_formulas": ["cost_mean", "Al"], "folds": 0, "report": False}
    model = Client().fit(sheets.alloys(), elements=prices, **options).result()
    assert model.transform(pd.DataFrame({"alloy": ["CoNi"]})).iloc[0, 0] == pytest.approx(23)


def test_a_blank_target_leaves_its_row_out_for_that_target_only():
    table = sheets.planted(30).assign(z=lambda table: table.x0.where(table.index >= 5))
    model = sheets.fitted(table, ["y", "z"], fixed_formulas=["x0", "x1"], folds=0)
    assert [len(part.fit.target) for part in model.targets.values()] == [30, 25]


def changed(**cells):
    table = sheets.planted(30).astype(object)
    for column, value in cells.items():
        table.loc[4, column] = value
    return table


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (changed().rename(columns={"y": "yield"}), {"target": "yeild"}, "Did you mean 'yield'"),
        (changed(), {"target": []}, "target"),
        (changed().assign(y=7), {}, "'y' is constant"),
        (changed()[:4], {}, "'y' has too few rows"),
        (changed().assign(y=["a", "b"] * 14 + ["a", "c"]), {}, "only one member: 'c', in row 30"),
        (changed(x2="broken"), {}, "'x2', row 5: 'broken'"),
        (changed(x2=np.inf), {}, "'x2', row 5: .*infinite"),
        (changed(y=-np.inf), {}, "'y', row 5: .*infinite"),
        (changed().rename(columns={"x1": "x0"}), {}, "Two columns are named 'x0'"),
        (changed(), {"folds": 1}, "One fold"),
        (changed(), {"seed": -1}, "seed = -1"),
        (changed(), {"efort": 1}, "Did you mean 'effort'"),
        (changed(), {"minimise": "z"}, "no target 'z'"),
        (changed(), {"require": "x9"}, "no input 'x9'"),
        (changed(), {"forbid": "x9"}, "no input 'x9'"),
        (changed(), {"units": {"x9": "K"}}, "no input 'x9'"),
        (changed(), {"fixed_formulas": "x0 +"}, "Cannot read the formula"),
        (changed(), {"operators": "+,tan"}, "no operator 'tan'"),
    ],
)
def test_bad_input_is_named(table, options, message):
    with pytest.raises(InputError, match=message):
        Client().fit(table, **{"target": "y", **options}).result()
