"""Held-out scores for a table, by the fit job's own folds and procedure, but without its final fit and report."""

from collections.abc import Sequence

from isopleth.maps import SearchSettings
from isopleth.plans import drive, threads
from isopleth.tables import Reading
from isopleth.validation.methods import LEARNERS
from isopleth.validation.metrics import headline
from isopleth.validation.problem import Problem
from isopleth.validation.procedure import Procedure
from isopleth.validation.tuning import Tuning, predict_with

FOLDS = 5


def held_out(reading: Reading, seed: int, methods: Sequence[str] = ("map", "atlas", "extra_trees")) -> dict[str, float]:
    """R² or accuracy of the reading's one target, over the pooled predictions."""
    (target,) = reading.targets
    problem = Problem.of(reading, target, (), FOLDS, seed)
    predicted: dict[str, list] = {method: [] for method in methods}
    with threads(1) as run:
        for split in map(problem.split, problem.folds):
            if not LEARNERS.keys() >= set(methods):
                fit = drive(Procedure(SearchSettings(), None, seed).search(split.train), run)
            for method, parts in predicted.items():
                if method in LEARNERS:
                    parts.append(drive(predict_with(LEARNERS[method], split, Tuning(seed)), run))
                else:
                    parts.append(fit.predict(split.test, method))
    return {method: headline(problem.measured, problem.pooled(parts)) for method, parts in predicted.items()}
