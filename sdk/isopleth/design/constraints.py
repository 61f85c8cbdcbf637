"""Constraints on a composition. Each becomes rows of coefficients a, for which a · percentages <= 0.

A constant is a share of the total, which is always 100, so no row needs a right-hand side.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from isopleth.alloys import SYMBOLS, Basis, builtin_table, masses
from isopleth.alloys.elements import symbol
from isopleth.design.space import Space
from isopleth.errors import InputError
from isopleth.formulas import Formula, parse_formula

_COMPARISON = re.compile(r"(<=|>=|==|[<>=≤≥])")


class Row(NamedTuple):
    source: str  # how a message names it
    coefficients: np.ndarray
    strict: bool = False


def constraint_rows(space: Space, elements: Sequence[str], basis: Basis) -> list[Row]:
    rows = [row for text in space.constraint for row in _typed(text, elements)]
    weights = masses(elements) if basis == "at" else np.ones(len(elements))
    if space.max_density is not None:
        excess = 1 - space.max_density * _volumes(elements) / masses(elements)
        rows.append(Row(f"a density of at most {space.max_density:g} g/cm³", weights * excess))
    if space.max_cost is not None:
        rows.append(Row(f"a cost of at most {space.max_cost:g}", weights * (prices(space, elements) - space.max_cost)))
    return rows


def densities(elements: Sequence[str], at: np.ndarray) -> np.ndarray:
    """In g/cm³, by the rule of mixtures: the elements' molar volumes add up."""
    volumes = np.where(at > 0, builtin_table().properties["Vm"].of(elements), 0)
    return at @ masses(elements) / (at * volumes).sum(axis=1)


def prices(space: Space, elements: Sequence[str]) -> np.ndarray:
    given: Mapping[str, float] = {symbol(name): price for name, price in space.price.items()}
    if missing := [element for element in elements if element not in given]:
        raise InputError(f"There is no price for {', '.join(missing)}. Give each one, as in --price {missing[0]}=20.")
    return np.array([given[element] for element in elements])


def _volumes(elements: Sequence[str]) -> np.ndarray:
    volumes = builtin_table().properties["Vm"].of(elements)
    if np.isnan(volumes).any():
        raise InputError(
            f"The density of {elements[int(np.isnan(volumes).argmax())]} is unknown, so it cannot be capped."
        )
    return volumes


def _typed(text: str, elements: Sequence[str]) -> Iterator[Row]:
    """Sums and ratios, compared once or in a chain: `Ni + Co <= 40`, `4 <= Ni/Si <= 5`, `Ti = 2*Al`."""
    pieces = _COMPARISON.split(text)
    if len(pieces) < 3:
        raise InputError(f"The constraint {text!r} compares nothing. Write it as in Ni+Co<=40 or Ni/Si>=4.")
    sides = [parse_formula(piece, SYMBOLS) for piece in pieces[::2]]
    if absent := [name for side in sides for name in side.inputs if name not in elements]:
        raise InputError(f"The constraint {text!r} names {absent[0]}, which is not among the elements to vary.")
    for sign, (left, right) in zip(pieces[1::2], pairwise(sides), strict=True):
        try:
            yield from _compared(left, sign, right, elements, text)
        except ArithmeticError:
            raise InputError(
                f"The constraint {text!r} is not linear. Compare sums of elements, or one ratio of sums with a number."
            ) from None


def _compared(left: Formula, sign: str, right: Formula, elements: Sequence[str], text: str) -> Iterator[Row]:
    ratio, other = (left, right) if left.op == "/" else (right, left)
    if ratio.op == "/" and not other.mentions:
        top, bottom = (_linear(part, elements) for part in ratio.operands)
        if (bottom < 0).any():
            raise ArithmeticError
        yield Row(text, -bottom, strict=True)  # a ratio needs its denominator
        lead = (ratio.weight * top - other.weight * bottom) * (1 if ratio is left else -1)
    else:
        lead = _linear(left, elements) - _linear(right, elements)
    if sign not in (">", ">=", "≥"):
        yield Row(text, lead, sign == "<")
    if sign not in ("<", "<=", "≤"):
        yield Row(text, -lead, sign == ">")


def _linear(formula: Formula, elements: Sequence[str]) -> np.ndarray:
    match formula.op:
        case "one":
            return np.full(len(elements), formula.weight / 100)
        case "input":
            return formula.weight * (np.array(elements) == formula.name)
        case "+":
            return formula.weight * np.sum([_linear(part, elements) for part in formula.operands], axis=0)
    raise ArithmeticError
