import sys
from functools import partial

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import pearsonr, qmc, spearmanr
from sklearn.base import clone
from sklearn.svm import SVR

from isopleth.plans import Round
from isopleth.validation import learners, tuning
from isopleth.validation.examples import Examples, Split
from isopleth.validation.importance import measure_inputs, ranking
from isopleth.validation.methods import LEARNERS
from isopleth.validation.metrics import headline
from isopleth.validation.reductions import REDUCTIONS, PlacingMDS, reduced
from isopleth.validation.stages import Failure, by_name
from isopleth.validation.swarm import spread_evenly
from isopleth.validation.tuning import Tuning, predict_with
from isopleth.validation.virtual import virtual_samples
from tests.support import sheets
from tests.support.plans import run


def examples(rows=120, classes=False):
    table = sheets.planted(rows, inputs=4)
    measured = table.pop("y").to_numpy()
    target = np.digitize(measured, np.quantile(measured, [0.33, 0.67])) if classes else measured
    return Examples(table.to_numpy(), tuple(table), target, ("a", "b", "c") if classes else None, np.arange(rows))


def halves(rows):
    train, test = rows.take(np.arange(0, len(rows), 2)), rows.take(np.arange(1, len(rows), 2))
    return Split(train, test.inputs), test.target


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize("name", LEARNERS)
def test_every_learner_learns_and_its_settings_are_valid(name, classes):
    split, measured = halves(examples(classes=classes))
    split.train.inputs[0, 0] = np.nan
    assert headline(measured, run(predict_with(LEARNERS[name], split, Tuning(0, 0)))) > 0.55
    recipe, rows = LEARNERS[name](split.train), tuning.standardised(split).train
    assert all(
        each._contains(each.to_internal_repr(recipe.estimator.get_params()[n])) for n, each in recipe.space.items()
    )
    lowest = {n: each.low for n, each in recipe.space.items() if hasattr(each, "low")}
    clone(recipe.estimator).set_params(**lowest, **recipe.in_trials).fit(rows.inputs[:20], rows.target[:20])


def test_fifteen_trials_repair_poor_settings():
    def poor(rows):
        return learners.Recipe(SVR(C=0.3, gamma=2.5), learners.svm(rows).space)

    (split, measured), rounds = halves(examples()), []
    untuned, tuned = run(predict_with(poor, split, Tuning(0, 0))), run(predict_with(poor, split, Tuning(0)), rounds)
    assert sum(len(each.tasks) for each in rounds[:-1]) == 15
    assert headline(measured, untuned) < 0.5 < 0.9 < headline(measured, tuned)


def test_a_learner_meets_a_bounded_number_of_rows():
    rounds, rows = [], examples(3 * tuning.MOST_ROWS)
    run(predict_with(learners.ridge, Split(rows, rows.inputs[:1]), Tuning(0, 1)), rounds)
    [(_, inner)], [(_, final)] = ([task.args for task in each.tasks] for each in rounds)
    assert (sum(map(len, inner[0])), len(final.train)) == (tuning.MOST_ROWS_IN_TRIALS, tuning.MOST_ROWS)


def test_a_class_that_the_training_rows_lack_keeps_its_column():
    rows = examples(classes=True)
    scores = run(predict_with(learners.svm, Split(rows.take(rows.target != 1), rows.inputs), Tuning(0, 0)))
    assert scores.shape == (120, 3)
    assert set(scores.argmax(axis=1)) == {0, 2}


@pytest.mark.parametrize("name", REDUCTIONS)
def test_a_reduction_places_each_held_out_row_by_itself(name):
    split, _ = halves(examples())
    together, alone = (run(reduced(name, Split(split.train, test), 0)) for test in (split.test, split.test[:1]))
    assert np.array_equal(together.train.inputs, alone.train.inputs)
    assert together.test[:1] == pytest.approx(alone.test)


def test_mds_places_new_rows_of_a_plane_at_their_true_distances():
    random = np.random.default_rng(0)
    points = random.normal(size=(60, 2)) @ random.normal(size=(2, 5))
    assert pdist(PlacingMDS().fit(points[:40]).transform(points[40:])) == pytest.approx(pdist(points[40:]), abs=0.01)


def test_selection_names_the_planted_inputs():
    rows = examples()
    measures = run(measure_inputs(rows, 0))
    assert set(ranking(measures)[:2]) == {1, 3}
    column = rows.inputs[:, 3]
    assert measures[3, :2] == pytest.approx([pearsonr(column, rows.target)[0], spearmanr(column, rows.target)[0]])


def test_the_swarm_spreads_points_more_evenly_than_chance_does():
    random = np.random.default_rng(0)
    by_chance = min(qmc.discrepancy(random.random((50, 4)), method="WD") for _ in range(20))
    assert qmc.discrepancy(spread_evenly(50, 4, random), method="WD") < by_chance / 2


def test_virtual_samples_are_new_alloys_of_the_measured_systems():
    table = sheets.alloys(20)
    table.loc[10:, "alloy"] = sheets.alloys(20, elements=("Nb", "Ti")).alloy
    real = sheets.problem(table, "HV").samples()
    virtual = virtual_samples(real, 30, 0)
    assert np.array_equal(np.unique(virtual.compositions.at > 0, axis=0), np.unique(real.compositions.at > 0, axis=0))
    assert not set(virtual.compositions.names()) & set(real.compositions.names())
    assert 700 <= virtual.values["anneal_T (K)"].min() < virtual.values["anneal_T (K)"].max() < 1300


def test_a_failure_costs_no_other_result(monkeypatch):
    def plan(text):
        [record] = yield Round([partial(dict, text)], "", 1)
        return record["value"]

    monkeypatch.setitem(sys.modules, "xgboost", None)
    skipped = predict_with(learners.xgboost, halves(examples())[0], Tuning(0))
    plans = {"task": plan(3), "plan": plan({}), "good": plan({"value": 1}), "extra": skipped}
    outcomes = run(by_name(plans, 4))
    assert outcomes["good"] == 1
    assert outcomes["task"] == Failure("TypeError: 'int' object is not iterable")
    assert outcomes["plan"] == Failure("KeyError: 'value'")
    assert outcomes["extra"].status == "skipped"
    assert 'pip install ".[study]"' in outcomes["extra"].reason
