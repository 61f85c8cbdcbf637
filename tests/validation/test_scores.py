import numpy as np
import pytest
from sklearn import metrics as reference

from isopleth.validation import metrics
from isopleth.validation.bootstrap import Judge
from isopleth.validation.examples import Examples
from isopleth.validation.repeats import find_repeats
from isopleth.validation.results import assess
from tests.support.plans import run

RANDOM = np.random.default_rng(0)
MACRO = {"average": "macro", "zero_division": 0}
REFERENCES = {
    "r2": reference.r2_score,
    "rmse": reference.root_mean_squared_error,
    "mae": reference.mean_absolute_error,
    "percentage_error": lambda *both, **kept: 100 * reference.mean_absolute_percentage_error(*both, **kept),
    "accuracy": lambda codes, scores, **kept: reference.accuracy_score(codes, scores.argmax(1), **kept),
    "precision": lambda codes, scores, **kept: reference.precision_score(codes, scores.argmax(1), **MACRO, **kept),
    "recall": lambda codes, scores, **kept: reference.recall_score(codes, scores.argmax(1), **MACRO, **kept),
    "f1": lambda codes, scores, **kept: reference.f1_score(codes, scores.argmax(1), **MACRO, **kept),
    "auc": lambda codes, scores, **kept: reference.roc_auc_score(codes, scores, multi_class="ovr", **kept),
}


def results(measured, groups=None, **predicted):
    return run(assess(Judge(measured, np.arange(len(measured)) if groups is None else groups, None, 0), predicted))


@pytest.mark.parametrize("name", REFERENCES)
def test_a_metric_agrees_with_scikit_learn_under_any_weights(name):
    random = np.random.default_rng(1)
    if name in metrics.REGRESSION:
        measured, predicted = random.normal(1e6, 1, (2, 60))
    else:
        votes = random.integers(1, 4, (60, 3))  # few values, so that scores tie
        measured, predicted = np.arange(60) % 3, votes / votes.sum(axis=1, keepdims=True)
    weights = random.integers(0, 4, (5, 60)).astype(float)
    expected = [REFERENCES[name](measured, predicted, sample_weight=each) for each in weights]
    assert (metrics.REGRESSION | metrics.CLASSIFICATION)[name](measured, predicted, weights) == pytest.approx(expected)


def test_intervals_hold_the_true_score_about_as_often_as_they_claim():
    random, held = np.random.default_rng(2), 0
    for _ in range(60):
        signal = random.normal(size=100)
        score = results(signal + random.normal(size=100), own=signal)["own"].headline
        held += score.low < 0.5 < score.high
    assert 52 <= held <= 60


def test_entering_each_row_three_times_does_not_narrow_an_interval():
    signal = RANDOM.normal(size=50)
    measured = signal + RANDOM.normal(size=50)
    once = results(measured, own=signal)["own"].headline
    thrice = results(measured.repeat(3), np.arange(50).repeat(3), own=signal.repeat(3))["own"].headline
    assert (thrice.low, thrice.high) == pytest.approx((once.low, once.high))


def test_a_small_steady_lead_is_clear_and_a_lucky_one_is_noise():
    random = np.random.default_rng(3)
    measured, errors, others = random.normal(size=(3, 200))
    found = results(measured, one=measured + errors / 2, better=measured + errors / 2.1, alike=measured + others / 2)
    assert found["better"].standing(found["one"]) == "ahead"
    assert found["one"].standing(found["better"]) == "behind"
    assert found["alike"].standing(found["one"]) == "within noise"
    assert found["better"].headline.low < found["one"].headline.value


def test_resamples_of_a_single_value_do_not_stretch_an_interval():
    measured = np.array([1.7] * 19 + [2.9])
    assert results(measured, own=measured + 0.1)["own"].headline.low > 0.5


def test_guessing_has_no_skill():
    measured = RANDOM.normal(size=80)
    found = results(measured, mean=np.full(80, measured.mean()), unrelated=RANDOM.normal(size=80), good=measured / 2)
    assert {name: result.skill for name, result in found.items()} == {"mean": False, "unrelated": False, "good": True}


def test_the_scatter_among_repeats_bounds_the_score():
    inputs, measured = np.array([[1.0], [1], [2], [2], [3]]), np.array([1.0, 3, 10, 14, 7])
    repeats = find_repeats(Examples(inputs, ("a",), measured, None, np.arange(5)))
    assert (repeats.sets, repeats.rows, repeats.scatter) == (2, 4, pytest.approx(5**0.5))
    assert repeats.bound == pytest.approx(reference.r2_score(measured, [2, 2, 12, 12, 7]))
    assert find_repeats(Examples(inputs, ("a",), np.array([0, 1, 1, 1, 0]), ("x", "y"), np.arange(5))).bound == 0.8
    assert find_repeats(Examples(inputs[::2], ("a",), measured[::2], None, np.arange(3))) is None
