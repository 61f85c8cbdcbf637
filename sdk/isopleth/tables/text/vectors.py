"""Word vectors of the FastText kind (Bojanowski et al. 2017), trained on the sheet's own texts and pooled.

A word's vector is the mean of those of its character n-grams, so an unseen word has one too. They are trained by
skip-gram with negative sampling. The texts are few, so the loss is taken in expectation over a table of counts:
nothing is sampled, and the result is the same every time.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, Self

import numpy as np

from isopleth.stored import Stored
from isopleth.tables.text.components import Feature, Projection, principal_axes, thinned, words

_MOST_WORDS = 800
_DIMENSIONS = 32
_WINDOW = 5
_NEGATIVES = 5
_STEPS = 60
_RATE = 0.5


class WordVectors(Stored):
    kind: Literal["vectors"] = "vectors"
    grams: tuple[str, ...]
    projection: Projection  # from the n-grams' shares in a text: pooling and projecting are both linear

    @classmethod
    def learn(cls, texts: list[str]) -> Self:
        sentences = [words(text) for text in thinned(texts)]
        vocabulary = [word for word, _ in Counter(word for s in sentences for word in s).most_common(_MOST_WORDS)]
        grams = tuple(sorted({gram for word in vocabulary for gram in _grams(word)}))
        places = {gram: place for place, gram in enumerate(grams)}
        vectors = _train(_neighbours(sentences, vocabulary), vocabulary, places)
        pooled = np.array([_shares(places, " ".join(s)) @ vectors for s in sentences]).reshape(-1, _DIMENSIONS)
        reduced = principal_axes(pooled)
        return cls(grams=grams, projection=Projection(axes=(vectors @ reduced.axes).round(5), centre=reduced.centre))

    def features(self) -> list[Feature]:
        return self.projection.features("pooled word vectors")

    def encode(self, texts: Sequence[str]) -> dict[str, np.ndarray]:
        return self.projection.encode(texts, partial(_shares, {gram: place for place, gram in enumerate(self.grams)}))


def _grams(word: str) -> list[str]:
    marked = f"<{word}>"
    return [marked, *(marked[start : start + size] for size in (3, 4) for start in range(len(marked) - size + 1))]


def _shares(places: dict[str, int], text: str) -> np.ndarray:
    """Each n-gram's weight in the mean of the text's word vectors."""
    shares = np.zeros(len(places))
    for word, count in Counter(words(text)).items():
        known = list({places[gram] for gram in _grams(word) if gram in places})
        shares[known] += count / max(1, len(known))
    return shares / (shares.sum() or 1)


def _neighbours(sentences: list[list[str]], vocabulary: list[str]) -> np.ndarray:
    """How often two words stand near each other, the nearer counting more."""
    places = {word: place for place, word in enumerate(vocabulary)}
    counts = np.zeros((len(places), len(places)), dtype=np.float32)
    for sentence in sentences:
        row = np.array([places[word] for word in sentence if word in places], dtype=int)
        for gap in range(1, _WINDOW + 1):
            np.add.at(counts, (row[:-gap], row[gap:]), 1 - (gap - 1) / _WINDOW)
    return counts + counts.T


def _train(neighbours: np.ndarray, vocabulary: list[str], places: dict[str, int]) -> np.ndarray:
    from scipy.sparse import csr_array
    from scipy.special import expit

    if not neighbours.any():
        return np.zeros((len(places), _DIMENSIONS))
    spelling = csr_array(np.array([_shares(places, word) for word in vocabulary], dtype=np.float32))
    frequency = neighbours.sum(axis=1)
    negatives = _NEGATIVES * np.outer(frequency, frequency**0.75 / np.sum(frequency**0.75))
    random = np.random.default_rng(0)
    grams, contexts = (_Adagrad(random.normal(0, 0.1, (rows, _DIMENSIONS))) for rows in (len(places), len(vocabulary)))
    for _ in range(_STEPS):
        centres = spelling @ grams.values
        slope = expit(centres @ contexts.values.T) * (neighbours + negatives) - neighbours
        grams.descend(spelling.T @ (slope @ contexts.values))
        contexts.descend(slope.T @ centres)
    return grams.values.astype(float)


class _Adagrad:
    def __init__(self, values: np.ndarray) -> None:
        self.values = values.astype(np.float32)
        self._squares = np.full_like(self.values, 1e-12)

    def descend(self, gradient: Any) -> None:
        self._squares += gradient**2
        self.values -= _RATE * gradient / np.sqrt(self._squares)
