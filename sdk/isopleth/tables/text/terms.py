"""Bag of words, and TF-IDF."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Literal, Self

import numpy as np

from isopleth.stored import Stored
from isopleth.tables.text.components import Feature, Projection, principal_axes, thinned, words

_MOST_TERMS = 2000


class Terms(Stored):
    kind: Literal["words", "tfidf"]
    weights: dict[str, float]
    projection: Projection

    @classmethod
    def learn(cls, texts: list[str], kind: Literal["words", "tfidf"]) -> Self:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        texts = thinned(texts)
        holding = Counter(
            word for text in texts for word in dict.fromkeys(words(text)) if word not in ENGLISH_STOP_WORDS
        )
        weights = {
            word: round(1 + float(np.log((1 + len(texts)) / (1 + count))), 6) if kind == "tfidf" else 1.0
            for word, count in holding.most_common(_MOST_TERMS)
        }
        vectors = np.array([_vector(weights, kind, text) for text in texts]).reshape(len(texts), len(weights))
        return cls(kind=kind, weights=weights, projection=principal_axes(vectors))

    def features(self) -> list[Feature]:
        return self.projection.features("word counts" if self.kind == "words" else "TF-IDF weights")

    def encode(self, texts: Sequence[str]) -> dict[str, np.ndarray]:
        return self.projection.encode(texts, partial(_vector, self.weights, self.kind))


def _vector(weights: dict[str, float], kind: str, text: str) -> np.ndarray:
    counts = Counter(words(text))
    vector = np.array([counts.get(word, 0) * weight for word, weight in weights.items()])
    return vector / (np.linalg.norm(vector) or 1) if kind == "tfidf" else vector
