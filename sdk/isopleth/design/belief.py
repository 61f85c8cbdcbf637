"""What a measurement of each alloy might turn out to be.

The atlas's maps give a mean, and by their disagreement a covariance. What they all miss is a Gaussian process over
contents and settings, as large as the map's errors on rows that it had not seen. Both are conditioned on the
measurements, so doubt is small beside a measured alloy, and alloys that are alike rise and fall together.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist, pdist

from isopleth.design.goals import Goal
from isopleth.design.neighbours import recipes
from isopleth.models import TargetModel
from isopleth.tables import Samples

MOST_ROWS = 400  # the measured rows nearest to the alloys in question
NOISE = 0.1  # of the errors' variance, the share that a repeat of one alloy would show


@dataclass(frozen=True)
class Belief:
    mean: np.ndarray
    recipes: np.ndarray  # in correlation lengths
    disagreement: np.ndarray  # alloys × maps
    explained: np.ndarray  # alloys × measurements
    error: float

    @classmethod
    def of(cls, part: TargetModel, goal: Goal, samples: Samples) -> Self:
        old, new = recipes(part, samples)
        rows = np.argsort(KDTree(new[:: 1 + len(new) // 500]).query(old)[0], kind="stable")[:MOST_ROWS]
        places = np.concatenate([old[rows], new])
        places /= usual_distance(places)
        maps = np.concatenate([_opinions(part, goal, each) for each in (part.rows.samples.take(rows), samples)])
        mean, measured = maps.mean(axis=1), goal.measured(part)
        disagreement = (maps - mean[:, None]) / np.sqrt(maps.shape[1])
        error = max(_usual_error(part, goal), 0.02 * goal.scale, 0.02 * measured.std())

        seen, asked = slice(len(rows)), slice(len(rows), None)
        shared = error**2 * _matern(places, places[seen]) + disagreement @ disagreement[seen].T
        root = cholesky(shared[seen] + NOISE * error**2 * np.eye(len(rows)), lower=True)
        explained = solve_triangular(root, shared[asked].T, lower=True).T
        correction = explained @ solve_triangular(root, measured[rows] - mean[seen], lower=True)
        return cls(mean[asked] + correction, places[asked], disagreement[asked], explained, error)

    def draws_apart(self, normal: np.ndarray) -> np.ndarray:
        """Draws × alloys, each alloy by itself."""
        variance = self.error**2 + (self.disagreement**2).sum(axis=1) - (self.explained**2).sum(axis=1)
        return self.mean + normal[:, None] * np.sqrt(variance.clip(0))

    def draws_together(self, alloys: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
        places, disagreement, explained = self.recipes[alloys], self.disagreement[alloys], self.explained[alloys]
        covariance = self.error**2 * _matern(places, places) + disagreement @ disagreement.T - explained @ explained.T
        root = cholesky(covariance + 1e-6 * (self.error**2 + covariance.max()) * np.eye(len(alloys)), lower=True)
        return self.mean[alloys] + random.standard_normal((count, len(alloys))) @ root.T


def usual_distance(places: np.ndarray) -> float:
    return float(np.median(pdist(places[:: 1 + len(places) // 300]) if len(places) > 1 else 0)) or 1.0


def _opinions(part: TargetModel, goal: Goal, samples: Samples) -> np.ndarray:
    """Alloys × maps. Values may pass the best measurement, since that is what is hoped for."""
    fit, inputs = part.fit, part.rules.matrix(samples, part.needed_inputs)
    if goal.label is None:
        return fit.heights(inputs)
    return np.column_stack([goal.of(fit.atlas[0].surface.link(outputs)) for outputs in fit.opinions(inputs)])


def _usual_error(part: TargetModel, goal: Goal) -> float:
    """One standard deviation."""
    if goal.label is not None:
        return float(goal.measured(part).std()) / 2
    spread = np.array(part.fit.usual_spread)
    return float(part.fit.front[part.fit.pick].calibration.half_width(0.68, spread, part.fit.usual_spread))


def _matern(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    distance = np.sqrt(5) * cdist(left, right)
    return (1 + distance + distance**2 / 3) * np.exp(-distance)
