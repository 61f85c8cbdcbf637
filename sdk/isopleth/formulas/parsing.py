"""Reading a formula that a user typed. Nothing in the text is ever run."""

import math
import re
from collections.abc import Sequence

import numpy as np

from isopleth.errors import InputError, unknown_name
from isopleth.formulas.formula import Formula

MAX_TOKENS = 200
_FUNCTIONS = {name: name for name in ("square", "sqrt", "log", "exp", "sin", "cos")} | {"ln": "log"}
_SPELLINGS = {"**": "^", "×": "*", "·": "*", "÷": "/", "−": "-", "–": "-"}
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_TOKEN = re.compile(rf"`(?:[^`]|``)*`|{_NUMBER}|\*\*|[^\s`()+*/^×·÷−–-]+|\S")


def parse_formula(text: str, names: Sequence[str]) -> Formula:
    """Read `+ - * / ^`, brackets, numbers, functions and input names, which may stand between backticks."""
    try:
        reader = _Reader(text, list(names))
        formula = reader.sum()
        reader.expect("")
    except InputError as error:
        raise InputError(f"Cannot read the formula {text[:200]!r}. {error}") from None
    return formula


def power(base: Formula, exponent: float) -> Formula:
    """A power in terms of the operators: products and roots where they can express it."""
    if exponent < 0:
        return Formula.of("/", Formula.constant(1), power(base, -exponent))
    if exponent == 0:
        return Formula.constant(1)
    if exponent == 1:
        return base
    if exponent % 0.25 or exponent > 16:
        return Formula.of("exp", Formula.of("log", base).times(exponent))
    if exponent % 1:
        return power(Formula.of("sqrt", base), 2 * exponent)
    if exponent % 2:
        return Formula.of("*", power(base, exponent - 1), base)
    return Formula.of("square", power(base, exponent / 2))


def _folded(formula: Formula) -> Formula:
    """Constant operands become weights."""
    match formula.op, formula.operands:
        case _ if not formula.mentions:
            value = formula.evaluate(np.empty((1, 0)))[0]
            if not math.isfinite(value):
                raise InputError("A constant in it is undefined.")
            return Formula.constant(value)
        case ("*", (Formula(op="one") as factor, rest)) | ("*", (rest, Formula(op="one") as factor)):
            return rest.times(factor.weight)
        case "/", (rest, Formula(op="one") as divisor):
            return rest.times(_folded(power(divisor, -1)).weight)
    return formula


class _Reader:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, text: str, names: list[str]) -> None:
        tokens = [_SPELLINGS.get(token, token) for token in _TOKEN.findall(text)]
        if len(tokens) > MAX_TOKENS:
            raise InputError(f"It is longer than {MAX_TOKENS} names, numbers and signs.")
        self.ahead = ["", *reversed(tokens)]
        self.names = names

    def accept(self, *tokens: str) -> str | None:
        return self.ahead.pop() if self.ahead[-1] in tokens else None

    def expect(self, token: str) -> None:
        if self.accept(token) is None:
            raise self.unexpected()

    def unexpected(self) -> InputError:
        found = self.ahead[-1]
        return InputError(f"{found!r} is out of place." if found else "It ends too soon.")

    def sum(self) -> Formula:
        formula = self.product()
        while sign := self.accept("+", "-"):
            formula = _folded(Formula.of("+", formula, self.product().times(-1 if sign == "-" else 1)))
        return formula

    def product(self) -> Formula:
        formula = self.factor()
        while op := self.accept("*", "/"):
            formula = _folded(Formula.of(op, formula, self.factor()))
        return formula

    def factor(self) -> Formula:
        if sign := self.accept("+", "-"):
            return self.factor().times(-1 if sign == "-" else 1)
        base = self.atom()
        if not self.accept("^"):
            return base
        exponent = self.factor()
        if exponent.mentions:
            return Formula.of("exp", _folded(Formula.of("*", exponent, _folded(Formula.of("log", base)))))
        formula = power(base, exponent.weight)
        if formula.mentions > MAX_TOKENS:  # odd powers of odd powers would grow without bound
            raise InputError("Its powers are too high.")
        return _folded(formula)

    def atom(self) -> Formula:
        if self.ahead[-1] == "(":
            return self.bracketed()
        if self.ahead[-1] in ("", "`", *")*/^"):
            raise self.unexpected()
        token = self.ahead.pop()
        if token in _FUNCTIONS and self.ahead[-1] == "(":
            return _folded(Formula.of(_FUNCTIONS[token], self.bracketed()))
        if re.fullmatch(_NUMBER, token):
            return _folded(Formula.constant(float(token)))
        return self.named(token[1:-1].replace("``", "`") if token.startswith("`") else token)

    def bracketed(self) -> Formula:
        self.expect("(")
        formula = self.sum()
        self.expect(")")
        return formula

    def named(self, name: str) -> Formula:
        if name in self.names:
            return Formula(op="input", name=name, column=self.names.index(name))
        if name in ("pi", "π"):
            return Formula.constant(math.pi)
        hint = (
            " A name with spaces or signs goes between backticks." if not all(map(str.isidentifier, self.names)) else ""
        )
        raise InputError(f"{unknown_name('input', name, self.names)}{hint}")
