"""To sympy and back, which also simplifies: like terms merge and common factors cancel."""

from collections.abc import Sequence
from functools import partial, reduce

import sympy

from isopleth.formulas.formula import Formula
from isopleth.formulas.parsing import power

_BUILDERS = {
    "+": sympy.Add,
    "*": sympy.Mul,
    "/": lambda top, bottom: top / bottom,
    "square": lambda base: base**2,
    "sqrt": sympy.sqrt,
    "log": sympy.log,
    "exp": sympy.exp,
    "sin": sympy.sin,
    "cos": sympy.cos,
}


def to_sympy(formula: Formula) -> sympy.Expr:
    whole = formula.weight.is_integer() and abs(formula.weight) < 1e6
    weight = sympy.Integer(int(formula.weight)) if whole else sympy.Float(formula.weight)
    if formula.op == "one":
        return weight
    if formula.op == "input":
        return weight * sympy.Symbol(formula.name)
    return weight * _BUILDERS[formula.op](*map(to_sympy, formula.operands))


def from_sympy(expression: sympy.Expr, names: Sequence[str]) -> Formula:
    convert = partial(from_sympy, names=names)
    if expression.is_number:
        return Formula.constant(float(expression))
    if expression.is_Symbol:
        return Formula(op="input", name=expression.name, column=names.index(expression.name))
    if expression.is_Add:
        terms = sorted(map(convert, expression.args), key=lambda term: (term.op == "one", term.weight != 1, str(term)))
        return reduce(partial(Formula.of, "+"), terms)
    if expression.is_Mul or (expression.is_Pow and expression.exp.is_negative):
        return _quotient(sympy.Mul.make_args(expression), names)
    if expression.is_Pow:
        return power(convert(expression.base), float(expression.exp))
    return Formula.of(expression.func.__name__, convert(expression.args[0]))


def _quotient(factors: Sequence[sympy.Expr], names: Sequence[str]) -> Formula:
    weight, above, below = 1.0, [], []
    for factor in factors:
        if factor.is_number:
            weight *= float(factor)
        elif factor.is_Pow and factor.exp.is_negative:
            below.append(power(from_sympy(factor.base, names), -float(factor.exp)))
        else:
            above.append(from_sympy(factor, names))
    product = partial(reduce, partial(Formula.of, "*"))
    top = product(above) if above else Formula.constant(1)
    return (Formula.of("/", top, product(below)) if below else top).times(weight)


def simplified(formula: Formula, names: Sequence[str]) -> Formula:
    return from_sympy(to_sympy(formula), names)
