"""Fitting exponents: in logarithms a product of powers is a plane, and a robust fit finds one that most rows obey."""

import numpy as np

from isopleth.compiled import vector_kernel
from isopleth.equations.least_squares import System, form_equations, solve
from isopleth.equations.likelihood import TINY, logarithm
from isopleth.evolution.chance import uniform

REWEIGHTINGS = 4
RIDGE = 1e-7
# The share of fits that start from a few random rows, and so may find a plane that fewer rows obey.
RANDOM_START_RATE = 0.4


@vector_kernel
def put_logarithms(values: np.ndarray, columns: np.ndarray, place: int) -> None:
    """Of the values' sizes, centred. NaN counts as the smallest."""
    mean = 0.0
    for row in range(len(values)):
        columns[place, row] = logarithm(abs(values[row]) if abs(values[row]) > TINY else TINY)
        mean += columns[place, row] / len(values)
    for row in range(len(values)):
        columns[place, row] -= mean


@vector_kernel
def fit_exponents(
    system: System, count: int, wanted: np.ndarray, slack: np.ndarray, step: float, stream: np.ndarray
) -> None:
    """Leave them in `system.solution`, as multiples of `step`, and the rows' weights in `system.weights`.

    The columns from the second on hold the factors' logarithms. `slack` becomes the variance of the wanted ones.
    """
    columns, weights, errors, rows = system.columns, system.weights, system.columns[0], len(wanted)
    put_logarithms(wanted, columns, count)
    for row in range(rows):
        variance = (slack[row] / wanted[row]) ** 2
        slack[row] = variance if variance < 1e30 and abs(wanted[row]) < np.inf else 1e30
        weights[row] = 1 / (0.1 + slack[row])
    if uniform(stream) < RANDOM_START_RATE:
        for row in range(rows):
            weights[row] *= 1.0 if uniform(stream) * rows < 3 * count else 1e-4
    for done in range(REWEIGHTINGS + 1):
        for row in range(rows):
            columns[0, row] = 1.0
        form_equations(system, count)
        solve(system, count, RIDGE, step if done == REWEIGHTINGS else 0.0)
        for row in range(rows):
            errors[row] = columns[count, row] - system.solution[0]
        for factor in range(1, count):
            exponent = system.solution[factor]
            for row in range(rows):
                errors[row] -= exponent * columns[factor, row]
        _reweight(errors, slack, weights)


@vector_kernel
def _reweight(errors: np.ndarray, variances: np.ndarray, weights: np.ndarray) -> None:
    logs, mass = 0.0, 0.0
    for row in range(len(errors)):
        trust = 1 / (0.1 + variances[row])
        logs += trust * logarithm(errors[row] ** 2 + 1e-12)
        mass += trust
    typical = np.exp(logs / mass)
    for row in range(len(errors)):
        spread = typical + variances[row]
        weights[row] = spread / (spread + errors[row] ** 2) ** 2


@vector_kernel
def fit_coefficient(values: np.ndarray, wanted: np.ndarray, weights: np.ndarray) -> float:
    """The weighted geometric mean of the ratios, with the sign that most have."""
    logs, signs, mass = 0.0, 0.0, 0.0
    for row in range(len(wanted)):
        ratio = wanted[row] / values[row]
        if TINY < abs(ratio) < np.inf:
            logs += weights[row] * logarithm(abs(ratio))
            signs += weights[row] if ratio > 0 else -weights[row]
            mass += weights[row]
    return np.exp(logs / mass) if signs >= 0 else -np.exp(logs / mass)
