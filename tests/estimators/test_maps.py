import numpy as np
import pandas as pd
import pytest
import sympy
from sklearn.ensemble import RandomForestRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.estimator_checks import check_estimator

from isopleth import MapClassifier, MapRegressor
from isopleth.errors import InputError
from isopleth.formulas import parse_formula
from isopleth.maps import MapFit
from isopleth.maps.assembly import refit_surfaces
from tests.strategies import AWKWARD


def table(rows=150, seed=0, names="abcdef", noise=0.05):
    random = np.random.default_rng(seed)
    inputs = pd.DataFrame(random.uniform(1, 3, (rows, len(names))), columns=list(names))
    a, b, c, d = inputs.to_numpy().T[:4]
    return inputs, np.sin(a * b / 2) + c / d + random.normal(0, noise, rows)


def quick(kind=MapRegressor, **options):
    return kind(**{"effort": 0.05, "random_state": 0, "n_jobs": 1} | options)


def used(model):
    return {name for formula in model.formulas_ for name in formula.inputs}


X, y = table()
X_NEW, y_new = table(1000, seed=1)


@pytest.fixture(scope="module")
def model():
    return quick(effort=0.3).fit(X, y)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", [MapRegressor, MapClassifier])
def test_scikit_learns_checks(kind):
    results = check_estimator(quick(kind, effort=0.02), on_fail=None)
    assert len(results) > 40
    assert [(result["check_name"], result["exception"]) for result in results if result["status"] == "failed"] == []


def test_a_planted_pair_is_found(model):
    assert used(model) == set("abcd")
    assert model.score(X_NEW, y_new) > 0.96
    assert not model.maps_.one_axis
    assert abs(np.corrcoef(model.transform(X).T)[0, 1]) < 0.95
    assert model.maps_.search.input_counts[:4].min() > model.maps_.search.input_counts[4:].max()


def test_the_atlas_and_other_pairs_need_no_refit():
    model = quick(effort=0.2).fit(X, y)
    picked, front = model.predict(X_NEW), model.front_
    assert model.set_params(predict_with="atlas").score(X_NEW, y_new) > 0.95
    assert not np.array_equal(model.predict(X_NEW), picked)
    model.set_params(predict_with="map", pair=0)
    assert [str(formula) for formula in model.formulas_] == front.loc[0, ["first", "second"]].tolist()
    assert model.score(X, y) == pytest.approx(front.training_score[0])
    assert len(front) > 1 and front.mentions.is_monotonic_increasing


def test_intervals_hold_their_share_of_new_rows():
    (inputs, target), (new, measured) = table(300, noise=0.3), table(2000, seed=1, noise=0.3)
    model = quick(effort=0.2).fit(inputs, target)
    for level in (0.5, 0.9):
        low, high = model.predict_interval(new, level).T
        assert ((low <= measured) & (measured <= high)).mean() == pytest.approx(level, abs=0.07)


def test_a_prediction_that_is_cut_off_at_the_measured_range_is_no_surer_for_it():
    model = quick().fit(X, X.a + X.b + np.random.default_rng(0).normal(0, 0.1, len(X)))
    rows = X.head(2).assign(a=[2, 3.6], b=[2, 3.6])
    inside, beyond = np.ptp(model.predict_interval(rows), axis=1)
    assert model.predict(rows)[1] == model.maps_.target.max()
    assert beyond > 2 * inside


def test_only_a_map_that_fits_beyond_luck_predicts_past_the_measured_range():
    inputs = X[X.a + X.c < 5]
    corner = inputs.head(1).assign(a=2.9, b=2.9, c=2.9, d=1.1)
    law = (inputs.a * inputs.b - 4) * (inputs.c / inputs.d - 1)
    for noise, passes in (0.01, True), (1, False):
        target = law + np.random.default_rng(0).normal(0, noise, len(law))
        assert (quick(effort=0.5).fit(inputs, target).predict(corner)[0] > target.max()) == passes


def test_an_interval_passes_zero_only_if_a_measurement_did():
    skewed = np.exp(3 * np.random.default_rng(0).normal(size=len(X)))
    lowest = [quick().fit(X, skewed - shift).predict_interval(X, 0.99).min() for shift in (0, 1)]
    assert lowest[0] == 0 and lowest[1] < -1


def test_three_classes_get_honest_probabilities():
    labels, new_labels = (np.array(["bcc", "fcc", "hcp"])[np.digitize(values, [1.4, 2.0])] for values in (y, y_new))
    model = quick(MapClassifier, effort=0.2).fit(X, labels)
    probabilities = model.predict_proba(X_NEW)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    assert model.score(X_NEW, new_labels) > 0.8
    assert probabilities.max(axis=1).mean() == pytest.approx(model.score(X_NEW, new_labels), abs=0.1)


def test_one_seed_is_one_model_on_any_number_of_threads():
    state = np.random.get_state()[1].copy()  # noqa: NPY002
    one, two, other = (
        quick(n_jobs=n, random_state=seed).fit(X, y).maps_.model_dump_json() for n, seed in [(1, 0), (2, 0), (1, 1)]
    )
    assert one == two != other
    assert (np.random.get_state()[1] == state).all()  # noqa: NPY002


def test_what_is_printed_is_what_predicts_whatever_the_names():
    inputs, target = table(names=AWKWARD)
    model = quick(require=AWKWARD[4:], max_mentions=24).fit(inputs, target)
    axes = model.transform(inputs[AWKWARD[::-1]])
    for formula, values in zip(model.formulas_, axes.T, strict=True):
        by_sympy = sympy.lambdify([sympy.Symbol(name) for name in AWKWARD], formula.sympy(), dummify=True)
        np.testing.assert_allclose(by_sympy(*inputs.to_numpy().T), values, rtol=1e-9, atol=1e-12)
        np.testing.assert_allclose(
            parse_formula(str(formula), AWKWARD).evaluate(inputs.to_numpy()), values, rtol=1e-9, atol=1e-12
        )
    stored = MapFit.model_validate_json(model.maps_.model_dump_json())
    assert np.array_equal(stored.map.surface.predict(axes), model.predict(inputs))


def test_where_one_formula_is_enough_the_fit_says_so():
    assert quick(effort=0.2).fit(X, X.a * X.b + np.random.default_rng(0).normal(0, 0.3, len(X))).maps_.one_axis


def test_gaps_constant_columns_and_any_scale_just_work():
    def awkward(inputs):
        return inputs.assign(
            a=inputs.a * 1e-25, c=inputs.c * 1e20, same=7.0, blank=np.nan, e=inputs.e.mask(inputs.f > 2)
        )

    assert quick(effort=0.3).fit(awkward(X), y * 1e-12).score(awkward(X_NEW), y_new * 1e-12) > 0.93


def test_a_wide_table_is_narrowed_to_the_inputs_that_matter():
    names = [f"x{column}" for column in range(120)]
    assert quick(effort=0.3).fit(*table(300, names=names)).score(*table(300, seed=1, names=names)) > 0.9


def test_a_pole_outside_the_range_is_flagged_and_gives_no_wild_value():
    model = quick(fixed_formulas=["a*b", "c/d"]).fit(X, y)
    beyond = X.head(3).assign(d=[0.0, 1e-9, X.d.median()])
    with pytest.warns(RuntimeWarning, match="undefined in 1 rows"):
        predicted = model.predict(beyond)
    assert ((y.min() <= predicted) & (predicted <= y.max())).all()
    assert model.outside(beyond).tolist() == [True, True, False]


def test_any_learner_can_use_the_evolved_features():
    features = quick(effort=0.3).set_output(transform="pandas")
    assert make_pipeline(features, RandomForestRegressor(30, random_state=0)).fit(X, y).score(X_NEW, y_new) > 0.85
    assert make_pipeline(MinMaxScaler((1, 3)), quick(effort=0.3)).fit(X, y).score(X_NEW, y_new) > 0.9


def test_a_time_limit_cuts_the_epochs_short():
    cut = quick(effort=100, time_limit=0.3).fit(X, y)
    assert 0 < cut.maps_.search.epochs < 1 and cut.n_evaluations_ > 0


def test_operators_size_and_inputs_obey_the_user():
    model = quick(operators=["+", "×"], max_mentions=4, require=["f"], forbid=["a"]).fit(X, y)
    for each in (*(choice.map for choice in model.maps_.front), *model.maps_.atlas):
        parts = [part for formula in each.formulas for part in formula.parts()]
        assert {part.op for part in parts} <= {"input", "one", "+", "*"}
        assert sum(part.op == "input" for part in parts) <= 4
        assert {"a", "f"} & {part.name for part in parts} == {"f"}


def test_units_keep_unlike_inputs_apart():
    model = quick(units={"a": "m", "b": "s", "c": "s", "d": "kg", "e": "K", "f": "A"}).fit(X, X.a + X.b + X.c)
    for formula in model.formulas_:  # in a sound formula, a change of unit can only scale the value
        ratio = formula.evaluate(X.assign(b=60 * X.b, c=60 * X.c).to_numpy()) / formula.evaluate(X.to_numpy())
        np.testing.assert_allclose(ratio, ratio[0])


def test_a_fixed_formula_stays_as_typed_and_two_are_only_scored():
    half = quick(effort=0.2, fixed_formulas=["0.123456*c/d"]).fit(X, y)
    assert str(half.formulas_[0]) == "0.123456*c/d" and half.score(X_NEW, y_new) > 0.9
    both = quick(fixed_formulas=["a*b", "c/d"]).fit(X, y)
    assert both.n_evaluations_ == 0 and both.score(X_NEW, y_new) > 0.97


@pytest.mark.parametrize("way", ["start_formulas", "proposers"])
def test_starting_formulas_spare_the_search(way):
    texts = ["a*b", "c/d"]
    starts = texts if way == "start_formulas" else [lambda _, __, names: [parse_formula(text, names) for text in texts]]
    assert quick(effort=1e-4, **{way: starts}).fit(X, y).score(X_NEW, y_new) > 0.9
    assert quick(effort=1e-4).fit(X, y).score(X_NEW, y_new) < 0.8


def test_the_svm_can_be_the_surface():
    model = quick(surface="svm", fixed_formulas=["a*b", "c/d"]).fit(X, y)
    assert model.maps_.map.surface.kind == "svm" and model.score(X_NEW, y_new) > 0.95


def test_formulas_carry_over_to_another_target_and_column_order(model):
    moved = X_NEW[list("fedcba")].to_numpy()
    refitted = refit_surfaces(model.maps_, moved, list("fedcba"), 100 - 3 * y_new)
    assert list(map(str, refitted.formulas)) == list(map(str, model.formulas_))
    assert np.std(refitted.predict(moved) - (100 - 3 * y_new)) < 0.5


@pytest.mark.parametrize(
    ("inputs", "target", "options", "cause"),
    [
        (X.assign(b=X.b.astype(object).mask(X.index == 4, "n/a?")), y, {}, "'b' holds n/a. in row 5"),
        (X.assign(c=X.c.mask(X.index == 1, np.inf)), y, {}, "'c' holds inf in row 2"),
        (X.rename(columns={"b": "a"}), y, {}, "'a' stands more than once"),
        (X, 0 * y, {}, "nothing to learn"),
        (0 * X, y, {}, "No input is left"),
        (X, y, {"require": ["aa"]}, "Did you mean 'a'"),
        (X, y, {"require": ["a"], "forbid": ["a"]}, "both required and forbidden"),
        (X, y, {"operators": ["sqr"]}, "Did you mean 'sqrt'"),
        (X, y, {"time_limit": -1}, "time_limit = -1"),
        (X, y, {"fixed_formulas": ["log(a - 2)"]}, "undefined in the row where a ="),
        (X, y, {"start_formulas": ["1/(a - b)"]}, "cannot start from"),
    ],
)
def test_bad_input_names_its_cause(inputs, target, options, cause):
    with pytest.raises(InputError, match=cause):
        quick(**options).fit(inputs, target)


def test_a_column_missing_at_predict_is_named(model):
    with pytest.raises(InputError, match="missing:\n- b"):
        model.predict(X.drop(columns="b"))
