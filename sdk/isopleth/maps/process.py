"""A Gaussian process over all the inputs, with a length scale for each: one of the teachers."""

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotri
from scipy.optimize import minimize

ITERATIONS = 25
# Log length scales are held near their mean, or a small table would overfit them.
LENGTH_SPREAD = 1.0


def process_predictions(
    inputs: np.ndarray, targets: np.ndarray, groups: np.ndarray, others: np.ndarray, tuning_rows: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each row predicted without its group, and the rows of `inputs` and then `others` predicted from all.

    Inputs are standardised and targets (rows × targets) centred. The kernel is tuned on the first `tuning_rows`.
    """
    start = np.append(np.full(inputs.shape[1], 0.5 * np.log(inputs.shape[1]) + 0.5), np.log(0.1))
    tuning = (inputs[:tuning_rows], targets[:tuning_rows])
    bounds = [(-3.0, 7.0)] * inputs.shape[1] + [(-9.0, 4.0)]
    logs = minimize(
        _misfit, start, tuning, "L-BFGS-B", jac=True, bounds=bounds, options={"maxfun": ITERATIONS, "ftol": 1e-4}
    ).x
    scaled, everywhere = inputs / np.exp(logs[:-1]), np.vstack([inputs, others]) / np.exp(logs[:-1])
    inverse, _ = _invert(_matern(scaled, scaled)[0], np.exp(logs[-1]))
    dual = inverse @ targets
    held_out = targets - dual / inverse.diagonal()[:, None]
    for group in np.flatnonzero(np.bincount(groups) > 1):
        rows = np.flatnonzero(groups == group)
        held_out[rows] = targets[rows] - np.linalg.solve(inverse[np.ix_(rows, rows)], dual[rows])
    return held_out, _matern(everywhere, scaled)[0] @ dual


def _matern(left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The Matérn 3/2 kernel, and its exponential factor."""
    squares = (left**2).sum(axis=1)[:, None] + (right**2).sum(axis=1) - 2 * left @ right.T
    distance = np.sqrt(3 * np.maximum(squares, 0))
    decay = np.exp(-distance)
    return (1 + distance) * decay, decay


def _invert(kernel: np.ndarray, noise: float) -> tuple[np.ndarray, float]:
    factor = dpotrf(kernel + noise * np.eye(len(kernel)), lower=1)[0]
    lower = dpotri(factor, lower=1)[0]
    return lower + np.tril(lower, -1).T, 2 * np.log(factor.diagonal()).sum()


def _misfit(logs: np.ndarray, inputs: np.ndarray, targets: np.ndarray) -> tuple[float, np.ndarray]:
    """The negative log posterior of log length scales and log noise, with the amplitude profiled out; its gradient."""
    scaled, noise = inputs / np.exp(logs[:-1]), np.exp(logs[-1])
    kernel, decay = _matern(scaled, scaled)
    inverse, log_determinant = _invert(kernel, noise)
    dual = inverse @ targets
    amplitude = np.vdot(dual, targets) / len(inputs) + 1e-300
    slope = 0.5 * (inverse - dual @ dual.T / amplitude)
    pull = 3 * slope * decay
    by_length = 2 * (pull.sum(axis=1) @ scaled**2 - (scaled * (pull @ scaled)).sum(axis=0))
    offsets = (logs[:-1] - logs[:-1].mean()) / LENGTH_SPREAD
    value = 0.5 * (len(inputs) * np.log(amplitude) + log_determinant + offsets @ offsets)
    return value, np.append(by_length + offsets / LENGTH_SPREAD, noise * slope.trace())
