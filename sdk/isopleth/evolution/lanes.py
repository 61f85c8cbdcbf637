"""Sixteen float32 values as one numba type, which LLVM keeps in the processor's vector registers.

numba vectorises simple loops by itself, but it cannot hold a block of running sums in registers, and that is where
the fitness spends its time. `load` and `store` check no bounds: rows must be padded to a multiple of LANES.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


Lanes = Any  # for annotations
_lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _instruction(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Compiled code calls it without the first argument."""
    return intrinsic(definition)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, arguments[0])
    row, column = arguments[1:3]
    offset = builder.add(builder.mul(row, builder.extract_value(matrix.shape, 1)), column)
    return builder.bitcast(builder.gep(matrix.data, [offset]), _VECTOR.as_pointer())


@_instruction
def load(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """`matrix[row, column : column + LANES]` of a C-ordered float32 matrix."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _lanes(types.float32[:, ::1], types.intp, types.intp), generate


@_instruction
def store(_: Any, matrix: Any, row: Any, column: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[3], _address(context, builder, signature, arguments), align=4)
        return context.get_dummy_value()

    return types.none(types.float32[:, ::1], types.intp, types.intp, _lanes), generate


def _shuffle(builder: Any, values: Any, sources: list[int]) -> Any:
    return builder.shuffle_vector(values, values, ir.Constant(ir.VectorType(_INDEX, LANES), sources))


@_instruction
def splat(_: Any, value: Any) -> Any:
    """One value in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _shuffle(builder, builder.insert_element(_VECTOR(ir.Undefined), arguments[0], _INDEX(0)), [0] * LANES)

    return _lanes(types.float32), generate


@_instruction
def total(_: Any, values: Any) -> Any:
    """The sum over the lanes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums = arguments[0]
        for distance in (8, 4, 2, 1):
            sums = builder.fadd(sums, _shuffle(builder, sums, [lane ^ distance for lane in range(LANES)]))
        return builder.extract_element(sums, _INDEX(0))

    return types.float32(_lanes), generate


def _define(operation: Callable[..., Any], instruction: str) -> None:
    @type_callable(operation)
    def typed(_: Any) -> Any:
        return lambda left, right: _lanes if left == right == _lanes else None

    @lower_builtin(operation, _lanes, _lanes)
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments, flags=("contract",))


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")


def aligned(values: np.ndarray, dtype: type) -> np.ndarray:
    """A copy that starts on a cache line, so that no vector straddles two and every run adds in the same order."""
    size = np.dtype(dtype).itemsize
    buffer: np.ndarray = np.empty(values.size + 64 // size, dtype)
    start = -buffer.ctypes.data % 64 // size
    copy = buffer[start : start + values.size].reshape(values.shape)
    copy[...] = values
    return copy
