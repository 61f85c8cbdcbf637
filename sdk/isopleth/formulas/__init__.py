"""Formulas: as objects that print and evaluate, and as arrays of nodes for the compiled search."""

from isopleth.formulas.formula import Formula
from isopleth.formulas.parsing import parse_formula

__all__ = ["Formula", "parse_formula"]
