"""Alloy notation, element data and descriptors."""

from isopleth.alloys.compositions import Alloy, Basis, Compositions
from isopleth.alloys.descriptors import Descriptor, compute
from isopleth.alloys.elements import SYMBOLS, ElementProperty, ElementTable, builtin_table, masses
from isopleth.alloys.notation import parse_alloy

__all__ = [
    "SYMBOLS",
    "Alloy",
    "Basis",
    "Compositions",
    "Descriptor",
    "ElementProperty",
    "ElementTable",
    "builtin_table",
    "compute",
    "masses",
    "parse_alloy",
]
