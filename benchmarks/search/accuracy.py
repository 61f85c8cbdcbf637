"""Held-out scores on the suite's fixed folds, and on planted pairs."""

import json
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import sympy
from sklearn.metrics import accuracy_score, r2_score

from benchmarks.peers.runs import remembered
from benchmarks.planted import plant
from isopleth import MapClassifier, MapRegressor


def score_suite(suite: Path, seed: int, results: Path | None = None, **options: Any) -> pd.DataFrame:
    """A row for each table. Runs that the folder `results` holds are not repeated."""
    tasks = {name: entry["task"] for name, entry in json.loads((suite / "suite.json").read_bytes()).items()}
    rows = {
        name: remembered(
            results, f"maps/{seed}/{name}.json", partial(_score_table, suite / f"{name}.csv", task, seed, options)
        )
        for name, task in tasks.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").astype(float)


def planted_scores(seeds: range) -> np.ndarray:
    """R² beyond the inputs' training range."""
    problems = [plant(seed) for seed in seeds]
    models = (MapRegressor(random_state=0, n_jobs=1).fit(each.inputs, each.target) for each in problems)
    return np.array(
        [model.score(each.wider_inputs, each.wider_target) for model, each in zip(models, problems, strict=True)]
    )


def _score_table(path: Path, task: str, seed: int, options: dict[str, Any]) -> dict[str, Any]:
    inputs = pd.read_csv(path)
    target, folds = inputs.pop("target").to_numpy(), inputs.pop("fold").to_numpy()
    numeric = task == "regression"
    estimator, metric = (MapRegressor, r2_score) if numeric else (MapClassifier, accuracy_score)
    predicted = {kind: np.empty(len(target), float if numeric else target.dtype) for kind in ("map", "atlas")}
    inside, fits = np.zeros(len(target)), []
    for fold in np.unique(folds):
        test = folds == fold
        cpu, wall = time.process_time(), time.perf_counter()
        model = estimator(random_state=seed, n_jobs=1, **options).fit(inputs[~test], target[~test])
        fits.append({"seconds": time.process_time() - cpu, "wall": time.perf_counter() - wall} | _size(model))
        for kind, values in predicted.items():
            values[test] = model.set_params(predict_with=kind).predict(inputs[test])
        if numeric:
            low, high = model.predict_interval(inputs[test], 0.9).T
            inside[test] = (low <= target[test]) & (target[test] <= high)
    frame = pd.DataFrame(fits)
    scores = {kind: metric(target, values) for kind, values in predicted.items()}
    covered = inside.mean() if numeric else None
    return scores | frame.mean().to_dict() | {"slowest": frame["wall"].max(), "covered": covered}


def _size(model: MapRegressor | MapClassifier) -> dict[str, int]:
    """A half and the whole numbers up to three are notation, as in x² and √x, and count as no constant."""
    nodes = [node for formula in model.formulas_ for node in sympy.preorder_traversal(formula.sympy())]
    return {
        "mentions": sum(node.is_Symbol for node in nodes),
        "constants": sum(node.is_Number and abs(float(node)) not in (0.5, 1, 2, 3) for node in nodes),
    }
