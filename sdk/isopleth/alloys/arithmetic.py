"""Each descriptor as a function of a few sums over the atomic fractions c.

These functions have no branch or loop, so numpy runs them on arrays and `isopleth.compiled` on scalars.
`Descriptor.sums` says which sums each takes. `known` is the fraction of the atoms whose element has a value p,
`first` is Σ c p over those, and `second` Σ c p².
"""

from collections.abc import Callable
from typing import Any

import numpy as np

GAS_CONSTANT = 8.314462618
# Elements or pairs without a value take the mean of the others, while those make up this much of the alloy.
LEAST_KNOWN = 0.75
# Ω and Λ have poles. These floors lie below what the tables resolve: whole kJ/mol, and whole picometres.
LEAST_ENTHALPY = 0.1
LEAST_DELTA = 0.1

Number = Any  # a float, or an array of them


def where_known(known: Number, whole: Number) -> Number:
    """One where enough is known, else 0/0, which is NaN."""
    enough = 1.0 * (known >= (LEAST_KNOWN - 1e-12) * whole)  # at exactly the limit, rounding must not decide
    return enough / enough


def content(part: Number, whole: Number) -> Number:
    return 100 * part / whole


def mean(known: Number, first: Number) -> Number:
    return where_known(known, 1.0) * first / known


def variance(known: Number, first: Number, second: Number) -> Number:
    weight = where_known(known, 1.0) / known
    square = weight * second
    excess = square - (weight * first) ** 2
    return excess * (excess > 1e-14 * square) + 0.0  # equal values leave rounding noise, which a root would magnify


def deviation(known: Number, first: Number, second: Number) -> Number:
    return np.sqrt(variance(known, first, second))


def mismatch(known: Number, first: Number, second: Number) -> Number:
    return 100 * deviation(known, first, second) / np.abs(first / known)


def span(known: Number, highest: Number, highest_negated: Number) -> Number:
    return where_known(known, 1.0) * (highest + highest_negated)


def entropy(disorder: Number) -> Number:
    return GAS_CONSTANT * disorder


def local_mismatch(all_pairs: Number, known_pairs: Number, weighted: Number) -> Number:
    """Σ(i<j) ci cj w. The sums count each pair twice. A pure element has no pair, and gives zero."""
    return where_known(known_pairs, all_pairs) * 0.5 * weighted * all_pairs / (known_pairs + (all_pairs == 0))


def enthalpy(all_pairs: Number, known_pairs: Number, weighted: Number) -> Number:
    return 4 * local_mismatch(all_pairs, known_pairs, weighted)


def enthalpy_rms(all_pairs: Number, known_pairs: Number, squares: Number) -> Number:
    """Pairs that attract and pairs that repel cancel in ΔH, but not here."""
    return np.sqrt(enthalpy(all_pairs, known_pairs, squares))


def omega(disorder: Number, known: Number, melting: Number, pairs: Number, known_pairs: Number, heat: Number) -> Number:
    magnitude = np.maximum(np.abs(enthalpy(pairs, known_pairs, heat)), LEAST_ENTHALPY)
    return mean(known, melting) * entropy(disorder) / (1000 * magnitude)


def lambda_(disorder: Number, known: Number, first: Number, second: Number) -> Number:
    return entropy(disorder) / np.maximum(mismatch(known, first, second), LEAST_DELTA) ** 2


FINISH: dict[str, Callable[..., Number]] = {
    "at": content,
    "wt": content,
    "mean": mean,
    "variance": variance,
    "deviation": deviation,
    "mismatch": mismatch,
    "range": span,
    "entropy": entropy,
    "enthalpy": enthalpy,
    "enthalpy_rms": enthalpy_rms,
    "local": local_mismatch,
    "omega": omega,
    "lambda": lambda_,
}
