"""What a user may tell the search."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from isopleth.errors import InputError, unknown_name
from isopleth.formulas.nodes import OPERATORS
from isopleth.stored import Stored

DEFAULT_OPERATORS = ("+", "-", "*", "/", "square", "sqrt", "log", "exp")
_SPELLINGS = {"−": "-", "×": "*", "÷": "/", "ln": "log"}


class SearchSettings(Stored):
    effort: Annotated[float, Field(gt=0, le=100)] = 1.0
    time_limit: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    operators: tuple[str, ...] = DEFAULT_OPERATORS
    max_mentions: Annotated[int, Field(ge=2, le=48)] = 20
    require: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    start_formulas: Annotated[tuple[str, ...], Field(max_length=100)] = ()
    fixed_formulas: Annotated[tuple[str, ...], Field(max_length=2)] = ()
    units: dict[str, str] = Field(default_factory=dict)
    surface: Literal["smooth", "svm"] = "smooth"

    @field_validator("operators")
    @classmethod
    def _known_operators(cls, operators: tuple[str, ...]) -> tuple[str, ...]:
        known = ("-", *OPERATORS[2:])
        spelt = tuple(_SPELLINGS.get(operator, operator) for operator in operators)
        for operator in spelt:
            if operator not in known:
                raise unknown_name("operator", operator, known)
        return spelt

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if both := sorted(set(self.require) & set(self.forbid)):
            raise InputError(f"The input {both[0]!r} is both required and forbidden.")
        if (required := len(set(self.require))) > self.max_mentions:
            raise InputError(f"{required} inputs are required, but max_mentions is {self.max_mentions}.")
        return self
