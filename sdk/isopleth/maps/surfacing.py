"""Fitting a surface over given axes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from isopleth.maps.smoothing import smooth
from isopleth.maps.surface import Frame, Link, SmoothSurface
from isopleth.maps.teacher import Lesson
from isopleth.maps.training import Training

# Against one measured row's weight of 1, all the virtual rows together weigh this much for each row searched.
VIRTUAL_WEIGHT = 3.0
# An axis that was searched for always brings some evidence by luck, and more for each input that it names.
LUCKY_NATS_PER_MENTION = 2.0
MOST_OVERSHOOT = 0.5  # of the measured range


class Points(NamedTuple):
    inputs: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, training: Training, lesson: Lesson | None = None) -> Points:
        """The measured rows, and then the lesson's virtual ones."""
        weights = np.ones(len(training.targets))
        if lesson is None:
            return cls(training.inputs, training.targets, weights)
        count = len(lesson.virtual_inputs)
        return cls(
            np.vstack([training.inputs, lesson.virtual_inputs]),
            np.vstack([training.targets, lesson.virtual_targets]),
            np.append(weights, np.full(count, VIRTUAL_WEIGHT * lesson.trust * training.searched / count)),
        )


def fit_surface(axes: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> SmoothSurface:
    """Its link is yet to be calibrated."""
    frame = Frame.around(axes, weights)
    return SmoothSurface(
        frame=frame, coefficients=smooth(frame.squash(axes), targets, weights).coefficients, link=Link()
    )


def fit_link(training: Training, held_out: np.ndarray, lesson: Lesson | None) -> Link:
    """Values keep to the measured range, unless the property has proved to be a function of two formulas.

    Probabilities are as sharp as the outputs for unseen rows bear out.
    """
    if not training.has_classes:
        low, high = training.targets.min(), training.targets.max()
        margin = MOST_OVERSHOOT * (high - low) * (1 - lesson.trust) if lesson else 0
        return Link(low=low - margin if low < 0 else max(0, low - margin), high=high + margin)
    # As in Platt's scaling, labels are softened so that classes which separate do not drive the sharpness to infinity.
    rows, classes = held_out.shape
    labels = (training.targets[:rows] * rows + 1) / (rows + classes)
    best = minimize_scalar(
        lambda sharpness: -(labels * log_softmax(sharpness * held_out, axis=1)).sum(),
        bounds=(0.05, 30),
        options={"xatol": 0.02},
    )
    return Link(sharpness=best.x)


def axis_evidence(axes: np.ndarray, targets: np.ndarray, mentions: Sequence[int]) -> tuple[bool, bool]:
    """Whether the second axis alone explains more than the first, and whether the better one alone is enough."""
    squashed, weights = Frame.around(axes).squash(axes), np.ones(len(axes))
    first, second, both = (smooth(squashed * kept, targets, weights).misfit for kept in ((1, 0), (0, 1), (1, 1)))
    luck = LUCKY_NATS_PER_MENTION * (1 + mentions[0 if second < first else 1])
    return second < first, min(first, second) < both + luck
