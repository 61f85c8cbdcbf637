import string

import numpy as np
import pytest
import sympy
from hypothesis import assume, given
from matplotlib.mathtext import MathTextParser

from isopleth.errors import InputError
from isopleth.formulas import Formula, parse_formula
from isopleth.formulas.algebra import simplified
from isopleth.formulas.intervals import enclose
from tests.strategies import AWKWARD, formulas, seeded

ROWS = np.random.default_rng(0).uniform(1, 2, (8, len(AWKWARD)))


def well_behaved(formula):
    bounds = np.zeros((len(formula.nodes), 2))
    assume(enclose(formula.nodes, np.tile([1.0, 2.0], (len(AWKWARD), 1)), bounds) and abs(bounds).max() < 1e4)
    return formula.evaluate(ROWS)


@seeded
@given(formulas())
def test_printed_text_reads_back_with_the_same_values(formula):
    expected = well_behaved(formula)
    np.testing.assert_allclose(parse_formula(str(formula), AWKWARD).evaluate(ROWS), expected, rtol=1e-7, atol=1e-7)


@seeded
@given(formulas())
def test_sympy_and_simplifying_keep_the_values(formula):
    expected = well_behaved(formula)
    values = {sympy.Symbol(name): value for name, value in zip(AWKWARD, ROWS[0], strict=True)}
    assert float(formula.sympy().xreplace(values)) == pytest.approx(expected[0], rel=1e-7, abs=1e-7)
    np.testing.assert_allclose(simplified(formula, AWKWARD).evaluate(ROWS), expected, rtol=1e-7, atol=1e-7)


@seeded
@given(formulas())
def test_nodes_and_json_give_the_formula_back(formula):
    assert Formula.from_nodes(formula.nodes, AWKWARD) == formula
    assert Formula.model_validate_json(formula.model_dump_json()) == formula


@pytest.mark.parametrize("name", [*AWKWARD, "T_m", "50 # ^~\\", *(f"a{sign}b" for sign in string.punctuation)])
def test_any_name_can_be_typeset(name):
    leaf = Formula(op="input", name=name)
    formula = Formula.of("/", Formula.of("square", leaf).times(2.5e-7), Formula.of("log", leaf))
    assert MathTextParser("path").parse(f"${formula.latex()}$").width > 0


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a - b - 1", -2),
        ("-a^2", -4),
        ("a**-2", 0.25),
        ("2^a^b", 256),
        ("b^1.5 / sqrt(b)", 3),
        ("b^0.3", 3**0.3),
        ("a × b ÷ 4 − 1e-1", 1.4),
        ("a/b*a", 4 / 3),
        ("ln(a) + pi", np.log(2) + np.pi),
        ("2/0.0005 * `a`", 8000),
    ],
)
def test_typed_formulas_follow_ordinary_mathematics(text, value):
    assert parse_formula(text, ["a", "b"]).evaluate(np.array([[2.0, 3.0]]))[0] == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("radius + delt", "Did you mean 'delta'"),
        ("(radius", "ends too soon"),
        ("radius delta", "'delta' is out of place"),
        ("radius/0", "undefined"),
        ("__import__('os').getcwd()", "no input '__import__'"),
        ("radius+" * 300, "longer than"),
        ("((((radius^15)^15)^15)^15)^15", "too high"),
        ("", "ends too soon"),
    ],
)
def test_bad_formulas_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_formula(text, ["radius", "delta"])


def test_like_terms_merge_and_factors_cancel():
    assert str(simplified(parse_formula("a*b/b + a + c*c", "abc"), "abc")) == "c**2 + 2*a"


@pytest.mark.parametrize("text", ["a**3", "2*a**4", "b/(a + 1)**5", "(3*a**2)**2", "a**2*b"])
def test_whole_powers_are_printed_as_they_are_typed(text):
    assert str(parse_formula(text, "ab")) == text
