"""Making an equation fit to print. Unlike a map's axis it has a scale, so each change is followed by a refit."""

from collections.abc import Iterator, Sequence

import numpy as np
import sympy

from isopleth.equations.archive import Archive, constants_of
from isopleth.equations.constants import rescale
from isopleth.evolution.polish import pruned, rounded
from isopleth.formulas import Formula
from isopleth.formulas.algebra import from_sympy
from isopleth.formulas.editing import gather_weights

# What rounding a constant may cost in nats: that of moving it by two standard errors.
TOLERANCE = 2.0


def polish(tree: np.ndarray, prior: int, names: Sequence[str], archive: Archive) -> np.ndarray:
    """No idle term, simplified, and with no more digits than the rows support."""
    tree = tree[: tree[0]["size"]].copy()
    while (smaller := _pruned(tree, prior, archive)) is not None:
        tree = smaller
    tree = _rounded(tree, prior, archive)
    forms = {tuple(form.tolist()): form for form in _rewritten(tree, names) if archive.rules.grammar.allows(form)}
    finished = [*(_rounded(form, prior, archive) for form in forms.values()), tree]
    return min(finished, key=lambda form: archive.refit(form, prior)[1] + _digits(form) / 2)


def _pruned(tree: np.ndarray, prior: int, archive: Archive) -> np.ndarray | None:
    limit = archive.refit(tree, prior)[1]
    for smaller in pruned(tree):
        if archive.rules.grammar.allows(smaller):
            rescale(smaller, prior, archive.data, archive.space)
            if archive.refit(smaller, prior, constants_of(smaller))[1] < limit:
                return smaller[: smaller[0]["size"]]
    return None


def _rewritten(tree: np.ndarray, names: Sequence[str]) -> Iterator[np.ndarray]:
    """Which constants are round depends on where they stand: 3*a + 2*b is also 3*(a + 0.667*b)."""
    expression = Formula.from_nodes(tree, names).sympy()
    for form in dict.fromkeys([expression, sympy.factor_terms(expression), sympy.together(expression, deep=True)]):
        if form.has(sympy.I, sympy.zoo, sympy.nan):  # something that only rounding errors kept defined
            continue
        nodes = from_sympy(form, names).nodes
        yield nodes.copy()
        gather_weights(nodes)
        yield nodes


def _rounded(tree: np.ndarray, prior: int, archive: Archive) -> np.ndarray:
    """From the last constant to the first, with those that are left making up for each change."""
    sites = constants_of(tree)
    while sites:
        site, limit = sites.pop(), archive.refit(tree, prior)[1] + TOLERANCE
        for trial in map(np.copy, rounded(tree.copy(), site)):
            if archive.refit(trial, prior, sites)[1] <= limit:
                tree = trial
                break
    return tree


def _digits(tree: np.ndarray) -> int:
    return sum(
        len(np.format_float_scientific(abs(weight)).split("e")[0]) for weight in tree["weight"][constants_of(tree)]
    )
