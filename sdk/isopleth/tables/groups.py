"""Which rows must share a fold, because one would give the other away."""

from collections.abc import Iterable, Sequence

import numpy as np

from isopleth.alloys import Compositions
from isopleth.tables.headers import folded


def composition_codes(compositions: Compositions) -> np.ndarray:
    """Equal to a tenth of an at.%, so that 11.1 is Al0.5CoCrFeNi's 11.11; under 1 at.%, to a hundredth."""
    percent = compositions.percent("at") + 1e-7  # off the ties, where the last bit would decide
    return equal_rows(np.where(percent < 1, percent.round(2), percent.round(1)).T, len(compositions))


def equal_rows(columns: Iterable[np.ndarray], count: int) -> np.ndarray:
    codes = np.zeros(count, dtype=np.int64)
    for column in columns:
        if codes.max() == count - 1:
            break
        own = np.unique(_text_codes(column) if column.dtype == object else column, return_inverse=True)[1]
        codes = np.unique(codes * count + own, return_inverse=True)[1]
    return codes


def joined_groups(codes: np.ndarray, labels: Sequence[np.ndarray]) -> np.ndarray:
    """Rows are linked by a code, or by a label that is not blank. Groups are numbered as they first appear."""
    if labels:
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        count = len(codes)
        links = [(codes[own != ""], _text_codes(own)[own != ""] + count * (1 + i)) for i, own in enumerate(labels)]
        left, right = np.concatenate(links, axis=1)
        graph = coo_array((np.ones(len(left)), (left, right)), shape=(count * (1 + len(labels)),) * 2)
        codes = connected_components(graph, directed=False)[1][codes]
    _, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def _text_codes(texts: np.ndarray) -> np.ndarray:
    keys: dict[str, int] = {}
    codes = {text: keys.setdefault(folded(text), len(keys)) for text in dict.fromkeys(texts)}
    return np.array([codes[text] for text in texts])
