"""Units, as users write them, into powers of the base dimensions."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from isopleth.errors import InputError

# pint computes what it reads, so only names with small powers reach it.
_FACTOR = r"(?:1|[^\W\d]+|°[CF]|%)(?:(?:\^|\*\*)-?\d(?:\.5)?)?"
_UNIT = re.compile(rf"\(?{_FACTOR}(?:(?: ?[*/·] ?| )\(?{_FACTOR}\)?){{0,8}}")
_CONTENT = re.compile(r"(at|wt|vol|mol)\.? ?%")


def dimensions_of(names: Sequence[str], units: Mapping[str, str]) -> np.ndarray:
    """Base dimensions × inputs. An input with no unit is a pure number."""
    powers = [_powers(name, units[name]) if name in units else {} for name in names]
    bases = sorted({base for each in powers for base in each})
    return np.array([[each.get(base, 0) for each in powers] for base in bases], dtype=float).reshape(-1, len(names))


def _powers(name: str, unit: str) -> dict[str, float]:
    text = _CONTENT.sub("%", unit.strip()) or "1"
    refusal = InputError(f"Cannot read {unit!r} as the unit of {name!r}. Write it like 'kJ/mol' or 'g/cm^3'.")
    if not _UNIT.fullmatch(text):
        raise refusal
    try:
        return dict(_registry().parse_units(text).dimensionality)
    except Exception as error:  # pint's parser lets errors of many kinds through
        raise refusal from error


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
