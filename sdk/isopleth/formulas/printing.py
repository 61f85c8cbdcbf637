"""A formula as text that `parse_formula` reads back, with every digit of its constants."""

import numpy as np

from isopleth.formulas.formula import Formula

SUM, PRODUCT, POWER, ATOM = range(4)


def to_text(formula: Formula) -> str:
    return _weighted(formula)[0]


def quote(name: str) -> str:
    """Names that are not one word go between backticks, as in pandas and SQL."""
    return name if name.isidentifier() else "`" + name.replace("`", "``") + "`"


def _weighted(formula: Formula) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    if formula.weight < 0:
        return "-" + _within(formula.times(-1), PRODUCT), SUM
    weight = _number(formula.weight)
    if formula.op == "one":
        return weight, ATOM
    text, binding = _unweighted(formula)
    if formula.weight == 1:
        return text, binding
    if binding == PRODUCT and text.startswith("1/"):
        return weight + text[1:], PRODUCT
    return f"{weight}*({text})" if binding < PRODUCT else f"{weight}*{text}", PRODUCT


def _number(value: float) -> str:
    """The shortest text that reads back as the same number; beyond a million, with an exponent."""
    return np.format_float_scientific(value, trim="-") if value >= 1e6 else repr(value).removesuffix(".0")


def _unweighted(formula: Formula) -> tuple[str, int]:
    match formula.op, formula.operands:
        case "input", _:
            return quote(formula.name), ATOM
        case "+", (left, right) if right.weight < 0:
            return f"{to_text(left)} - {_within(right.times(-1), PRODUCT)}", SUM
        case "+", (left, right):
            rest = to_text(right)
            return f"{to_text(left)} - {rest[1:]}" if rest.startswith("-") else f"{to_text(left)} + {rest}", SUM
        case "*" | "square", _ if (power := _as_power(formula))[1] > 1:
            return f"{_within(power[0], ATOM)}**{power[1]}", POWER
        case "*", (left, right):
            return f"{_within(left, PRODUCT)}*{_within(right, PRODUCT)}", PRODUCT
        case "/", (left, right):
            return f"{_within(left, PRODUCT)}/{_within(right, POWER)}", PRODUCT
        case _:
            return f"{formula.op}({to_text(formula.operands[0])})", ATOM


def _as_power(formula: Formula) -> tuple[Formula, int]:
    """A base and an exponent, without the formula's own weight. A tree holds x³ as x²·x, and x⁴ as (x²)²."""
    powers = [_as_power(each) if each.weight == 1 else (each, 1) for each in formula.operands]
    match formula.op, powers:
        case "square", [(base, exponent)]:
            return base, 2 * exponent
        case "*", [(base, first), (same, second)] if base == same:
            return base, first + second
    return formula, 1


def _within(formula: Formula, context: int) -> str:
    text, binding = _weighted(formula)
    return f"({text})" if binding < context else text
