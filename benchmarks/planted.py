"""Planted pairs: a property that depends on two known formulas, to be predicted beyond the inputs' training range."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

INPUTS = 12
NOISE = 0.02  # of the property's standard deviation

AXES: dict[int, list[Callable[..., np.ndarray]]] = {
    2: [
        lambda a, b: a * b,
        lambda a, b: a / b,
        lambda a, b: a - b,
        lambda a, b: a**2 / b,
        lambda a, b: a * np.sqrt(b),
        lambda a, b: a + 2 * np.log(b),
    ],
    3: [
        lambda a, b, c: a * b / c,
        lambda a, b, c: (a + b) / c,
        lambda a, b, c: a * b - c,
        lambda a, b, c: a / (b + c),
        lambda a, b, c: (a - b) * c,
        lambda a, b, c: a + 0.5 * b - 0.8 * c,
    ],
}
SURFACES: list[Callable[[np.ndarray, np.ndarray], np.ndarray]] = [
    lambda u, v: np.sin(1.2 * u) + 0.4 * v**2,
    lambda u, v: u * v + 0.5 * u,
    lambda u, v: np.exp(-(u**2 + v**2) / 3) + 0.1 * u,
    lambda u, v: np.tanh(u) * (2 + v),
    lambda u, v: np.cos(u) + np.tanh(1.5 * v),
]


class Planted(NamedTuple):
    inputs: np.ndarray
    target: np.ndarray
    wider_inputs: np.ndarray  # from 0.7 to 4, where the true axes stay in their training range
    wider_target: np.ndarray  # without noise


def plant(seed: int, rows: int = 200) -> Planted:
    random = np.random.default_rng(seed)
    sizes = [(2, 2), (2, 3), (3, 3)][seed % 3]
    formulas = [AXES[size][random.integers(len(AXES[size]))] for size in sizes]
    columns = np.split(random.permutation(INPUTS)[: sum(sizes)], sizes[:1])
    surface = SURFACES[seed % len(SURFACES)]

    def axes(inputs: np.ndarray) -> np.ndarray:
        return np.array([formula(*inputs[:, own].T) for formula, own in zip(formulas, columns, strict=True)]).T

    inputs, wider = random.uniform(1, 3, (rows, INPUTS)), random.uniform(0.7, 4, (3000, INPUTS))
    seen = axes(inputs)
    wider = wider[((axes(wider) >= seen.min(axis=0)) & (axes(wider) <= seen.max(axis=0))).all(axis=1)]
    truth, wider_truth = (surface(*((axes(each) - seen.mean(axis=0)) / seen.std(axis=0)).T) for each in (inputs, wider))
    return Planted(inputs, truth + NOISE * truth.std() * random.standard_normal(rows), wider, wider_truth)
