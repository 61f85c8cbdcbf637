import json

import numpy as np
import pandas as pd
import pytest
import sympy

import isopleth
from isopleth.errors import InputError
from isopleth.formulas import parse_formula
from isopleth.models import Model
from tests.support import sheets


@pytest.fixture(scope="module")
def model():
    return sheets.alloy_model()


def test_it_predicts_new_alloys_within_its_intervals(model):
    table = sheets.alloys(200, seed=1).set_axis(range(500, 700))
    answers = model.predict(table[["anneal_T (K)", "alloy"]])
    assert answers.index.equals(table.index)
    assert np.corrcoef(answers["HV"], table["HV"])[0, 1] > 0.9
    assert table["HV"].between(answers["HV low"], answers["HV high"]).mean() > 0.7
    assert (answers["phase"] == table["phase"]).mean() > 0.85
    assert (answers["phase P(bcc)"] + answers["phase P(fcc)"]).to_numpy() == pytest.approx(1)
    assert model.predict(table, "atlas")["HV"].equals(answers["HV atlas"])
    assert model.transform(table, "HV").equals(answers[["HV axis 1", "HV axis 2"]])


def test_a_saved_model_is_the_same_model(model, tmp_path):
    model.save(tmp_path / "new/model.json")
    loaded, table = isopleth.load(tmp_path / "new/model.json"), sheets.alloys(seed=2)
    assert loaded == model
    assert loaded.predict(table).equals(model.predict(table))
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["model.json"]


def test_what_is_printed_is_what_predicts_whatever_the_names():
    table = pd.DataFrame(np.random.default_rng(0).uniform(1, 3, (40, len(sheets.AWKWARD))), columns=sheets.AWKWARD)
    fitted = sheets.fitted(table.assign(y=table.sum(axis=1)), input=sheets.AWKWARD, require=sheets.AWKWARD, folds=0)
    model = Model.from_bytes(fitted.to_bytes())
    axes = model.transform(table.iloc[:, ::-1], "y").to_numpy()
    assert {name for formula in model.formulas("y") for name in formula.inputs} == set(sheets.AWKWARD)
    for formula, values in zip(model.formulas("y"), axes.T, strict=True):
        by_sympy = [
            formula.sympy().subs({sympy.Symbol(k): v for k, v in row.items()}) for _, row in table[:3].iterrows()
        ]
        assert np.array(by_sympy, float) == pytest.approx(values[:3], rel=1e-9)
        assert parse_formula(str(formula), sheets.AWKWARD).evaluate(table.to_numpy()) == pytest.approx(values, rel=1e-9)


def test_rows_to_distrust_are_flagged_and_stay_tame():
    table = sheets.alloys()
    model = sheets.fitted(table, "HV", fixed_formulas=["Al", "log(anneal_T)"], folds=0, descriptors="none")
    known = table.alloy[0]
    new = pd.DataFrame(
        {"alloy": [known, known, known, "AlCoCrW", known], "anneal_T (K)": [table.iloc[0, 1], 9e9, -5, 900, None]}
    )
    answers = model.predict(new)
    assert answers["HV flag"].tolist()[:4] == [
        "",
        "outside the training range",
        "a formula is undefined",
        "unseen element or category",
    ]
    assert "a missing input was filled in" in answers["HV flag"][4]
    assert answers["HV"].between(0, 2 * table.HV.max()).all()


def test_gaps_constant_columns_and_unlike_scales_just_work():
    table = sheets.planted().assign(constant=3.0, empty=np.nan)
    table["x1"] *= 1e12
    table["x3"] *= 1e-12
    table.loc[::9, "x0"] = table.loc[::40, "x1"] = np.nan
    assert sheets.fitted(table).target().held_out.scores["map"].value > 0.75


@pytest.mark.parametrize("labels", [(0, 1), (False, True), ("01", "1x")])
def test_classes_come_back_as_they_were_given(labels):
    table = sheets.planted(40)
    table["y"] = np.where(table.x1 > 2, *labels)
    answers = sheets.fitted(table, fixed_formulas=["x1", "x3"], folds=0).predict(table)
    assert (answers["y"] == table["y"]).mean() > 0.9


def test_another_pair_needs_no_refit_and_has_its_own_held_out_score(model):
    part, table = model.target("HV"), sheets.alloys(seed=3)
    assert len(part.fit.front) == len(part.front_held_out)
    for number, choice in enumerate(part.fit.front, 1):
        chosen = Model.from_bytes(model.choose(number, "HV").to_bytes())
        assert chosen.formulas("HV") == choice.map.formulas
        assert chosen.target("HV").held_out.scores == part.front_held_out[number - 1].scores
        assert chosen.predict(table)["phase"].equals(model.predict(table)["phase"])
    with pytest.raises(InputError, match="no pair 0 for 'HV'"):
        model.choose(0, "HV")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: file[: len(file) // 2], "cut short"),
        (lambda file: b"", "cut short"),
        (lambda file: b"\x80\x04\x95", "no model file"),
        (lambda file: b'{"targets": {}}', "no Isopleth model"),
        (lambda file: file.replace(b'"format":1', b'"format":2'), "newer release.*format 2"),
        (lambda file: file.replace(b'"seed":0', b'"seed":0,"colour":1'), "damaged, or from a newer release: colour"),
        (lambda file: file.replace(b'"op":"input"', b'"op":"exec"'), "damaged.*'exec' is no operator"),
    ],
)
def test_a_damaged_file_is_named_and_refused(model, tmp_path, damage, message):
    (tmp_path / "mine.json").write_bytes(damage(model.to_bytes()))
    with pytest.raises(InputError, match=f"mine.json.*{message}"):
        isopleth.load(tmp_path / "mine.json")


def test_the_file_is_strict_json(model):
    assert json.loads(model.to_bytes(), parse_constant=pytest.fail)["format"] == 1


def test_a_wrong_name_is_answered_with_the_right_one(model):
    with pytest.raises(InputError, match="Did you mean 'HV'"):
        model.formulas("hv")
    with pytest.raises(InputError, match="several targets"):
        model.formulas()
    with pytest.raises(InputError, match="anneal_T"):
        model.predict(sheets.alloys()[["alloy"]])
