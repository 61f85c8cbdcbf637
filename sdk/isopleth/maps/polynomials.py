"""The basis of a finished surface: that of the fitness, to a higher degree."""

from collections.abc import Iterator

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from isopleth.evolution.basis import degrees

DEGREE = 11
TERMS = degrees(DEGREE)
CHUNK_ROWS = 4096


def basis(squashed: np.ndarray) -> np.ndarray:
    """Rows × terms."""
    first, second = chebvander(squashed.T, DEGREE).transpose(0, 2, 1)
    return (first[TERMS[:, 0]] * second[TERMS[:, 1]]).T


def chunks(rows: np.ndarray) -> Iterator[np.ndarray]:
    """So that memory does not grow with rows × terms."""
    return (rows[start : start + CHUNK_ROWS] for start in range(0, max(len(rows), 1), CHUNK_ROWS))
