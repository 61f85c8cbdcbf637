"""Bayesian optimisation of the score Σ |1 − predicted / target|, by Optuna's tree-structured Parzen estimator."""

from copy import deepcopy

import numpy as np

from isopleth.design.brief import Brief
from isopleth.design.forecast import Forecast
from isopleth.design.grid import distinct
from isopleth.plans import Record

WAVES, TRIALS = 25, 8  # trials in a wave
_UNSUPPORTED = 1e6


def scores(forecast: Forecast) -> np.ndarray:
    """Zero where every target is hit. A bound counts only when missed; an aim's target is the best measurement."""
    total = np.zeros(len(forecast))
    for goal in forecast.brief.goals:
        value, measured = forecast.value(goal), goal.measured(forecast.brief.parts[goal.target])
        if goal.direction:
            target = measured.max() if goal.direction > 0 else measured.min()
        else:
            target = (goal.low + goal.high) / 2 if goal.is_window else value.clip(goal.low, goal.high)
        total += abs(value - target) / np.where(target == 0, goal.scale, abs(target))
    return total


def optimise(brief: Brief, seed: int) -> Record:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    brief = deepcopy(brief)
    grid, sampler = brief.grid, optuna.samplers.TPESampler(n_startup_trials=4 * TRIALS, multivariate=True, seed=seed)
    ranges: dict[str, optuna.distributions.BaseDistribution] = {
        str(axis): optuna.distributions.FloatDistribution(low, high)
        for axis, (low, high) in enumerate(grid.lattice.root.T.tolist())
    }
    study, visited = optuna.create_study(sampler=sampler), []
    for _ in range(WAVES):
        trials = [study.ask(ranges) for _ in range(TRIALS)]
        points = grid.each_near(grid.balanced(np.array([[trial.params[axis] for axis in ranges] for trial in trials])))
        found, results = points[:, 0] >= 0, np.full(TRIALS, _UNSUPPORTED)
        forecast = Forecast.of(brief, points[found])
        results[found] = np.where(brief.anywhere | forecast.supported, scores(forecast), _UNSUPPORTED)
        for trial, result in zip(trials, results, strict=True):
            study.tell(trial, result)
        visited.append(points[found])
    return {"visited": distinct(np.concatenate(visited))}
