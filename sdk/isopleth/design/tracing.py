"""From ordinary numpy arithmetic to a program for the tape.

A `Value` stands for a number that each point will have. Running a function on values records what it computes, with
constants folded and nothing computed twice, so descriptors and formulas are written once, for arrays and for the tape.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from isopleth.design import tape
from isopleth.design.tape import INSTRUCTION, OPERANDS, Program, Tables

type Number = Any  # a float, an array, a `Value`, or whatever else does numpy's arithmetic
type Operand = tuple[int, float, float]  # a register, a scale and an offset
type Step = tuple[int, tuple[Operand, ...], int]  # an operation, its operands and its table


class Trace:
    """Each step writes a register of its own; `assemble` lets them share."""

    def __init__(self, inputs: int) -> None:
        self.inputs = [Value(self, {1 + index: 1.0}) for index in range(inputs)]
        self.steps: dict[Step, int] = {}
        self.tables: list[np.ndarray] = []

    def record(self, op: int, *operands: Number, table: np.ndarray | None = None) -> Value:
        if table is not None:
            self.tables.append(table)
        step = op, tuple(map(self.operand, operands)), -1 if table is None else len(self.tables) - 1
        return Value(self, {self._register(step): 1.0})

    def assemble(self, outputs: Sequence[Number]) -> Program:
        wanted = [self._register((tape.ADD, (self.operand(output), (0, 0.0, 0.0)), -1)) for output in outputs]
        last_read = dict.fromkeys(wanted, np.inf)
        for (_, operands, _), register in reversed(self.steps.items()):
            if register in last_read:
                for read, _, _ in operands:
                    last_read.setdefault(read, register)

        tables, places = Tables.of(self.tables)
        homes = {register: register for register in range(1 + len(self.inputs))}
        free: list[int] = []
        rows, count = [], len(homes)
        for (op, operands, table), register in self.steps.items():
            if register in last_read:
                # Never one of its own operands, or the compiled loop would fall back to one lane at a time.
                homes[register], count = (free.pop(), count) if free else (count, count + 1)
                reads, scales, offsets = zip(*operands, *[(0, 0.0, 0.0)] * (OPERANDS - len(operands)), strict=True)
                place = places[table] if table >= 0 else 0
                rows.append((op, homes[register], place, [homes[read] for read in reads], scales, offsets))
                free += [homes[read] for read in sorted(set(reads)) if read and last_read[read] == register]
        return Program(np.array(rows, INSTRUCTION), np.array([homes[each] for each in wanted]), count, tables)

    def operand(self, number: Number) -> Operand:
        if not isinstance(number, Value):
            return 0, 0.0, float(number)
        if len(number.terms) > 1:
            terms = tuple((register, scale, 0.0) for register, scale in number.terms.items())
            number.terms = {self._register((tape.ADD if len(terms) == 2 else tape.ADD4, terms, -1)): 1.0}
        ((register, scale),) = number.terms.items()
        return register, scale, number.offset

    def _register(self, step: Step) -> int:
        return self.steps.setdefault(step, 1 + len(self.inputs) + len(self.steps))


class Value(NDArrayOperatorsMixin):
    """`offset` plus each register in `terms` times its scale. Sums wait here until they fill an instruction."""

    def __init__(self, trace: Trace, terms: dict[int, float], offset: float = 0.0) -> None:
        self.trace, self.terms, self.offset = trace, terms, offset

    def __array_ufunc__(self, function: np.ufunc, method: str, *operands: Number, out: object = None) -> Number:
        if any(getattr(operand, "__array_priority__", 0) > 0 for operand in operands):
            return NotImplemented
        if function in _OPERATIONS:
            return self.trace.record(_OPERATIONS[function], *operands)
        return (_RULES.get(function) or DERIVED[function])(*operands)

    def __add__(self, other: Number) -> Number:
        if isinstance(other, float | int):
            return Value(self.trace, self.terms, self.offset + other)
        if not isinstance(other, Value):
            return NotImplemented
        for part in sorted((self, other), key=lambda part: -len(part.terms)):
            if len(self.terms | other.terms) > OPERANDS:
                self.trace.operand(part)
        merged = self.terms | {read: self.terms.get(read, 0.0) + scale for read, scale in other.terms.items()}
        terms, offset = {read: scale for read, scale in merged.items() if scale}, self.offset + other.offset
        return Value(self.trace, terms, offset) if terms else np.float64(offset)

    def __mul__(self, other: Number) -> Number:
        if isinstance(other, float | int) and np.isfinite(other):
            terms = {read: scale * other for read, scale in self.terms.items()}
            return Value(self.trace, terms, self.offset * other) if other else np.float64(0)
        return self.trace.record(tape.MUL, self, other) if isinstance(other, Value | float) else NotImplemented

    __radd__, __rmul__ = __add__, __mul__


def otherwise(number: Number, fallback: Number) -> Number:
    """`number` where it is finite."""
    if trace := _trace_of([number, fallback]):
        return trace.record(tape.OTHERWISE, number, fallback)
    return np.asarray(np.where(np.isfinite(number), number, fallback))[()]


def weighted(weights: Iterable[float], numbers: Iterable[Number]) -> Number:
    terms = (number * float(weight) for weight, number in zip(weights, numbers, strict=True) if weight)
    return sum(terms, np.float64(0))


def _trace_of(numbers: Iterable[Number]) -> Trace | None:
    return next((number.trace for number in numbers if isinstance(number, Value)), None)


def _either_way(name: str) -> Callable[[Number, Number], Number]:
    """For a sum or product that numpy has begun, because one of its own scalars stood first."""

    def apply(first: Number, second: Number) -> Number:
        value, other = (first, second) if isinstance(first, Value) else (second, first)
        return getattr(value, name)(other if isinstance(other, Value) else float(other))

    return apply


def _divide(top: Number, bottom: Number) -> Number:
    if not isinstance(bottom, Value):
        return top * (1 / np.float64(bottom))
    return bottom.trace.record(tape.DIV, top, bottom)


_OPERATIONS = {
    np.absolute: tape.ABS,
    np.sqrt: tape.SQRT,
    np.log: tape.LOG,
    np.exp: tape.EXP,
    np.cos: tape.COS,
    np.maximum: tape.MAX,
    np.fmax: tape.FMAX,
    np.greater_equal: tape.AT_LEAST,
}
_RULES: dict[np.ufunc, Callable[..., Number]] = {
    np.add: _either_way("__add__"),
    np.multiply: _either_way("__mul__"),
    np.divide: _divide,
    np.square: lambda x: x * x,
}
# What follows from the other operations. A comparison is 1 or 0.
DERIVED: dict[np.ufunc, Callable[..., Number]] = {
    np.negative: lambda x: x * -1.0,
    np.subtract: lambda x, y: x + y * -1.0,
    np.power: lambda x, exponent: {2: np.square}[exponent](x),
    np.sin: lambda x: np.cos(x - np.pi / 2),
    np.minimum: lambda x, y: -np.maximum(-x, -y),
    np.fmin: lambda x, y: -np.fmax(-x, -y),
    np.less_equal: lambda x, y: np.greater_equal(y, x),
    np.greater: lambda x, y: 1 - np.greater_equal(y, x),
    np.less: lambda x, y: 1 - np.greater_equal(x, y),
    np.equal: lambda x, y: np.greater_equal(0.0, abs(x - y)),
}
