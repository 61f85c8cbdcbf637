"""Genetic programming over pairs of formulas, compiled."""
