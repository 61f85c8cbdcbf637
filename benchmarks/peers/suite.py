"""Each peer's held-out score on the suite: R² or accuracy over the pooled predictions of its fixed folds."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from gplearn.genetic import SymbolicTransformer
from sklearn.metrics import accuracy_score, r2_score

from benchmarks.peers.gplearn import fit_gplearn
from benchmarks.peers.operon import fit_operon
from benchmarks.peers.published import evolve_pair
from benchmarks.peers.runs import remembered
from isopleth.maps.settings import DEFAULT_OPERATORS
from isopleth.plans import drive, threads
from isopleth.validation import learners
from isopleth.validation.examples import Examples, Split
from isopleth.validation.tuning import Tuning, predict_with

SEED = 0
SECONDS = 2.0  # of CPU time for a fit of gplearn or Operon: about what a map takes
# The published method takes too long for more.
PUBLISHED_TABLES = ("octet_binaries", "curie_temperature", "cu_hardness")


def _learn(learner: learners.Learner, split: Split) -> np.ndarray:
    with threads(1) as run:
        predicted = drive(predict_with(learner, split, Tuning(SEED)), run)
    return predicted.argmax(axis=1) if split.train.classes else predicted


def _svm_on(axes: Callable[[np.ndarray], np.ndarray], split: Split) -> np.ndarray:
    with np.errstate(all="ignore"):
        return _learn(learners.svm, split.recast(axes(split.train.inputs), axes(split.test), "first", "second"))


def _gplearn(split: Split) -> np.ndarray:
    rows = split.train
    model = fit_gplearn(SymbolicTransformer, rows.inputs, rows.target, DEFAULT_OPERATORS, SECONDS, SEED, n_components=2)
    return _svm_on(model.transform, split)


def _operon(split: Split) -> np.ndarray:
    rows = split.train
    predicted = fit_operon(rows.inputs, rows.target, DEFAULT_OPERATORS, SECONDS, SEED).predict(split.test)
    return np.nan_to_num(predicted, nan=rows.target.mean()).clip(rows.target.min(), rows.target.max())


METHODS: dict[str, Callable[[Split], np.ndarray]] = {
    "svm": partial(_learn, learners.svm),
    "extra_trees": partial(_learn, learners.extra_trees),
    "gplearn": _gplearn,
    "operon": _operon,
    "published": lambda split: _svm_on(evolve_pair(split.train, SEED), split),
}


def score_peers(
    suite: Path, results: Path | None = None, tables: Sequence[str] = (), methods: Sequence[str] = tuple(METHODS)
) -> pd.DataFrame:
    """Tables × ("score" or "seconds", method). Seconds are one fit's CPU time, the median over the folds.

    Operon has no score for classes, nor the published method outside PUBLISHED_TABLES. Fits that the folder
    `results` holds are not run again.
    """
    index = json.loads((suite / "suite.json").read_text(encoding="utf-8"))
    scores = pd.DataFrame(np.nan, list(tables or index), pd.MultiIndex.from_product([["score", "seconds"], methods]))
    for method in methods:
        for table in scores.index:
            rows, fold = read_table(suite / f"{table}.csv", index[table]["task"])
            if not ((method == "operon" and rows.classes) or (method == "published" and table not in PUBLISHED_TABLES)):
                folder = results / "peers" / method / table if results else None
                scores.loc[table, (slice(None), method)] = _held_out(METHODS[method], rows, fold, folder)
    return scores


def read_table(path: Path, task: str) -> tuple[Examples, np.ndarray]:
    """The rows, and each one's fold. Rows with equal inputs are a group, which inner folds keep whole."""
    frame = pd.read_csv(path)
    target, fold, classes = frame.pop("target").to_numpy(), frame.pop("fold").to_numpy(), None
    if task != "regression":
        labels, target = np.unique(target, return_inverse=True)
        classes = tuple(map(str, labels))
    inputs = frame.to_numpy(float)
    groups = np.unique(inputs, axis=0, return_inverse=True)[1]
    return Examples(inputs, tuple(frame.columns), target, classes, groups), fold


def _held_out(
    method: Callable[[Split], np.ndarray], rows: Examples, fold: np.ndarray, results: Path | None
) -> tuple[float, float]:
    def fit(test: np.ndarray) -> dict[str, list[float]]:
        return {"predicted": method(Split(rows.take(~test), rows.inputs[test])).tolist()}

    predicted, seconds = np.zeros(len(rows)), []
    for index in np.unique(fold):
        record = remembered(results, f"{index}.json", partial(fit, fold == index))
        predicted[fold == index] = record["predicted"]
        seconds.append(record["seconds"])
    return (accuracy_score if rows.classes else r2_score)(rows.target, predicted), float(np.median(seconds))
