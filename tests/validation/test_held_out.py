from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isopleth.errors import InputError
from isopleth.maps import SearchSettings
from isopleth.reports import wording
from isopleth.validation.examples import deal_folds
from isopleth.validation.held_out import likeness
from isopleth.validation.procedure import Procedure
from isopleth.validation.scoring import fit_and_score
from tests.support import sheets
from tests.support.plans import run


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 2)), min_size=6), st.integers(2, 7), st.booleans())
@pytest.mark.filterwarnings("error")
def test_folds_keep_groups_whole_and_none_is_empty(rows, count, stratified):
    groups, codes = np.array([*rows, (13, 0), (14, 1), (15, 1)]).T
    fold = deal_folds(groups, codes if stratified else None, count, seed=0)
    assert pd.Series(fold).groupby(groups).nunique().max() == 1
    assert 2 <= fold.max() + 1 == len(set(fold)) <= count


def test_one_composition_shares_a_fold_however_it_is_written_and_processed():
    table = sheets.alloys(20)
    table.loc[:2, "alloy"] = ["Al0.5CoCrFeNi", "NiFeCrCoAl0.5", "Al1Co2Cr2Fe2Ni2"]
    for seed in range(5):
        assert len(set(sheets.problem(table, "HV", folds=5, seed=seed).fold[:3])) == 1


def test_too_few_groups_are_refused():
    table = sheets.alloys(12).assign(alloy=["CoCrNi", "CoFeNi"] * 6)
    with pytest.raises(InputError, match="fall into 2 groups"):
        sheets.problem(table, "HV")


def test_a_fold_learns_its_inputs_from_its_training_rows():
    table = sheets.alloys(20)
    table.loc[0, "alloy"] = "CoCrNiW"
    problem = sheets.problem(table, "HV", descriptors="classic")
    assert ["W" in problem.split(fold).train.names for fold in problem.folds] == [
        fold != problem.fold[0] for fold in problem.folds
    ]
    assert "W" in problem.split(problem.fold[0], keep=["W"]).train.names


def test_no_prediction_of_a_fold_depends_on_that_folds_measurements():
    problem = sheets.problem(sheets.planted(40), folds=2)
    procedure, tested = Procedure(SearchSettings(effort=0.05), select=3, seed=0, trials=2), problem.fold == 0
    falsified = replace(problem.target, values=np.where(tested, problem.measured[::-1] + 5, problem.measured))
    first, second = (
        run(fit_and_score(each, procedure, lower_is_better=False)).judged.predicted
        for each in (problem, replace(problem, target=falsified))
    )
    assert set(first) == {"map", "atlas", "svm", "extra_trees"}
    for method in first:
        assert np.array_equal(first[method][tested], second[method][tested])
        assert not np.allclose(first[method][~tested], second[method][~tested])


@pytest.mark.parametrize("copies", [1, 3])
def test_pure_noise_shows_no_skill(copies):
    model = sheets.fitted(pd.concat([sheets.noise()] * copies), folds=3).target()
    assert model.held_out.groups == 50
    assert not any(held_out.skill for held_out in model.front_held_out)
    assert max(score.value for score in model.held_out.scores.values()) < 0.1
    assert "no skill" in wording.verdict(model)[0]


def test_a_better_black_box_is_named():
    model = sheets.fitted(sheets.planted(), fixed_formulas=["x1", "x2"]).target()
    assert model.held_out.skill
    assert {"svm", "extra_trees"} <= set(model.held_out.beaten_by)
    assert "A black box is clearly better" in wording.verdict(model)[1]


def test_axes_are_alike_whatever_their_order_and_scale():
    ours, other = np.random.default_rng(0).uniform(1, 2, (2, 400, 2))
    assert likeness(ours, np.column_stack([1 / ours[:, 1], np.log(ours[:, 0])])) == (1, 1)
    assert max(likeness(ours, other)) < 0.2
    assert likeness(ours, np.ones_like(ours)) == (0, 0)
