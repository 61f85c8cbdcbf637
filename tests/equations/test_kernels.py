import numpy as np
import pytest
from hypothesis import assume, given
from scipy import optimize, stats

from isopleth.equations.constants import Workspace, find_constants, fit_constants
from isopleth.equations.inversion import invert
from isopleth.equations.likelihood import Observations, misfit
from isopleth.equations.power_laws import fit_exponents, put_logarithms
from isopleth.equations.products import Factors, add_factors_of, multiply_out
from isopleth.equations.tape import differentiate, record
from isopleth.evolution.chance import new_stream
from isopleth.formulas import Formula, parse_formula
from isopleth.formulas.nodes import MAX_NODES, NODE, SQUARE
from tests.strategies import formulas, seeded

NAMES = list("abc")
RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(0.5, 2, (200, 3))
COLUMNS = np.ascontiguousarray(X.T)


def tree_of(text):
    return parse_formula(text, NAMES).nodes


def values_of(tree):
    return Formula.from_nodes(tree, NAMES).evaluate(X)


def taped(tree):
    values = np.zeros((MAX_NODES, len(X)))
    record(tree, COLUMNS, values)
    return values


@seeded
@given(formulas(NAMES))
def test_the_tape_holds_every_subtrees_values(formula):
    assume(len(formula.nodes) <= MAX_NODES)
    for part, values in zip(formula.parts(), taped(formula.nodes), strict=False):
        expected = part.evaluate(X)
        assume(np.all(abs(expected) < 1e4))
        np.testing.assert_allclose(values, expected, rtol=1e-6, atol=1e-9)


EVERY_OPERATOR = ["2*sqrt(a + 3*b^2)/exp(0.3*c)", "a*log(b + 2) - 0.5*cos(c)", "3/(sin(0.4*a*b) + 2)"]


@pytest.mark.parametrize("text", EVERY_OPERATOR)
def test_slopes_match_finite_differences(text):
    tree = tree_of(text)
    values, slopes = taped(tree), np.ones((MAX_NODES, len(X)))
    differentiate(tree, len(tree) - 1, values, slopes)
    for site in range(len(tree)):
        moved = tree.copy()
        moved[site]["weight"] *= 1 + 1e-7
        np.testing.assert_allclose(slopes[site] * values[site], (values_of(moved) - values[0]) / 1e-7, atol=1e-5)


@pytest.mark.parametrize("text", EVERY_OPERATOR)
def test_inversion_gives_back_each_subtree_and_divides_the_slack_by_its_slope(text):
    tree = tree_of(text)
    values, slopes = taped(tree), np.ones((MAX_NODES, len(X)))
    differentiate(tree, len(tree) - 1, values, slopes)
    for site in range(len(tree)):
        wanted, slack = values[0].copy(), np.ones(len(X))
        invert(tree, site, values, wanted, slack)
        np.testing.assert_allclose(wanted, values[site], rtol=1e-6)
        np.testing.assert_allclose(slack, 1 / abs(slopes[site]), rtol=1e-4)


@pytest.mark.parametrize("prior", [0, 4, 7])
def test_the_misfit_is_students_likelihood_at_about_its_best_width(prior):
    truth = 10 ** np.linspace(3, -3, 200)
    data = Observations.of(X, truth * (1 + 0.01 * RANDOM.standard_normal(200)), 4.0)
    nats, width = misfit(truth[None], prior, data, np.zeros(200))

    def expected(log_width):
        scale = np.sqrt(np.exp(log_width) / 4) * (data.floors[prior] + truth)
        return -stats.t.logpdf(data.target, 4, truth, scale).sum() + 200 * (stats.t.logpdf(0, 4) + np.log(2))

    assert nats == pytest.approx(expected(np.log(width)), abs=0.01)
    if prior == 0:
        assert nats < optimize.minimize_scalar(expected, bounds=(-20, 0)).fun + 1


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_a_formula_that_is_undefined_in_one_row_has_no_likelihood(value):
    values = np.ones((1, 200))
    values[0, 77] = value
    assert misfit(values, 0, Observations.of(X, X[:, 0], 1.0), np.zeros(200))[0] == np.inf


def test_constants_are_fitted_to_ten_digits():
    truth, tree = tree_of("2.5e-20*a*exp(-1.7*b)/(c + 0.3)"), tree_of("2e-20*a*exp(-1.2*b)/(c + 0.5)")
    data = Observations.of(X, values_of(truth), 1.0)
    space = Workspace.of(data)
    fit_constants(tree, find_constants(tree, space.sites), 0, np.inf, data, space)
    np.testing.assert_allclose(values_of(tree), values_of(truth), rtol=1e-10)


def test_exponents_are_found_though_a_fifth_of_the_rows_obey_no_law():
    wanted = 7 * X[:, 0] ** 2 / np.sqrt(X[:, 2])
    wanted[::5] = RANDOM.lognormal(0, 2, 40)
    system = Workspace.of(Observations.of(X, wanted, 1.0)).system
    for column in range(3):
        put_logarithms(COLUMNS[column], system.columns, column + 1)
    fit_exponents(system, 4, wanted, 1e-3 * wanted, 0.5, new_stream(0))
    assert system.solution[1:4].tolist() == [2, 0, -0.5]


@pytest.mark.parametrize("may_square", [True, False])
@pytest.mark.parametrize(
    "exponents", [(1, 0, -1), (-2, -1, 0), (5, 3, -2), (0.5, -0.5, 1), (-0.5, -1.5, 0), (0.375, 0, -1.25), (0, 0, 0)]
)
def test_a_product_is_taken_apart_and_put_together_with_other_exponents(exponents, may_square):
    factors, product = Factors.empty(), np.zeros(MAX_NODES, NODE)
    count = add_factors_of(tree_of("3*a^2*sqrt(b + c)/(a*c)"), 0, factors.trees, 1)
    assert count == 4
    assert multiply_out(factors, np.array([0, *exponents], float), count, may_square, product)
    bases = np.column_stack([X[:, 0], X[:, 1] + X[:, 2], X[:, 2]])
    np.testing.assert_allclose(values_of(product), (bases**exponents).prod(axis=1))
    assert may_square or SQUARE not in product["op"]
