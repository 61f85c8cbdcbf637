"""What may be proposed, as a user states it: by flags, in a file or in Python."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import BeforeValidator, Field, field_validator

from isopleth.alloys import Basis
from isopleth.errors import InputError
from isopleth.files import PathLike, read_file
from isopleth.stored import Stored
from isopleth.tables.options import Headers

NUMBER = r"[-+]?(?:\d{1,18}\.?\d{0,18}|\.\d{1,18})(?:[eE][-+]?\d{1,2})?"
_RANGE = re.compile(rf"(?P<optional>0,)?(?P<low>{NUMBER})(?::(?P<high>{NUMBER})(?::(?P<step>{NUMBER}))?)?")
_FEWEST_STEPS = 10


class Range(NamedTuple):
    """Fractions, so that 0.1 + 0.2 is 0.3 and a sum of 100 is exact."""

    low: Fraction
    high: Fraction
    step: Fraction
    optional: bool = False  # zero is allowed too

    @classmethod
    def read(cls, name: str, text: str, step: float | None, coarsest: float = np.inf) -> Self:
        """Without a step: the largest power of ten, up to `coarsest`, that cuts the range into ten or more."""
        if not (match := _RANGE.fullmatch("".join(text.split()))):
            raise InputError(f"Cannot read {text!r} as a range of {name}. Write LO:HI or LO:HI:STEP, as in 5:35.")
        low, high = Fraction(match["low"]), Fraction(match["high"] or match["low"])
        if high < low:
            raise InputError(f"The range {text} of {name} runs backwards. Write the lower end first.")
        usual = min(coarsest, 10 ** np.floor(np.log10(float((high - low) / _FEWEST_STEPS or 1))))
        chosen = Fraction(match["step"] or f"{step or usual:.12g}")
        if chosen <= 0:
            raise InputError(f"The step of {name} must be positive, but is {match['step']}.")
        return cls(low, high, chosen, bool(match["optional"]))

    @property
    def levels(self) -> int:
        return (self.high - self.low) // self.step + 1


def _pairs(given: Any, form: str) -> Iterator[tuple[str, Any]]:
    """From a mapping, or from texts such as "Ni=5:35"."""
    if isinstance(given, Mapping):
        yield from given.items()
        return
    for text in given if isinstance(given, list | tuple) else [given]:
        name, equals, value = str(text).partition("=")
        if not (name.strip() and equals and value.strip()):
            raise InputError(f"Cannot read {text!r}. Write {form}.")
        yield name.strip(), value.strip()


def _once(given: Any, form: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, value in _pairs(given, form):
        if name in values:
            raise InputError(f"{name} is given twice, as {values[name]} and as {value}.")
        values[name] = value
    return values


def _ranges(given: Any) -> dict[str, str]:
    ranges = _once(given, "EL=LO:HI, as in Ni=5:35")
    return {name: ":".join(map(str, np.atleast_1d(ends))) for name, ends in ranges.items()}


def _choices(given: Any) -> dict[str, list[str]]:
    choices: dict[str, list[str]] = {}
    for name, values in _pairs(given, "NAME=VALUE, NAME=A,B,C or NAME=LO:HI:STEP"):
        choices.setdefault(name, []).extend(map(str, np.atleast_1d(values)))
    return choices


def _prices(given: Any) -> dict[str, Any]:
    return _once(given, "EL=PRICE, as in Ni=20")


Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Prices = dict[str, Annotated[float, Field(ge=0, allow_inf_nan=False)]]


class Space(Stored):
    vary: Annotated[dict[str, str], BeforeValidator(_ranges), Field(max_length=100)] = Field(default_factory=dict)
    step: Positive | None = None
    basis: Basis | None = None  # by default, that of the model's sheet
    balance: str | None = None
    min_elements: Annotated[int, Field(ge=1)] | None = None
    max_elements: Annotated[int, Field(ge=1)] | None = None
    constraint: Annotated[Headers, Field(max_length=50)] = ()
    max_density: Positive | None = None  # g/cm³
    max_cost: Positive | None = None  # for a kilogram
    price: Annotated[Prices, BeforeValidator(_prices)] = Field(default_factory=dict)
    set: Annotated[dict[str, tuple[str, ...]], BeforeValidator(_choices)] = Field(default_factory=dict)

    @field_validator("step", mode="before")
    @classmethod
    def _positive_step(cls, step: Any) -> Any:
        if isinstance(step, int | float) and step <= 0:
            raise InputError(f"The step must be positive, but is {step:g}.")
        return step


def with_space(space: Space | Mapping[str, Any] | PathLike | None, options: Mapping[str, Any]) -> dict[str, Any]:
    """A space, or a TOML or JSON file of one, with options on top. They add to its lists, so no constraint is lost."""
    if isinstance(space, Space):
        space = space.model_dump(exclude_defaults=True)
    base = dict(space or {}) if space is None or isinstance(space, Mapping) else _read_space(Path(space))
    joined = base | dict(options)
    readers: dict[str, Callable[[Any], Any]] = {"vary": _ranges, "set": _choices, "price": _prices}
    for name in base.keys() & options.keys():
        if read := readers.get(name):
            joined[name] = read(base[name]) | read(options[name])
        elif name in ("constraint", "goal"):
            joined[name] = [*map(str, np.atleast_1d(base[name])), *map(str, np.atleast_1d(options[name]))]
    return joined


def _read_space(path: Path) -> dict[str, Any]:
    content = read_file(path)
    try:
        return dict((json.loads if path.suffix.lower() == ".json" else tomllib.loads)(content.decode("utf-8-sig")))
    except (ValueError, TypeError) as error:
        raise InputError(f"Cannot read {path.name} as a space, in TOML or JSON: {error}.") from None
