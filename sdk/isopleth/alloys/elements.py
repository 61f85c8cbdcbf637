"""The elements up to plutonium, and tables of their properties."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Self

import numpy as np

from isopleth.errors import InputError, unknown_name
from isopleth.stored import Stored

_SHIPPED = json.loads((files("isopleth.alloys") / "data/elements.json").read_bytes())

SYMBOLS: tuple[str, ...] = tuple(_SHIPPED["names"])
_SPELLINGS = {spelling.lower(): symbol for symbol, name in _SHIPPED["names"].items() for spelling in (symbol, name)}
_SPELLINGS |= {"aluminium": "Al", "aluminum": "Al", "sulphur": "S", "caesium": "Cs", "phosphorous": "P"}
_CHINESE = "氢H 锂Li 铍Be 硼B 碳C 氮N 氧O 镁Mg 铝Al 硅Si 磷P 硫S 钙Ca 钪Sc 钛Ti 钒V 铬Cr 锰Mn 铁Fe 钴Co 镍Ni 铜Cu 锌Zn"
_CHINESE += " 锶Sr 钇Y 锆Zr 铌Nb 钼Mo 钯Pd 银Ag 锡Sn 锑Sb 镧La 铈Ce 钕Nd 钆Gd 铪Hf 钽Ta 钨W 铼Re 铅Pb 铋Bi"
_SPELLINGS |= {entry[0]: entry[1:] for entry in _CHINESE.split()}


class ElementProperty(Stored):
    name: str
    label: str
    unit: str
    source: str
    values: dict[str, float]

    def of(self, elements: Sequence[str]) -> np.ndarray:
        """NaN for an element that has no value."""
        return np.array([self.values.get(element, np.nan) for element in elements])


class ElementTable(Stored):
    """Every value that descriptors need. A model keeps its own copy, so no upgrade can change a prediction."""

    properties: dict[str, ElementProperty]
    pairs: dict[str, dict[str, float]]  # mixing enthalpies in kJ/mol, each under one of its two elements

    def enthalpies(self, elements: Sequence[str]) -> np.ndarray:
        """A symmetric matrix, with NaN for a pair that has no value and on the diagonal."""
        half = np.array([[self.pairs.get(one, {}).get(other, np.nan) for other in elements] for one in elements])
        return np.fmax(half, half.T)

    def extended(self, own: Iterable[ElementProperty]) -> Self:
        """With a user's properties. One that has a shipped property's name replaces the values that it gives."""
        properties = dict(self.properties)
        for added in own:
            if shipped := properties.get(added.name):
                _check_alike(added, shipped)
                merged = {"values": shipped.values | added.values, "source": f"{added.source}; else {shipped.source}"}
                added = shipped.model_copy(update=merged)
            properties[added.name] = added
        return self.model_copy(update={"properties": properties})


def _check_alike(added: ElementProperty, shipped: ElementProperty) -> None:
    """Radii in Å among the shipped ones in pm would make nonsense of every mismatch."""
    ratios = [value / shipped.values[one] for one, value in added.values.items() if shipped.values.get(one)]
    if added.unit not in ("", shipped.unit) or (ratios and not 0.5 < np.median(ratios) < 2):
        unit = f" in {shipped.unit}" if shipped.unit else ""
        raise InputError(
            f"Your property {added.name!r} would replace values of the {shipped.label}{unit}, but is on another "
            "scale. Convert it, or give it another name."
        )


@cache
def builtin_table() -> ElementTable:
    return ElementTable(properties=_SHIPPED["properties"], pairs=_SHIPPED["pairs"])


def masses(elements: Sequence[str]) -> np.ndarray:
    return builtin_table().properties["mass"].of(elements)


def find_symbol(text: str) -> str | None:
    """The element that a symbol or an English name stands for, in any letter case."""
    return _SPELLINGS.get(text.strip().lower())


def symbol(text: str) -> str:
    if found := find_symbol(text):
        return found
    raise unknown_name("element", text, SYMBOLS)
