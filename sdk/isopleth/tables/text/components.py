"""What the learned representations share: words, and a few principal components."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from isopleth.stored import FloatArray, Stored

COMPONENTS = 6
# Training takes at most this many texts, evenly spread, so that its cost is bounded.
MOST_TEXTS = 5000

_WORD = re.compile(r"[一-鿿]|[^\W\d_一-鿿]+|\d+(?:\.\d+)?")


class Feature(NamedTuple):
    name: str
    label: str
    unit: str = ""


class Projection(Stored):
    """A text's vector times `axes`, less `centre`, gives its components."""

    axes: FloatArray
    centre: FloatArray

    def features(self, label: str) -> list[Feature]:
        return [Feature(f"text{n}", f"component {n} of the {label}") for n in range(1, len(self.centre) + 1)]

    def encode(self, texts: Sequence[str], vector: Callable[[str], np.ndarray]) -> dict[str, np.ndarray]:
        """A blank text is unknown."""
        unknown = np.full(len(self.centre), np.nan)
        rows = {text: vector(text) @ self.axes - self.centre if text else unknown for text in set(texts)}
        columns = np.array([rows[text] for text in texts]).reshape(len(texts), len(self.centre)).T
        return {feature.name: column for feature, column in zip(self.features(""), columns, strict=True)}


def principal_axes(vectors: np.ndarray, count: int = COMPONENTS) -> Projection:
    from sklearn.utils.extmath import randomized_svd

    if len(vectors) < 2 or not vectors.size:
        return Projection(axes=np.zeros((vectors.shape[1], 0)), centre=np.zeros(0))
    mean = vectors.mean(axis=0)
    _, strengths, axes = randomized_svd(vectors - mean, min(count, *vectors.shape), random_state=0)
    axes = np.ascontiguousarray(axes[strengths > 1e-9].T.round(6))  # as it will be when loaded, to the last bit
    return Projection(axes=axes, centre=mean @ axes)


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())


def thinned(texts: list[str]) -> list[str]:
    return texts[:: len(texts) // MOST_TEXTS + 1]
