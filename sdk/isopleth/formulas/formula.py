"""A formula over a table's columns: plain mathematics, with no protected operator."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from pydantic import model_validator

from isopleth.formulas.nodes import ARITY, INPUT, NODE, OPERATORS
from isopleth.stored import Stored

if TYPE_CHECKING:
    import sympy

FUNCTIONS: dict[str, Any] = {
    "+": np.add,
    "*": np.multiply,
    "/": np.divide,
    "square": np.square,
    "sqrt": np.sqrt,
    "log": np.log,
    "exp": np.exp,
    "sin": np.sin,
    "cos": np.cos,
}


class Formula(Stored):
    """`weight * op(*operands)`. The leaves are "input", which reads a column, and "one"."""

    op: str
    weight: float = 1.0
    operands: tuple[Formula, ...] = ()
    name: str = ""
    column: int = 0

    @model_validator(mode="after")
    def _check_operands(self) -> Self:
        if self.op not in OPERATORS or len(self.operands) != ARITY[OPERATORS.index(self.op)]:
            raise ValueError(f"{self.op!r} is no operator of {len(self.operands)} operands")
        return self

    @classmethod
    def of(cls, op: str, *operands: Formula) -> Formula:
        return cls(op=op, operands=operands)

    @classmethod
    def constant(cls, value: float) -> Formula:
        return cls(op="one", weight=value)

    @classmethod
    def from_nodes(cls, tree: np.ndarray, names: Sequence[str]) -> Formula:
        nodes = iter(tree.tolist())

        def take() -> Formula:
            op, _, column, weight = next(nodes)
            if op == INPUT:
                return cls(op="input", weight=weight, name=names[column], column=column)
            return cls(op=OPERATORS[op], weight=weight, operands=tuple(take() for _ in range(ARITY[op])))

        return take()

    @property
    def nodes(self) -> np.ndarray:
        parts = [(OPERATORS.index(part.op), len(list(part.parts())), part.column, part.weight) for part in self.parts()]
        return np.array(parts, dtype=NODE)

    def parts(self) -> Iterator[Formula]:
        """This formula and all within it, in prefix order."""
        yield self
        for operand in self.operands:
            yield from operand.parts()

    def times(self, factor: float) -> Formula:
        return self.model_copy(update={"weight": self.weight * factor})

    def over(self, names: Sequence[str]) -> Formula:
        """The same formula for a table whose columns are `names`."""
        if self.op == "input":
            return self.model_copy(update={"column": names.index(self.name)})
        return self.model_copy(update={"operands": tuple(operand.over(names) for operand in self.operands)})

    @property
    def columns(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(part.column for part in self.parts() if part.op == "input"))

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.name for part in self.parts() if part.op == "input"))

    @property
    def mentions(self) -> int:
        return sum(part.op == "input" for part in self.parts())

    @property
    def constants(self) -> int:
        return sum(abs(part.weight) != 1 for part in self.parts())

    def evaluate(self, inputs: np.ndarray) -> np.ndarray:
        """The value in each row; NaN or infinite where the formula is undefined."""
        with np.errstate(all="ignore"):
            return self._values(inputs)

    def _values(self, inputs: np.ndarray) -> np.ndarray:
        if self.op == "one":
            return np.full(len(inputs), self.weight)
        if self.op == "input":
            return self.weight * inputs[:, self.column]
        return self.weight * FUNCTIONS[self.op](*(operand._values(inputs) for operand in self.operands))

    def sympy(self) -> sympy.Expr:
        from isopleth.formulas.algebra import to_sympy  # sympy is slow to import, and predicting does not need it

        return to_sympy(self)

    def latex(self) -> str:
        from isopleth.formulas.latex import to_latex

        return to_latex(self)

    def __str__(self) -> str:
        from isopleth.formulas.printing import to_text

        return to_text(self)

    def __repr__(self) -> str:
        return f"Formula({str(self)!r})"
