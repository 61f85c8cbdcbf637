import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.svm import SVC, SVR

from isopleth.maps import process, svm
from isopleth.maps.polynomials import basis
from isopleth.maps.shortlist import MOST_INPUTS, shortlist
from isopleth.maps.smoothing import smooth
from isopleth.maps.support import Support
from isopleth.maps.teacher import Lesson, blend, doubted
from isopleth.maps.training import PARTS, Source
from isopleth.maps.virtual import virtual_rows

RANDOM = np.random.default_rng(0)
POINTS = RANDOM.uniform(-0.8, 0.8, (300, 2))
TRUTH = np.sin(3 * POINTS[:, :1]) * POINTS[:, 1:] + 5
NOISE = RANDOM.normal(0, 0.2, (300, 1))


def training(inputs):
    names = [f"x{column}" for column in range(inputs.shape[1])]
    return Source.of(inputs, names, np.arange(len(inputs)), None, None).gather(np.arange(len(inputs)), names)


def test_smoothing_follows_a_signal_and_not_noise():
    fitted = basis(POINTS) @ smooth(POINTS, TRUTH + NOISE, np.ones(300)).coefficients
    assert (fitted - TRUTH).std() < 0.07
    assert (basis(POINTS) @ smooth(POINTS, NOISE, np.ones(300)).coefficients).std() < 0.03


def test_the_processs_gradient_matches_finite_differences():
    logs, arguments = np.array([0.2, -0.4, -2.0]), (POINTS[:40], (TRUTH + NOISE)[:40] - 5)
    numeric = approx_fprime(logs, lambda point: process._misfit(point, *arguments)[0], 1e-6)
    np.testing.assert_allclose(process._misfit(logs, *arguments)[1], numeric, rtol=1e-3, atol=1e-3)


def test_the_process_cannot_predict_a_row_from_its_twin():
    inputs, groups = POINTS[:60].repeat(2, axis=0), np.arange(60).repeat(2)
    targets = (TRUTH + NOISE)[:60].repeat(2, axis=0)
    altered = targets + 5 * (groups == 59)[:, None]
    before, after = (
        process.process_predictions(inputs, each, groups, inputs[:0], 100)[0] for each in (targets, altered)
    )
    np.testing.assert_allclose(before[-2:], after[-2:], atol=1e-5)
    assert abs(before - after).max() > 0.01


@pytest.mark.parametrize("classes", [False, True])
def test_the_stored_svm_predicts_as_scikit_learns(classes, monkeypatch):
    monkeypatch.setattr(svm, "GRID", {"C": [3], "gamma": [0.5]})
    points, values = (POINTS - POINTS.mean(axis=0)) / POINTS.std(axis=0), (TRUTH - TRUTH.mean()) / TRUTH.std()
    labels = (values[:, 0] > 0).astype(int)
    outputs = svm.fit_svm(POINTS, np.eye(2)[labels] if classes else values, classes).outputs(POINTS)
    if classes:
        assert (outputs.argmax(axis=1) == SVC(C=3, gamma=0.5).fit(points, labels).predict(points)).all()
    else:
        np.testing.assert_allclose(
            outputs[:, 0], SVR(C=3, gamma=0.5).fit(points, values[:, 0]).predict(points), atol=0.01
        )


def test_support_has_the_samples_and_not_the_hole_between_them():
    angles = np.linspace(0, 2 * np.pi, 100)
    ring = np.column_stack([np.cos(angles), 1e-9 * np.sin(angles)])
    support = Support.around(ring)
    assert support.contains(ring).all()
    assert not support.contains(np.array([[0, 0], [9, 0], [np.nan, 0]])).any()


def test_resamples_hide_each_row_once_and_repeats_together():
    rows = training(POINTS[:30].repeat(3, axis=0))
    hidden = np.array([rows.left_out(resample) for resample in range(PARTS, 2 * PARTS)])
    assert (hidden.sum(axis=0) == 1).all()
    assert (hidden[:, ::3] == hidden[:, 1::3]).all()


def test_virtual_rows_are_new_and_inside_the_ranges():
    virtual = virtual_rows(training(POINTS), 600, np.random.default_rng(0))
    assert ((virtual >= POINTS.min(axis=0)) & (virtual <= POINTS.max(axis=0))).all()
    assert len(np.unique(np.vstack([POINTS, virtual]), axis=0)) > 600


def test_a_far_worse_teacher_is_dropped_and_equals_share():
    def part(error, answer):
        return {"held_out": TRUTH + RANDOM.normal(0, error, TRUTH.shape), "outputs": np.full((301, 1), answer)}

    assert blend([part(0.01, 5.0), part(0.2, 5.5)], TRUTH, POINTS[:1]).virtual_targets[0, 0] < 5.02
    even = blend([part(0.1, 5.0), part(0.1, 5.5)], TRUTH, POINTS[:1])
    assert even.virtual_targets[0, 0] == pytest.approx(5.25, abs=0.04)


def test_near_copies_do_not_crowd_a_weak_input_off_the_shortlist():
    random = np.random.default_rng(0)
    strong, weak = random.normal(size=(2, 300))
    inputs = np.column_stack([strong[:, None] + 0.05 * random.normal(size=(300, 60)), weak])
    names = [f"x{column}" for column in range(61)]
    training = Source.of(inputs, names, strong + 0.1 * weak, None, None).gather(np.arange(300), names)
    preferences = np.where(np.arange(61) == 17, 100, 1)
    for trees in (0, 20):
        columns = shortlist(training, preferences, trees, 0)["columns"]
        assert len(set(columns)) == MOST_INPUTS
        assert columns[0] == 17
        assert 60 in columns


@pytest.mark.parametrize(("rows", "error", "trusted"), [(200, 0.01, False), (200, 0.2, True), (20, 0.05, True)])
def test_the_teacher_is_doubted_only_where_luck_cannot_explain_a_better_map(rows, error, trusted):
    training = Source.of(POINTS[:rows], "ab", TRUTH[:rows, 0], None, None).gather(np.arange(rows), "ab")
    targets = training.targets
    lesson = doubted(Lesson(POINTS, TRUTH, targets, targets + 0.2), [{"outputs": targets + error}], training)
    assert (lesson.trust == 1) if trusted else (lesson.trust < 0.02)
