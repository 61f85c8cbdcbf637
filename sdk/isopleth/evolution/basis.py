"""The family of smooth surfaces over a pair of axes, which the fitness and the final map share.

Each standardised axis z is squashed to z / sqrt(z² + WIDTH²), so the whole real line fits in (-1, 1) and the surface
levels off far from the samples. The basis is the products T_a T_b of Chebyshev polynomials of the squashed axes,
with a prior variance that falls with frequency as a Matérn process's does.
"""

import numpy as np

WIDTH = 2.0


def degrees(highest: int) -> np.ndarray:
    """Every (a, b) with a + b ≤ highest."""
    return np.array([(a, b) for a in range(highest + 1) for b in range(highest + 1 - a)])


def prior_variances(terms: np.ndarray, lengths: tuple[float, float]) -> np.ndarray:
    """Of each term's coefficient, for a length scale on each axis; scaled so that the surface varies by about one."""
    spectrum = (1 + ((terms * lengths) ** 2).sum(axis=1)) ** -3.0
    spectrum *= 2.0 ** (terms > 0).sum(axis=1)
    return spectrum / spectrum[1:].sum() * 2
