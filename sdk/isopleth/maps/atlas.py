"""The atlas: one map from each exploring island, each found without a quarter of the rows."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from isopleth.evolution.basis import prior_variances
from isopleth.maps.map import Map, Pair, locate
from isopleth.maps.polynomials import TERMS, basis
from isopleth.maps.surfacing import Points, fit_link, fit_surface
from isopleth.maps.teacher import Lesson
from isopleth.maps.training import PARTS, Training
from isopleth.plans import Record

ATLAS_ROWS = 4000
ALIGNING_PASSES = 5
ALIGNING_STEP = 0.5
ALIGNING_PRECISIONS = 1.5 / prior_variances(TERMS, (0.25, 0.25))


def survey_member(pair: Pair, training: Training, resample: int, virtual: np.ndarray) -> Record:
    """An island's map, with what it adds to the teacher. "held_out" is zero on the rows that the island saw."""
    axes = locate(pair, np.vstack([training.inputs, virtual]), training.ranges)
    measured, searched = axes[: len(training.targets)], training.head(training.searched)
    surface = fit_surface(measured, training.targets, np.ones(len(measured)))
    outputs = surface.outputs(np.vstack([axes[: training.searched], axes[len(measured) :]]))
    return {
        "map": Map(formulas=pair, surface=surface).model_dump(mode="json"),
        "outputs": outputs.clip(training.targets.min(), training.targets.max()),
        "held_out": predict_left_out(axes[: training.searched], searched, resample),
    }


def predict_left_out(axes: np.ndarray, training: Training, resample: int) -> np.ndarray:
    hidden, outputs = training.left_out(resample), np.zeros(training.targets.shape)
    surface = fit_surface(axes[~hidden], training.targets[~hidden], np.ones((~hidden).sum()))
    outputs[hidden] = surface.outputs(axes[hidden]).clip(training.targets.min(), training.targets.max())
    return outputs


def atlas_part(members: Sequence[Record]) -> Record:
    """The atlas as a part of the teacher."""
    return {
        "held_out": np.mean([member["held_out"] for member in members], axis=0) * PARTS,
        "outputs": np.mean([member["outputs"] for member in members], axis=0),
    }


def align(maps: Sequence[Map], training: Training, lesson: Lesson) -> Record:
    """Adjust the surfaces together, each a little, so that their mean follows the lesson.

    No single pair sees every input that matters, but between them they do: backfitting lets each surface take the part
    of the mean's error that its own axes can express.
    """
    points = Points.of(training, lesson)
    points.targets[: training.searched] = lesson.softened
    bases = [basis(each.surface.frame.squash(locate(each.formulas, points.inputs, training.ranges))) for each in maps]
    coefficients = [each.surface.coefficients.copy() for each in maps]
    weights = points.weights[:, None]
    factors = [cho_factor(design.T @ (design * weights) + np.diag(ALIGNING_PRECISIONS)) for design in bases]
    errors = points.targets - np.mean([design @ own for design, own in zip(bases, coefficients, strict=True)], axis=0)
    for _ in range(ALIGNING_PASSES):
        for design, factor, own in zip(bases, factors, coefficients, strict=True):
            change = ALIGNING_STEP * cho_solve(factor, design.T @ (errors * weights), check_finite=False)
            errors -= design @ change
            own += len(maps) * change
    link = fit_link(training, lesson.held_out, lesson)
    surfaces = (
        each.surface.model_copy(update={"coefficients": own, "link": link})
        for each, own in zip(maps, coefficients, strict=True)
    )
    return {
        "maps": [
            Map(formulas=each.formulas, surface=surface).model_dump(mode="json")
            for each, surface in zip(maps, surfaces, strict=True)
        ]
    }
