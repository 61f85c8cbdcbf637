"""Other ways to two dimensions. Each learns from the training rows, and places the test rows with no refit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA, KernelPCA
from sklearn.manifold import MDS, Isomap, LocallyLinearEmbedding
from sklearn.utils import gen_batches

from isopleth.plans import Plan, Record, Round
from isopleth.validation.examples import Split, some_rows
from isopleth.validation.tuning import MOST_ROWS, standardised

LANDMARKS = 500  # these methods take time cubic in the rows that they learn from
NEIGHBOURS = 12
_ROWS_AT_ONCE = 256


class PlacingMDS:
    """Metric MDS, which has no `transform`: a new row goes where its own stress is least, and the others stay put."""

    def fit(self, inputs: np.ndarray) -> Self:
        self.inputs = inputs
        self.places = MDS(init="classical_mds", max_iter=100).fit_transform(inputs)
        return self

    def transform(self, inputs: np.ndarray) -> np.ndarray:
        wanted = cdist(inputs, self.inputs)
        places = self.places[wanted.argmin(axis=1)]
        for _ in range(40):  # the majorising step of SMACOF, for one point
            actual = cdist(places, self.places)
            ratio = np.divide(wanted, actual, out=np.zeros_like(wanted), where=actual > 0)
            push = ratio.sum(axis=1)[:, None] * places - ratio @ self.places
            places = self.places.mean(axis=0) + push / len(self.places)
        return places


# Each is given the number of neighbours. The dense solvers use no random start.
REDUCTIONS: dict[str, Callable[[int], Any]] = {
    "pca": lambda _: PCA(2, svd_solver="full"),
    "kernel_pca": lambda _: KernelPCA(2, kernel="rbf", eigen_solver="dense"),
    "lle": lambda neighbours: LocallyLinearEmbedding(n_neighbors=neighbours, eigen_solver="dense"),
    "isomap": lambda neighbours: Isomap(n_neighbors=neighbours, eigen_solver="dense"),
    "mds": lambda _: PlacingMDS(),
}


def reduced(name: str, split: Split, seed: int) -> Plan[Split]:
    split = replace(split, train=split.train.at_most(MOST_ROWS, seed))  # the SVM that follows takes no more
    [record] = yield Round([partial(_reduce, name, standardised(split), seed)], "Reducing", 1)
    return split.recast(record["train"], record["test"], "first", "second")


def _reduce(name: str, split: Split, seed: int) -> Record:
    distinct = np.unique(split.train.inputs, axis=0)  # a row's own copies would be all of its neighbours
    landmarks = distinct[some_rows(len(distinct), LANDMARKS, seed)]
    reduction = REDUCTIONS[name](min(NEIGHBOURS, len(landmarks) - 1)).fit(landmarks)
    return {"train": _placed(reduction, split.train.inputs), "test": _placed(reduction, split.test)}


def _placed(reduction: Any, inputs: np.ndarray) -> np.ndarray:
    """A few rows at a time, since each needs its distance to every landmark."""
    return np.vstack([reduction.transform(inputs[rows]) for rows in gen_batches(len(inputs), _ROWS_AT_ONCE)])
