"""The teacher: the atlas, a forest and a Gaussian process, blended. The map is the pair that imitates it best.

A pair chosen for its fit to a few hundred noisy rows has learnt their noise too. The blend is steadier than any one
pair, and can be asked about as many rows as the search likes. Each part answers with "held_out", its predictions for
measured rows that it had not seen, and "outputs", its predictions for the measured and then the virtual rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls
from sklearn.tree import ExtraTreeRegressor

from isopleth.maps.process import process_predictions
from isopleth.maps.training import PARTS, Training
from isopleth.maps.virtual import evened
from isopleth.plans import Record

PROCESS_TUNING_ROWS = 300
# About what it takes to write a pair down, and so the most that a search can gain by luck.
LUCKY_NATS = 60.0


class Lesson(NamedTuple):
    """The arrays are rows × targets."""

    virtual_inputs: np.ndarray
    virtual_targets: np.ndarray
    softened: np.ndarray  # the measured targets, halfway to the teacher's
    held_out: np.ndarray
    trust: float = 1.0  # scales the weight of the virtual rows


def grow_trees(
    inputs: np.ndarray, targets: np.ndarray, count: int, seed: int, share: float = 1.0
) -> list[ExtraTreeRegressor]:
    """`inputs` is float32. Single trees spare the overhead of a forest, which would hold the GIL."""
    random = np.random.RandomState(seed)
    targets = (targets - targets.mean(axis=0)) / (targets.std() or 1)
    return [
        ExtraTreeRegressor(max_features=share, random_state=random).fit(inputs, targets, check_input=False)
        for _ in range(count)
    ]


def forest_part(training: Training, virtual: np.ndarray, trees: int, seed: int) -> Record:
    low, high, _ = training.ranges
    inputs = ((np.vstack([training.inputs, virtual]) - low) / np.where(high > low, high - low, 1)).astype(
        np.float32, order="C"
    )

    def predict(known: np.ndarray, asked: np.ndarray, count: int) -> np.ndarray:
        targets = training.targets[known]
        answers = [tree.predict(asked, check_input=False) for tree in grow_trees(inputs[known], targets, count, seed)]
        return np.mean(answers, axis=0).reshape(-1, targets.shape[1]) * (targets.std() or 1) + targets.mean(axis=0)

    held_out = training.targets.copy()
    for part in range(PARTS):
        hidden = training.left_out(part)
        if hidden.any():
            held_out[hidden] = predict(np.flatnonzero(~hidden), inputs[np.flatnonzero(hidden)], trees // PARTS)
    return {"held_out": held_out, "outputs": predict(np.arange(len(held_out)), inputs, trees)}


def process_part(training: Training, virtual: np.ndarray) -> Record:
    mean, scale = training.targets.mean(axis=0), training.targets.std() or 1
    measured, others = evened(training.inputs, training.inputs), evened(virtual, training.inputs)
    held_out, outputs = process_predictions(
        measured, (training.targets - mean) / scale, training.groups, others, PROCESS_TUNING_ROWS
    )
    return {"held_out": held_out * scale + mean, "outputs": outputs * scale + mean}


def blend(parts: Sequence[Record], targets: np.ndarray, virtual: np.ndarray) -> Lesson:
    held_out, outputs = (
        np.clip([part[key] for part in parts], targets.min(), targets.max()) for key in ("held_out", "outputs")
    )
    shares = _shares((held_out - targets).reshape(len(parts), -1) / (targets.std() or 1))
    measured, taught = np.split(np.tensordot(shares, outputs, 1), [len(targets)])
    return Lesson(virtual, taught, (measured + targets) / 2, np.tensordot(shares, held_out, 1))


def doubted(lesson: Lesson, members: Sequence[Record], training: Training) -> Lesson:
    """Where one map fits the measurements far better than luck explains, the teacher's errors would only mislead.

    That is so when the property really is a function of two formulas. Classes that separate prove no such thing.
    """
    if training.has_classes:
        return lesson
    targets = training.targets
    closest = min(((member["outputs"][: len(targets)] - targets) ** 2).mean() for member in members)
    ratio = closest * np.exp(2 * LUCKY_NATS / len(targets)) / (((lesson.held_out - targets) ** 2).mean() or 1)
    return lesson._replace(trust=float(np.clip(2 * ratio, 0.1, 1) ** 2))


def _shares(errors: np.ndarray) -> np.ndarray:
    """The blend of least error, drawn toward equal shares: a part is dropped only when it is several times worse."""
    products = errors @ errors.T / errors.shape[1]
    root = np.linalg.cholesky(products + (products.diagonal().min() + 1e-12) * np.eye(len(errors)))
    shares = nnls(root.T, np.linalg.solve(root, np.ones(len(errors))))[0]
    return shares / shares.sum()
