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
    """In a cell of width h, a surface strays from its corners by at most h²/8 of its second derivative on each axis."""
    heights, bulge = _polynomial(surface, blend) if isinstance(surface, SmoothSurface) else _machine(surface, blend)
    corners = np.array([heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]])
    bulge = bulge + 1e-12 * abs(heights).max()
    return corners.min(axis=0) - bulge, corners.max(axis=0) + bulge


def _polynomial(surface: SmoothSurface, blend: np.ndarray) -> tuple[np.ndarray, float]:
    square, basis = square_of(surface.coefficients @ blend), chebvander(_EDGES, DEGREE)
    curvature = sum(abs(chebder(square, 2, axis=axis)).sum() for axis in (0, 1))
    return basis @ square @ basis.T, (2 / CELLS) ** 2 / 8 * curvature


def _machine(surface: SvmSurface, blend: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A sum of Gaussian kernels stays within its norm, and its second derivatives within √12 γ times that."""
    with np.errstate(divide="ignore"):
        edges = WIDTH * _EDGES / np.sqrt(1 - _EDGES**2)
    first, second = np.exp(-surface.gamma * (edges[:, None] - surface.vectors.T[:, None]) ** 2)
    weights, level, squares = surface.coefficients @ blend, surface.intercepts @ blend, np.diff(edges) ** 2
    at_vectors = surface.outputs(surface.frame.centre + surface.vectors * surface.frame.scale) @ blend - level
    norm = np.sqrt(abs(weights @ at_vectors))
    share = np.minimum(np.sqrt(12) * surface.gamma * (squares[:, None] + squares) / 8, 2)
    return first * weights @ second.T + level, 1.001 * norm * share
