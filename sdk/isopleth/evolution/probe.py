"""Sizing up subtrees on a few rows, so that an edit is made at a scale where it can matter."""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import vector_kernel
from isopleth.formulas.evaluation import STACK_DEPTH, evaluate

PROBE_ROWS = 32


class Probe(NamedTuple):
    columns: np.ndarray
    stack: np.ndarray
    earlier: np.ndarray  # the values of the subtree measured before

    @classmethod
    def of(cls, columns: np.ndarray) -> Probe:
        rows = np.linspace(0, columns.shape[1] - 1, PROBE_ROWS).astype(int)
        return cls(np.ascontiguousarray(columns[:, rows]), np.zeros((STACK_DEPTH, PROBE_ROWS)), np.zeros(PROBE_ROWS))


@vector_kernel
def measure(tree: np.ndarray, root: int, probe: Probe, centred: bool) -> tuple[float, float]:
    """A subtree's size about its mean or about zero, and whether it runs with (1) or against (-1) the one before."""
    evaluate(tree, root, probe.columns, probe.stack)
    mean = 0.0
    for row in range(PROBE_ROWS):
        mean += probe.stack[0, row] / PROBE_ROWS
    origin = mean if centred else 0.0
    squares, agreement = 0.0, 0.0
    for row in range(PROBE_ROWS):
        value = probe.stack[0, row] - origin
        squares += value * value
        agreement += value * probe.earlier[row]
        probe.earlier[row] = value
    size = np.sqrt(squares / PROBE_ROWS)
    if not size > 1e-9 * abs(mean):  # constant on these rows, as a rare element's content may be
        size = abs(mean) if abs(mean) > 0 else 1.0
    return size, -1.0 if agreement < 0 else 1.0
