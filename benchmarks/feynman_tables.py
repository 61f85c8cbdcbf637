"""The SRSD-Feynman equations (Matsubara et al., arXiv:2206.10540), and tables sampled from them."""

import ast
import csv
import json
import operator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import sympy

ROWS, TEST_ROWS = 500, 2000
NOISE = 0.01  # of the target's root mean square, as in SRBench
IDLE_COLUMNS = 3

_OPERATIONS: dict[Any, Any] = {
    **dict.fromkeys([ast.Add, "add"], operator.add),
    **dict.fromkeys([ast.Sub, "sub"], operator.sub),
    **dict.fromkeys([ast.Mult, "mul"], operator.mul),
    **dict.fromkeys([ast.Div, "div"], operator.truediv),
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    "square": lambda base: base**2,
    **{name: getattr(sympy, name) for name in ("sqrt", "log", "exp", "sin", "cos", "tanh")},
}


def read_expression(text: str) -> sympy.Expr:
    """Arithmetic as Python writes it, or as gplearn does. Nothing in the text is run."""

    def build(node: ast.expr) -> sympy.Expr:
        match node:
            case ast.Constant(value=int() | float() as value):
                return sympy.Number(value)
            case ast.Name(id=name):
                return sympy.Float(np.pi) if name == "pi" else sympy.Symbol(name)
            case ast.UnaryOp(op, operand):
                return _OPERATIONS[type(op)](build(operand))
            case ast.BinOp(left, op, right):
                return _OPERATIONS[type(op)](build(left), build(right))
            case ast.Call(ast.Name(id=name), operands):
                return _OPERATIONS[name](*map(build, operands))
        raise ValueError(f"Cannot read {ast.unparse(node)}.")

    return build(ast.parse(text, mode="eval").body)


def symbols(count: int) -> tuple[sympy.Symbol, ...]:
    return sympy.symbols(f"x:{count}")


def values_of(expression: sympy.Expr, inputs: np.ndarray) -> np.ndarray:
    with np.errstate(all="ignore"):
        return sympy.lambdify(symbols(inputs.shape[1]), expression)(*inputs.T) + np.zeros(len(inputs))


class Table(NamedTuple):
    inputs: np.ndarray
    target: np.ndarray
    test_inputs: np.ndarray
    test_target: np.ndarray  # without noise


class Equation(NamedTuple):
    position: int
    name: str
    truth: sympy.Expr
    variables: list[dict[str, Any]]

    def table(self, noisy: bool) -> Table:
        """Rows where the equation is undefined are left out. Idle columns come last, and resemble the others."""
        random = np.random.default_rng(self.position)
        idle = random.integers(len(self.variables), size=IDLE_COLUMNS * noisy)
        variables = [*self.variables, *(self.variables[index] for index in idle)]
        inputs = np.column_stack([_sample(variable, 20 * (ROWS + TEST_ROWS), random) for variable in variables])
        target = values_of(self.truth, inputs)
        train, test = np.split(np.flatnonzero(abs(target) < 1e100)[: ROWS + TEST_ROWS], [ROWS])
        noise = noisy * NOISE * np.sqrt(np.mean(target[train] ** 2)) * random.standard_normal(ROWS)
        return Table(inputs[train], target[train] + noise, inputs[test], target[test])


def read_equations(path: Path) -> list[Equation]:
    with path.open(encoding="utf-8") as file:
        return [
            Equation(position, row["id"], read_expression(row["formula"]), json.loads(row["variables"]))
            for position, row in enumerate(csv.DictReader(file))
        ]


def _sample(variable: dict[str, Any], count: int, random: np.random.Generator) -> np.ndarray:
    low, high = (float(read_expression(variable[end])) for end in ("low", "high"))
    if variable["sampler"] == "DefaultSampling":
        values = np.exp(random.uniform(np.log(low), np.log(high), count))
    elif variable["sampler"] == "IntegerSampling":
        values = random.integers(int(low), int(high), count, endpoint=True).astype(float)
    else:
        values = random.uniform(low, high, count)
    signs = [sign for sign, side in ((1, "positive"), (-1, "negative")) if variable[side]]
    return values if low < 0 else values * random.choice(signs, count)
