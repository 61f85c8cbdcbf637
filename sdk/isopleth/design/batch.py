"""Choosing a batch: each further alloy is the one that most raises the expected best result of the whole batch.

An alloy earns its place by being promising or by being doubtful, and loses it by resembling one that is already in.
Competing aims are joined with other weights in each draw, which spreads a batch along their front.
"""

from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import ndtri

from isopleth.design.belief import Belief, usual_distance
from isopleth.design.goals import Goal, overall_margin
from isopleth.models import TargetModel
from isopleth.tables import Samples

DRAWS = 1024
SHORTLIST = 800
APART = 0.2  # the least distance within a batch, as a share of the usual one between the alloys on offer


def choose_batch(
    parts: Mapping[str, TargetModel],
    goals: Sequence[Goal],
    samples: Mapping[str, Samples],
    count: int,
    random: np.random.Generator,
    given: Sequence[int] = (),
) -> list[int]:
    """Rows of the samples, which are the same alloys for each target. The batch begins with the `given` rows."""
    about = {(goal.target, goal.label): goal for goal in goals}
    beliefs = {key: Belief.of(parts[goal.target], goal, samples[goal.target]) for key, goal in about.items()}
    gain = _Gain(parts, goals, {key: belief.mean for key, belief in beliefs.items()}, random)

    quantiles = ndtri((np.arange(128) + 0.5) / 128)
    alone = gain({key: belief.draws_apart(random.permutation(quantiles)) for key, belief in beliefs.items()})
    shortlist = _shortlist(alone.mean(axis=0), given, max(SHORTLIST, 2 * count), random)
    gains = gain({key: belief.draws_together(shortlist, DRAWS, random) for key, belief in beliefs.items()})

    recipes = next(iter(beliefs.values())).recipes
    distances, apart = cdist(*[recipes[shortlist]] * 2), APART * usual_distance(recipes)
    batch = list(range(len(given)))
    while len(batch) < min(count, len(shortlist)):
        best = gains[:, batch].max(axis=1, initial=0, keepdims=True)
        added = (gains - best).clip(0).mean(axis=0) + 1e-6 * gains.mean(axis=0)
        gaps = distances[batch].min(axis=0, initial=np.inf)
        gaps[batch] = -1
        batch.append(int(np.where(gaps >= min(apart, gaps.max()), added, -1).argmax()))
    return shortlist[batch].tolist()


class _Gain:
    """What a result would add: beyond the best so far where there are aims, and else its depth inside the limits."""

    def __init__(
        self, parts: Mapping[str, TargetModel], goals: Sequence[Goal], means: Mapping, random: np.random.Generator
    ) -> None:
        self._aims, self._limits = ([goal for goal in goals if bool(goal.direction) == aim] for aim in (True, False))
        expected = [goal.merit(means[goal.target, goal.label]) for goal in self._aims]
        # A space may exclude the best measured alloy. Then its own most promising one is the mark to beat.
        self._ideals = [
            min(goal.merit(goal.measured(parts[goal.target])).max(), merits.max())
            for goal, merits in zip(self._aims, expected, strict=True)
        ]
        self._weights = random.dirichlet(np.ones(len(self._aims) or 1), DRAWS).T[:, :, None]
        self._mark = np.zeros((DRAWS, 1))
        if len(self._aims) > 1:
            self._mark = self._joined([merits[None, :: 1 + len(merits) // 2000] for merits in expected], DRAWS)
            self._mark = np.quantile(self._mark, 0.9, axis=1, keepdims=True)

    def __call__(self, draws: Mapping) -> np.ndarray:
        margin = overall_margin([goal.margin(draws[goal.target, goal.label]) for goal in self._limits])
        if not self._aims:
            return _above_zero(margin)
        merits = [goal.merit(draws[goal.target, goal.label]) for goal in self._aims]
        return _above_zero(self._joined(merits, len(merits[0])) - self._mark[: len(merits[0])]) * (margin >= 0)

    def _joined(self, merits: Sequence[np.ndarray], draws: int) -> np.ndarray:
        """Chebyshev's way, which also reaches the hollows of a front."""
        leads = zip(merits, self._ideals, self._weights[:, :draws], strict=True)
        return reduce(np.minimum, [(merit - ideal) * weight for merit, ideal, weight in leads])


def _above_zero(lead: np.ndarray) -> np.ndarray:
    """With a faint tail below zero, which still ranks alloys that gain in no draw."""
    return lead.clip(0) + 1e-6 * np.exp(lead.clip(None, 0))


def _shortlist(worth: np.ndarray, given: Sequence[int], size: int, random: np.random.Generator) -> np.ndarray:
    """The given rows, the worthiest, and others drawn by their worth, since the worthiest are often all alike."""
    lottery = np.log(worth + 1e-300) + random.gumbel(size=len(worth))
    rows = [*given, *np.argsort(-worth, kind="stable")[: size // 8], *np.argsort(-lottery)[:size]]
    return np.array(list(dict.fromkeys(rows))[:size], int)
