"""The lowest and highest that a surface gets in each cell of a table over its squashed axes."""

import numpy as np
from numpy.polynomial.chebyshev import chebder, chebvander

from isopleth.evolution.basis import WIDTH
from isopleth.maps.polynomials import DEGREE, TERMS
from isopleth.maps.surface import SmoothSurface, Surface, SvmSurface

CELLS = 256
_EDGES = np.linspace(-1, 1, CELLS + 1)


def relief(surface: Surface, label: int | None) -> tuple[np.ndarray, np.ndarray]:
    """Of the raw output, or of a class's probability."""
    outputs = np.eye(surface.coefficients.shape[1])
    if label is None:
        return _of_blend(surface, outputs[0])
    leads = np.array([_of_blend(surface, other - outputs[label]) for other in outputs])
    with np.errstate(over="ignore"):
        least, most = np.exp(surface.link.sharpness * leads).sum(axis=0)
    return 1 / most, 1 / least


def square_of(coefficients: np.ndarray) -> np.ndarray:
    """One output's coefficients, by the degree in each axis."""
    square = np.zeros((DEGREE + 1, DEGREE + 1))
    square[tuple(TERMS.T)] = coefficients
    return square


def _of_blend(surface: Surface, blend: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return _polynomial(surface, blend) if isinstance(surface, SmoothSurface) else _machine(surface, blend)


def _polynomial(surface: SmoothSurface, blend: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Within a cell of width h, it strays from its corners by at most h²/8 of its second derivative on each axis."""
    square, basis = square_of(surface.coefficients @ blend), chebvander(_EDGES, DEGREE)
    heights = basis @ square @ basis.T
    corners = np.array([heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]])
    bulge = (2 / CELLS) ** 2 / 8 * sum(abs(chebder(square, 2, axis=axis)).sum() for axis in (0, 1))
    bulge += 1e-12 * abs(square).sum()
    return corners.min(axis=0) - bulge, corners.max(axis=0) + bulge


def _machine(surface: SvmSurface, blend: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each vector's kernel is a product of two bells, whose extremes over a cell are known."""
    with np.errstate(divide="ignore"):
        edges = WIDTH * _EDGES / np.sqrt(1 - _EDGES**2)
    before, after = edges[:-1, None] - surface.vectors.T[:, None], surface.vectors.T[:, None] - edges[1:, None]
    strongest = np.exp(-surface.gamma * np.maximum(np.maximum(before, after), 0) ** 2)
    weakest = np.exp(-surface.gamma * np.minimum(before, after) ** 2)
    weights, level = surface.coefficients @ blend, surface.intercepts @ blend

    def summed(rising: np.ndarray, falling: np.ndarray) -> np.ndarray:
        return rising[0] * weights.clip(0) @ rising[1].T + falling[0] * weights.clip(None, 0) @ falling[1].T + level

    return summed(weakest, strongest), summed(strongest, weakest)
