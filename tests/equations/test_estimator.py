import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sympy
from sklearn.utils.estimator_checks import check_estimator

from isopleth import EquationRegressor
from isopleth.errors import InputError
from isopleth.formulas import parse_formula
from tests.strategies import AWKWARD


def table(rows=200, seed=0, names="abcde"):
    """Each input spans two decades."""
    return pd.DataFrame(10 ** np.random.default_rng(seed).uniform(-1, 1, (rows, len(names))), columns=list(names))


def law(text, inputs):
    return parse_formula(text, list(inputs)).evaluate(inputs.to_numpy())


def quick(**options):
    return EquationRegressor(**{"effort": 0.03, "random_state": 0, "n_jobs": 1} | options)


X, X_NEW = table(), table(seed=1)
NOISE = np.random.default_rng(2).standard_normal(len(X))
NOISY = law("3*a*b/(c + 2)", X) * (1 + 0.02 * NOISE)


@pytest.fixture(scope="module")
def model():
    return quick(effort=0.05).fit(X, NOISY)


@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_checks():
    results = check_estimator(quick(effort=0.001, max_mentions=2), on_fail=None)
    assert len(results) > 40
    assert [(result["check_name"], result["exception"]) for result in results if result["status"] == "failed"] == []


@pytest.mark.parametrize(
    "text", ["6.6e-34*a*b^2/sqrt(c)", "2*a + 30*b/sqrt(c)", "a*b*exp(-0.7*c/d)", "a*b/(c - d)", "a*exp(b/c) - a"]
)
def test_an_exact_law_is_recovered_and_ends_the_search(text):
    found = quick(effort=1).fit(X, law(text, X))
    np.testing.assert_allclose(found.predict(X_NEW), law(text, X_NEW), rtol=1e-7)
    assert found.formula_.mentions <= parse_formula(text, "abcde").mentions
    assert found.n_evaluations_ < 60_000
    assert found.front_["may_have_pole"].iloc[-1] == ("c - d" in text)


@pytest.mark.parametrize("absolute", [False, True])
def test_a_noisy_law_comes_out_with_round_constants_and_no_idle_input(model, absolute):
    if absolute:
        model = quick(effort=0.05).fit(X, law("3*a*b/(c + 2)", X) + 0.3 * NOISE)
    assert sorted(part.name for part in model.formula_.parts() if part.name) == ["a", "b", "c"]
    np.testing.assert_allclose(model.predict(X_NEW), law("3*a*b/(c + 2)", X_NEW), rtol=0.02)
    assert not re.search(r"\d{5}", str(model.formula_))


@pytest.mark.parametrize("target", [NOISE[:50], np.exp(NOISE[:50]), NOISE[:8], (NOISE[:50] > 1) * 1.0])
def test_noise_gives_a_constant(target):
    assert quick().fit(X[: len(target)], target).formula_.mentions == 0


def test_a_target_that_underflows_in_many_rows_is_not_taken_for_zero():
    target = law("exp(-300*a^2/b^2)", X)
    assert (target == 0).mean() > 0.3
    assert quick(effort=0.3).fit(X, target).score(X, target) > 0.999


def test_the_front_trades_size_for_loss_and_needs_no_refit(model):
    front = model.front_
    assert len(front) > 2
    assert (np.diff(front["size"][1:]) > 0).all()
    assert (np.diff(front["loss"]) < 0).all()
    for row, text in enumerate(front["formula"]):
        np.testing.assert_allclose(model.set_params(equation=row).predict(X_NEW), law(text, X_NEW), rtol=1e-12)
    with pytest.raises(InputError, match="rows are 0 to"):
        model.set_params(equation=len(front)).predict(X)
    assert str(model.set_params(equation=None).formula_) == front["formula"].iloc[-1]


def test_one_seed_gives_one_model_on_any_number_of_threads(model):
    again = quick(effort=0.05, n_jobs=3).fit(X, NOISY)
    assert again.front_.equals(model.front_)
    assert again.n_evaluations_ == model.n_evaluations_


def test_awkward_names_fit_print_and_match_in_any_order():
    inputs = table(names=AWKWARD)
    target = inputs["Ni wt.%"] * inputs["lambda"] / inputs["热滞后"]
    formula = (found := quick().fit(inputs, target)).formula_
    np.testing.assert_allclose(found.predict(inputs[AWKWARD[::-1]]), target)
    np.testing.assert_allclose(law(str(formula), inputs), target)
    assert formula.sympy() == sympy.Symbol("Ni wt.%") * sympy.Symbol("lambda") / sympy.Symbol("热滞后")


def test_a_law_is_found_in_a_wide_and_long_table():
    inputs = table(3000, names=[f"x{column}" for column in range(60)])
    assert str(quick(effort=0.2).fit(inputs, inputs["x7"] / inputs["x55"]).formula_) == "x7/x55"


def test_what_the_user_knows_is_kept_to():
    found = quick(operators=["+", "*"], require=["e"], forbid=["c"], max_mentions=4).fit(X.assign(c=np.nan), NOISY)
    for choice in found.equations_.front:
        assert {part.op for part in choice.formula.parts()} <= {"+", "*", "input", "one"}
        assert "e" in choice.formula.inputs
        assert "c" not in choice.formula.inputs
        assert choice.formula.mentions <= 4


def test_units_rule_out_an_unsound_law():
    target = X["a"] + X["b"]
    assert quick(units={"a": "m", "b": "mm"}).fit(X, target).score(X, target) == pytest.approx(1)
    assert quick(units={"a": "m", "b": "s"}).fit(X, target).score(X, target) < 0.9999


@pytest.mark.parametrize("by_proposer", [False, True])
def test_a_starting_formula_has_its_constants_fitted(by_proposer):
    text = "a*log(b + {}*c)/(d + exp(-{}*e))"
    start, truth = text.format(2, 1.2), text.format(2.5, 1.5)
    proposer = lambda inputs, targets, names: [parse_formula(start, names)]  # noqa: E731
    options = {"proposers": [proposer]} if by_proposer else {"start_formulas": [start]}
    found = quick(effort=1e-4, **options).fit(X, 40 * law(truth, X))
    np.testing.assert_allclose(found.predict(X_NEW), 40 * law(truth, X_NEW), rtol=1e-7)


def test_a_time_limit_ends_a_search_that_would_take_minutes():
    found = quick(effort=100, time_limit=0.2).fit(X, NOISY)
    assert found.n_evaluations_ < 200_000
    assert np.isfinite(found.predict(X)).all()


def test_an_undefined_row_is_flagged_and_gets_a_finite_value():
    found = quick().fit(X, np.sqrt(X["a"]))
    with pytest.warns(RuntimeWarning, match="undefined in 1 rows, the first being row 2"):
        predicted = found.predict(X[:2].assign(a=[4.0, -4.0]))
    assert predicted.tolist() == [2, np.sqrt(X["a"].min())]


@pytest.mark.parametrize(
    ("inputs", "target", "options", "message"),
    [
        (X.assign(b=X["b"].mask(X.index == 4)), NOISY, {}, r"'b' is missing \(NaN\) in row 5"),
        (X, np.ones(len(X)), {}, "nothing to learn"),
        (X, NOISY, {"operators": ["+", "sqr"]}, "Did you mean 'sqrt'"),
        (X, NOISY, {"require": ["f"]}, "no input 'f'"),
        (X, NOISY, {"time_limit": -1}, "time_limit = -1"),
    ],
)
def test_bad_input_is_named(inputs, target, options, message):
    with pytest.raises(InputError, match=message):
        quick(**options).fit(inputs, target)


def test_the_manuals_example_prints_what_it_says(capsys):
    page = (Path(__file__).parents[2] / "docs" / "equations.md").read_text(encoding="utf-8")
    code, printed = re.search(r"```python\n(.*?)```\s+```text\n(.*?)```", page, re.DOTALL).groups()
    exec(code, {})
    assert capsys.readouterr().out == printed
