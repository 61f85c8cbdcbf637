"""The machine that runs a straight-line program on many points at once, compiled once for every model.

An instruction reads up to four registers, each through a scale and an offset, and writes another. A register holds
LANES points, so every instruction is one short loop that the compiler turns into vector code.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from isopleth.compiled import inline_kernel, kernel, vector_kernel
from isopleth.evolution.lanes import aligned

LANES = 256
_PADDING = 8  # or every other register would compete for the same sets of the cache
OPERANDS = 4
ADD, ADD4, MUL, DIV, ABS, SQRT, LOG, EXP, COS, MAX, FMAX, AT_LEAST, OTHERWISE, CELL, PEAK = range(15)
INSTRUCTION = np.dtype(
    [
        ("op", np.int32),
        ("result", np.int32),
        ("table", np.int64),
        ("reads", np.int32, OPERANDS),
        ("scales", np.float64, OPERANDS),
        ("offsets", np.float64, OPERANDS),
    ],
    align=True,
)
_WIDEST_QUERY = 8  # cells
_LN2 = np.log(2)
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
_ROOT_HALF = int(np.float64(np.sqrt(0.5)).view(np.int64))
_ATANH_SERIES = tuple(2 / (2 * k + 1) for k in range(9, -1, -1))
_EXP_SERIES = tuple(1 / float(np.prod(np.arange(1.0, k + 1))) for k in range(13, -1, -1))


class Tables(NamedTuple):
    """Each table is followed by ever coarser copies, whose cells hold the highest of the four that they cover."""

    cells: np.ndarray
    shapes: np.ndarray  # for each copy: where it starts in `cells`, its rows and its columns

    @classmethod
    def of(cls, tables: Sequence[np.ndarray]) -> tuple[Tables, list[int]]:
        """With each table's place among the shapes."""
        copies: list[np.ndarray] = []
        places = []
        for table in tables:
            places.append(len(copies))
            copies.append(table)
            while max(table.shape) > _WIDEST_QUERY:
                for _ in "xy":
                    table = np.maximum.reduceat(table, np.arange(0, len(table), 2)).T
                copies.append(table)
        starts = np.cumsum([0, *(copy.size for copy in copies)])
        shapes = np.array([(start, *copy.shape) for start, copy in zip(starts, copies, strict=False)], np.int64)
        return cls(np.concatenate([[], *(copy.ravel() for copy in copies)]), shapes.reshape(-1, 3)), places


class Program(NamedTuple):
    """Register 0 holds zeros, and the next ones the inputs."""

    instructions: np.ndarray
    outputs: np.ndarray  # their registers
    registers: int
    tables: Tables

    def __call__(self, inputs: np.ndarray, count: int | None = None) -> np.ndarray:
        """From a row of whole numbers for each input to a row for each output, over the first `count` columns."""
        results = np.empty((len(self.outputs), inputs.shape[1] if count is None else count))
        registers = aligned(np.zeros((self.registers, LANES + _PADDING)), np.float64)
        _run(self, np.ascontiguousarray(inputs, np.int32), registers, results)
        return results


@kernel
def _run(program: Program, inputs: np.ndarray, registers: np.ndarray, results: np.ndarray) -> None:
    for start in range(0, results.shape[1], LANES):
        lanes = min(LANES, results.shape[1] - start)
        for index in range(len(inputs)):
            given = inputs[index, start:]
            for lane in range(lanes):
                registers[1 + index, lane] = given[lane]
        _execute(program.instructions, program.tables.cells, program.tables.shapes, registers, lanes)
        for index in range(len(results)):
            wanted, register = results[index, start:], program.outputs[index]
            for lane in range(lanes):
                wanted[lane] = registers[register, lane]


@vector_kernel
def _execute(instructions: np.ndarray, cells: np.ndarray, shapes: np.ndarray, memory: np.ndarray, lanes: int) -> None:
    for index in range(len(instructions)):
        now = instructions[index]
        op, out, table = now.op, np.uint32(now.result), now.table
        a = np.uint32(now.reads[0]), now.scales[0], now.offsets[0]
        b = np.uint32(now.reads[1]), now.scales[1], now.offsets[1]
        c = np.uint32(now.reads[2]), now.scales[2], now.offsets[2]
        d = np.uint32(now.reads[3]), now.scales[3], now.offsets[3]
        if op == ADD:
            for i in range(LANES):
                memory[out, i] = _read(memory, a, i) + _read(memory, b, i)
        elif op == ADD4:
            for i in range(LANES):
                memory[out, i] = _read(memory, a, i) + _read(memory, b, i) + _read(memory, c, i) + _read(memory, d, i)
        elif op == MUL:
            for i in range(LANES):
                memory[out, i] = _read(memory, a, i) * _read(memory, b, i)
        elif op == DIV:
            for i in range(LANES):
                memory[out, i] = _read(memory, a, i) / _read(memory, b, i)
        elif op == ABS:
            for i in range(LANES):
                memory[out, i] = abs(_read(memory, a, i))
        elif op == SQRT:
            for i in range(LANES):
                memory[out, i] = np.sqrt(_read(memory, a, i))
        elif op == LOG:
            for i in range(LANES):
                memory[out, i] = _log(_read(memory, a, i))
        elif op == EXP:
            for i in range(LANES):
                memory[out, i] = _exp(_read(memory, a, i))
        elif op == COS:
            for i in range(lanes):
                memory[out, i] = np.cos(_read(memory, a, i))
        elif op == MAX:
            for i in range(LANES):
                x, y = _read(memory, a, i), _read(memory, b, i)
                memory[out, i] = x if (x > y) | (x != x) else y
        elif op == FMAX:
            for i in range(LANES):
                x, y = _read(memory, a, i), _read(memory, b, i)
                memory[out, i] = x if (x > y) | (y != y) else y
        elif op == AT_LEAST:
            for i in range(LANES):
                memory[out, i] = 1.0 if _read(memory, a, i) >= _read(memory, b, i) else 0.0
        elif op == OTHERWISE:
            for i in range(LANES):
                x, y = _read(memory, a, i), _read(memory, b, i)
                memory[out, i] = x if abs(x) < np.inf else y
        elif op == CELL:
            start, rows, columns = shapes[table, 0], shapes[table, 1], shapes[table, 2]
            for i in range(lanes):
                row, column = _place(_read(memory, a, i), rows), _place(_read(memory, b, i), columns)
                memory[out, i] = cells[np.uint64(start + row * columns + column)]
        else:
            rows, columns = shapes[table, 1], shapes[table, 2]
            for i in range(lanes):
                top, bottom = _place(_read(memory, a, i), rows), _place(_read(memory, b, i), rows)
                left, right = _place(_read(memory, c, i), columns), _place(_read(memory, d, i), columns)
                memory[out, i] = _peak(cells, shapes, table, top, bottom, left, right)


@vector_kernel
def _read(memory: np.ndarray, operand: tuple[np.uint32, float, float], lane: int) -> float:
    register, scale, offset = operand
    return scale * memory[register, lane] + offset


@kernel
def _place(position: float, count: int) -> int:
    """The cell at a position, or the nearest one. NaN goes to the first."""
    return int(min(position, count - 1.0)) if position > 0 else 0


@kernel
def _peak(cells: np.ndarray, shapes: np.ndarray, table: int, top: int, bottom: int, left: int, right: int) -> float:
    """At least the highest cell of a rectangle, from the finest copy in which that is small."""
    while max(bottom - top, right - left) >= _WIDEST_QUERY:
        table, top, bottom, left, right = table + 1, top >> 1, bottom >> 1, left >> 1, right >> 1
    peak = -np.inf
    for row in range(top, bottom + 1):
        start = shapes[table, 0] + row * shapes[table, 2]
        for column in range(left, right + 1):
            peak = max(peak, cells[np.uint64(start + column)])
    return peak


# The C library's logarithm and exponential take one number at a time. These agree with them to rounding.


@inline_kernel
def _log(x: float) -> float:
    tiny = x < 1e-300
    bits = np.float64(x * 2.0**64 if tiny else x).view(np.int64)
    exponent = (bits - _ROOT_HALF) >> 52
    mantissa = np.int64(bits - (exponent << 52)).view(np.float64)
    ratio, series = (mantissa - 1) / (mantissa + 1), 0.0
    for term in _ATANH_SERIES:
        series = series * (ratio * ratio) + term
    value = series * ratio + (exponent - 64 * tiny) * _LN2
    return value if (x > 0) & (x < np.inf) else -np.inf if x == 0 else x if x > 0 else np.nan


@inline_kernel
def _exp(x: float) -> float:
    bounded = 710.0 if x > 710 else x if x > -746 else -746.0
    power = np.floor(bounded / _LN2 + 0.5)
    rest, series = bounded - power * _LN2_HIGH - power * _LN2_LOW, 0.0
    for term in _EXP_SERIES:
        series = series * rest + term
    half = np.int32(power) >> 1  # in two factors, so that overflow and underflow come about by themselves
    first = np.int64((half + 1023) << 52).view(np.float64)
    second = np.int64((np.int32(power) - half + 1023) << 52).view(np.float64)
    return series * first * second if x == x else x
