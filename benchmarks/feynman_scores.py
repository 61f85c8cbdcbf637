"""How near a formula is to the true one. Every method's formulas pass through the same steps."""

from collections.abc import Iterator

import numpy as np
import sympy
import zss
from scipy.optimize import least_squares

from benchmarks.feynman_tables import symbols, values_of

# A formula is also judged without its terms below each of these shares of their sum, and the best verdict counts.
NEGLIGIBLE = (0, 1e-6, 1e-4, 1e-2)
MATCH = 1e-7  # relative error, in 95 % of the rows
DECADES = 4  # by which inputs are moved, either way, to tell a law from its series
NEAR_ONE = 0.01


@np.errstate(all="ignore")
def judge(found: sympy.Expr, truth: sympy.Expr, inputs: np.ndarray) -> tuple[bool, float]:
    """Whether the equation was recovered, and the normalised edit distance."""
    if not _is_real(found):
        return False, 1.0
    versions = {_without_small_terms(found, inputs, share) for share in NEGLIGIBLE}
    versions = set(filter(_is_real, versions))
    return any(is_recovered(each, truth, inputs) for each in versions), min(distance(each, truth) for each in versions)


def is_recovered(found: sympy.Expr, truth: sympy.Expr, inputs: np.ndarray) -> bool:
    """With its constants refitted it matches the truth, also far outside the inputs' ranges, and no term is idle."""
    if found.free_symbols != truth.free_symbols:
        return False
    far = inputs * 10 ** np.random.default_rng(0).uniform(-DECADES, DECADES, inputs.shape)
    trials = [rows[np.isfinite(1 / values_of(truth, rows) + values_of(truth, rows))] for rows in (inputs, far)]
    for rows in trials:
        found = _refitted(found, rows, values_of(truth, rows))
        if not _matches(found, truth, rows):
            return False
    return not any(all(_matches(less, truth, rows) for rows in trials) for less in _less_one_term(found))


def _matches(found: sympy.Expr, truth: sympy.Expr, inputs: np.ndarray) -> bool:
    return _is_real(found) and np.mean(abs(values_of(found, inputs) / values_of(truth, inputs) - 1) < MATCH) >= 0.95


def _is_real(expression: sympy.Expr) -> bool:
    return not expression.has(sympy.I, sympy.nan, sympy.zoo, sympy.oo, -sympy.oo)


def distance(found: sympy.Expr, truth: sympy.Expr) -> float:
    """Zhang and Shasha's tree edit distance over the true tree's nodes, at most 1. All constants are alike."""
    one, other = (_tree(_normal(sympy.factor_terms(each.evalf()))) for each in (found, truth))
    size = len(list(other.iter()))
    return 1.0 if len(list(one.iter())) >= 2 * size else min(1.0, zss.simple_distance(one, other) / size)


def _without_small_terms(expression: sympy.Expr, inputs: np.ndarray, share: float) -> sympy.Expr:
    def size(part: sympy.Expr) -> float:
        return np.sqrt(np.mean(np.nan_to_num(values_of(part, inputs)).clip(-1e150, 1e150) ** 2))

    if not share or not expression.has(sympy.Add):
        return expression
    least = share * size(expression) if expression.is_Add else 0
    kept = [part for part in expression.args if not least or size(part) >= least]
    return expression.func(*(_without_small_terms(part, inputs, share) for part in kept))


def _less_one_term(expression: sympy.Expr) -> Iterator[sympy.Expr]:
    for index, part in enumerate(expression.args):
        before, after = expression.args[:index], expression.args[index + 1 :]
        if expression.is_Add:
            yield expression.func(*before, *after)
        yield from (expression.func(*before, smaller, *after) for smaller in _less_one_term(part))


def _refitted(expression: sympy.Expr, inputs: np.ndarray, exact: np.ndarray) -> sympy.Expr:
    constants: dict[sympy.Symbol, float] = {}

    def freed(part: sympy.Expr) -> sympy.Expr:
        if part.is_number:
            constants[symbol := sympy.Symbol(f"c{len(constants)}")] = float(part)
            return symbol
        if part.is_Pow and part.exp.is_Rational:
            return freed(part.base) ** part.exp
        return part.func(*map(freed, part.args)) if part.args else part

    scale = np.nanmedian(exact / values_of(expression, inputs))
    if not np.isfinite(scale):
        return expression
    form = freed(sympy.Float(scale)) * freed(expression)
    function = sympy.lambdify([*symbols(inputs.shape[1]), *constants], form)
    start = np.array(list(constants.values()))

    def errors(factors: np.ndarray) -> np.ndarray:
        return np.nan_to_num(function(*inputs.T, *factors * start) / exact - 1, nan=1).clip(-1e6, 1e6)

    tight = dict.fromkeys(("ftol", "xtol", "gtol"), 1e-15)
    fit = least_squares(errors, np.ones(len(start)), loss="cauchy", f_scale=0.05, max_nfev=40, **tight)
    return form.xreplace(dict(zip(constants, map(sympy.Float, fit.x * start), strict=True)))


def _normal(expression: sympy.Expr) -> sympy.Expr:
    """Each sum's first term has no coefficient, wherever the formula happened to put its constants."""
    if not expression.args or expression.is_number:
        return expression
    parts = [_normal(part) for part in expression.args]
    if expression.is_Pow and expression.exp.is_number:
        coefficient, base = parts[0].as_coeff_Mul()
        exponent = sympy.nsimplify(expression.exp, rational=True)
        sign = 1 if exponent.is_Integer else sympy.sign(coefficient)
        return _product((sign * coefficient) ** exponent, (sign * base) ** exponent)
    if expression.is_Mul:
        coefficients, rests = zip(*(part.as_coeff_Mul() for part in parts), strict=True)
        return _product(sympy.Mul(*coefficients), sympy.Mul(*rests))
    if expression.is_Add:
        first = min(parts, key=lambda part: str(_tree(part.as_coeff_Mul()[1]))).as_coeff_Mul()[0]
        return _product(first, sympy.Add(*(_product(1 / first, part) for part in parts)))
    return expression.func(*parts)


def _product(coefficient: sympy.Expr, part: sympy.Expr) -> sympy.Expr:
    """sympy would multiply a sum out."""
    own, rest = part.as_coeff_Mul()
    if abs(coefficient * own - 1) < NEAR_ONE:
        return rest
    return sympy.Mul(coefficient * own, rest, evaluate=not rest.is_Add)


def _tree(expression: sympy.Expr) -> zss.Node:
    if expression.is_number or expression.is_Symbol:
        return zss.Node("c" if expression.is_number else expression.name)
    children = [_tree(part) for part in expression.args]
    return zss.Node(expression.func.__name__, children if expression.is_Pow else sorted(children, key=str))
