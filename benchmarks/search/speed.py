"""The search's speed: beside the published method's fitness, on two threads, and on a large table."""

import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from benchmarks.planted import plant
from isopleth import MapClassifier, MapRegressor

REPEATS = 7


def svr_scoring_seconds() -> float:
    """What the published method pays for one pair: ten-fold cross-validation of an SVR on 200 rows."""
    inputs, target = _table()
    axes = StandardScaler().fit_transform(inputs[:, :2])
    return float(np.median([_seconds(lambda: cross_val_score(SVR(), axes, target, cv=10)) for _ in range(30)]))


def seconds_per_pair() -> tuple[float, float]:
    """Ours and the published method's, timed by turns.

    Ours is a whole default fit on 200 rows and one thread, teachers and surfaces included, over the pairs it scored.
    """

    def fit(seed: int) -> float:
        model = MapRegressor(random_state=seed, n_jobs=1)
        return _seconds(lambda: model.fit(*_table())) / model.n_evaluations_

    own, published = np.median([(fit(seed), svr_scoring_seconds()) for seed in range(REPEATS)], axis=0)
    return own, published


def gain_from_two_threads() -> float:
    def fit(seed: int, threads: int) -> float:
        return _seconds(lambda: MapRegressor(random_state=seed, n_jobs=threads).fit(*_table()))

    return float(np.median([fit(seed, 1) / fit(seed, 2) for seed in range(REPEATS)]))


def large_fit(rows: int, columns: int = 500) -> tuple[float, float]:
    """Seconds, and the peak gigabytes of a process that also holds the table."""
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(_large_fit, rows, columns).result()


def warm_up() -> None:
    """Compile, or load the compiled code, so that no timing pays for it."""
    inputs, target = _table()
    MapRegressor(effort=0.02).fit(inputs, target)
    MapClassifier(effort=0.02).fit(inputs, target > np.median(target))


def _large_fit(rows: int, columns: int) -> tuple[float, float]:
    warm_up()
    random = np.random.default_rng(0)
    inputs = random.uniform(1, 3, (rows, columns))
    target = np.sin(inputs[:, 7] * inputs[:, 90] / 2) + inputs[:, 200] / inputs[:, 411] + random.normal(0, 0.1, rows)
    seconds = _seconds(lambda: MapRegressor(random_state=0, n_jobs=1).fit(inputs, target))
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def _table() -> tuple[np.ndarray, np.ndarray]:
    """200 rows by 12 inputs, about as noisy as measurements are."""
    inputs, target, *_ = plant(1)
    return inputs, target / target.std() + np.random.default_rng(0).normal(0, 0.4, len(target))


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
