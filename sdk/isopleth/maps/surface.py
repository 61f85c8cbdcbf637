"""The surface over a pair of axes: a property's value, or each class's probability."""

from typing import Literal

import numpy as np

from isopleth.evolution.basis import WIDTH
from isopleth.maps.polynomials import basis, chunks
from isopleth.stored import FloatArray, Stored


class Frame(Stored):
    """Where the samples lie on the two axes."""

    centre: FloatArray
    scale: FloatArray

    @classmethod
    def around(cls, axes: np.ndarray, weights: np.ndarray | None = None) -> Frame:
        centre = np.average(axes, axis=0, weights=weights)
        scale = np.sqrt(np.average((axes - centre) ** 2, axis=0, weights=weights))
        return cls(centre=centre, scale=np.where(scale > 1e-12 * abs(centre), scale, 1 + abs(centre)))

    def standardise(self, axes: np.ndarray) -> np.ndarray:
        return (axes - self.centre) / self.scale

    def squash(self, axes: np.ndarray) -> np.ndarray:
        z = self.standardise(axes)
        return z / np.hypot(z, WIDTH)


class Link(Stored):
    """From a surface's raw outputs (rows × targets) to predictions."""

    low: float = 0.0
    high: float = 1.0
    sharpness: float | None = None  # only for classes

    def __call__(self, outputs: np.ndarray) -> np.ndarray:
        if self.sharpness is None:
            return outputs[:, 0].clip(self.low, self.high)
        odds = np.exp(self.sharpness * (outputs - outputs.max(axis=1, keepdims=True)))
        return odds / odds.sum(axis=1, keepdims=True)


class SmoothSurface(Stored):
    """A polynomial in the squashed axes."""

    kind: Literal["smooth"] = "smooth"
    frame: Frame
    coefficients: FloatArray  # terms × targets
    link: Link

    def outputs(self, axes: np.ndarray) -> np.ndarray:
        return np.concatenate([basis(self.frame.squash(rows)) @ self.coefficients for rows in chunks(axes)])

    def predict(self, axes: np.ndarray) -> np.ndarray:
        return self.link(self.outputs(axes))


class SvmSurface(Stored):
    """A support vector machine with a Gaussian kernel on the standardised axes."""

    kind: Literal["svm"] = "svm"
    frame: Frame
    gamma: float
    vectors: FloatArray
    coefficients: FloatArray  # vectors × targets
    intercepts: FloatArray
    link: Link

    def outputs(self, axes: np.ndarray) -> np.ndarray:
        return np.concatenate([self._kernel(rows) @ self.coefficients for rows in chunks(axes)]) + self.intercepts

    def predict(self, axes: np.ndarray) -> np.ndarray:
        return self.link(self.outputs(axes))

    def _kernel(self, axes: np.ndarray) -> np.ndarray:
        first, second = self.frame.standardise(axes).clip(-1e6, 1e6).T[:, :, None]
        return np.exp(-self.gamma * ((first - self.vectors[:, 0]) ** 2 + (second - self.vectors[:, 1]) ** 2))


type Surface = SmoothSurface | SvmSurface
