"""Small weighted least-squares problems, by their normal equations."""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel, vector_kernel

MOST_UNKNOWNS = 20


class System(NamedTuple):
    columns: np.ndarray  # unknowns × rows, and after the last unknown the values to be fitted
    weights: np.ndarray
    normal: np.ndarray
    reduced: np.ndarray
    solution: np.ndarray

    @classmethod
    def of(cls, rows: int) -> System:
        size = MOST_UNKNOWNS + 1
        normal, reduced = np.zeros((2, size, size))
        return cls(np.zeros((size, rows)), np.zeros(rows), normal, reduced, np.zeros(size))


@vector_kernel
def form_equations(system: System, count: int) -> None:
    columns, weights = system.columns, system.weights
    for one in range(count):
        for other in range(one, count + 1):
            total = 0.0
            for row in range(len(weights)):
                total += weights[row] * columns[one, row] * columns[other, row]
            system.normal[one, other] = total


@kernel
def solve(system: System, count: int, damping: float, step: float) -> None:
    """With Marquardt's damping.

    If `step` is not zero, each unknown from the last down to the second is rounded to a multiple of it, and those
    before it make up for the change (Babai's rounding).
    """
    reduced, solution = system.reduced, system.solution
    for row in range(count):
        for column in range(row, count + 1):
            reduced[row, column] = system.normal[row, column]
        reduced[row, row] = reduced[row, row] * (1 + damping) + 1e-300
        for above in range(row):
            ratio = reduced[above, row] / reduced[above, above]
            for column in range(row, count + 1):
                reduced[row, column] -= ratio * reduced[above, column]
    for row in range(count - 1, -1, -1):
        rest = reduced[row, count]
        for later in range(row + 1, count):
            rest -= reduced[row, later] * solution[later]
        solution[row] = rest / reduced[row, row]
        if step and row:
            solution[row] = step * np.rint(solution[row] / step)
