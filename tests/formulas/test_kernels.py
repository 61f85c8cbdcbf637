import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from isopleth.errors import InputError
from isopleth.formulas import Formula, parse_formula
from isopleth.formulas.dimensions import is_sound
from isopleth.formulas.editing import gather_weights, splice
from isopleth.formulas.evaluation import STACK_DEPTH, evaluate
from isopleth.formulas.intervals import enclose
from isopleth.formulas.nodes import MAX_NODES, NODE
from isopleth.formulas.units import dimensions_of
from tests.strategies import formulas, seeded

NAMES = ["a", "b", "c"]
BOX = np.array([[0.5, 2.0], [-1.0, 1.0], [0.0, 3.0]])
ROWS = np.vstack([BOX.T, np.random.default_rng(0).uniform(*BOX.T, (200, 3))])


def bounded(formula):
    bounds = np.zeros((len(formula.nodes), 2))
    return bounds[0] if enclose(formula.nodes, BOX, bounds) else None


@seeded
@given(formulas(NAMES))
def test_compiled_values_equal_numpys_and_keep_inside_the_bounds(formula):
    bounds = bounded(formula)
    assume(bounds is not None and abs(bounds).max() < 1e6)
    stack = np.zeros((STACK_DEPTH, len(ROWS)))
    evaluate(formula.nodes, 0, ROWS.T.copy(), stack)
    np.testing.assert_allclose(stack[0], formula.evaluate(ROWS), rtol=1e-6, atol=1e-6)
    assert bounds[0] - 1e-6 <= stack[0].min() <= stack[0].max() <= bounds[1] + 1e-6


@pytest.mark.parametrize("text", ["a/b", "1/c", "log(c)", "sqrt(b)", "1/(a - 1)", "exp(exp(exp(c)))"])
def test_poles_and_overflow_inside_the_box_are_found(text):
    assert bounded(parse_formula(text, NAMES)) is None


@pytest.mark.parametrize("text", ["b/a", "sqrt(c)", "1/(b^2 + 0.0005)", "log(c + 1e-9)"])
def test_small_numbers_are_no_poles(text):
    assert bounded(parse_formula(text, NAMES)) is not None


@seeded
@given(formulas(NAMES))
def test_gathering_weights_keeps_the_values(formula):
    bounds = bounded(formula)
    assume(bounds is not None and abs(bounds).max() < 1e6)
    tree = formula.nodes
    gather_weights(tree)
    gathered = Formula.from_nodes(tree, NAMES)
    np.testing.assert_allclose(gathered.evaluate(ROWS), formula.evaluate(ROWS), rtol=1e-6, atol=1e-6)


@seeded
@given(formulas(NAMES), formulas(NAMES), st.integers(0, 99))
def test_splicing_keeps_every_size_right(formula, branch, draw):
    target, site = np.zeros(MAX_NODES, NODE), draw % len(formula.nodes)
    assume(splice(formula.nodes, site, branch.nodes, target))
    child = Formula.from_nodes(target, NAMES)
    assert list(child.parts())[site] == branch
    assert child.nodes["size"].tolist() == target["size"][: len(child.nodes)].tolist()


@pytest.mark.parametrize(
    ("text", "sound"),
    [
        ("a + b", True),
        ("a + c", False),
        ("log(a/b)", True),
        ("exp(c)", False),
        ("sqrt(a*b) - a", True),
        ("a + 1", False),
    ],
)
def test_dimensions(text, sound):
    dimensions = dimensions_of(NAMES, {"a": "GPa", "b": "kJ/cm^3", "c": "°C"})
    assert is_sound(parse_formula(text, NAMES).nodes, dimensions, np.zeros((len(dimensions), MAX_NODES))) == sound


def test_contents_are_pure_numbers():
    assert dimensions_of(["a", "b"], {"a": "at.%", "b": ""}).shape == (0, 2)


@pytest.mark.parametrize("unit", ["blarg", "9**9**9", "m**9**9**9", "(m"])
def test_unknown_units_name_their_input(unit):
    with pytest.raises(InputError, match="unit of 'a'"):
        dimensions_of(NAMES, {"a": unit})
