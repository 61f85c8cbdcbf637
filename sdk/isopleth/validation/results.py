"""From a method's held-out predictions to its scores, and to whether it differs from the map by more than luck."""

from collections.abc import Mapping
from functools import partial
from typing import Literal, TypeAlias, TypeVar

import numpy as np

from isopleth.models.held_out import Score
from isopleth.plans import Plan, Record, Round
from isopleth.stored import Stored
from isopleth.validation.bootstrap import Judge
from isopleth.validation.stages import Failure

Key = TypeVar("Key")
Standing: TypeAlias = Literal["ahead", "behind", "within noise"]


class Result(Stored):
    scores: dict[str, Score]  # by metric; the headline is the first
    skill: bool
    lead: Score | None  # over the reference, in the headline metric; None where that has failed

    @property
    def headline(self) -> Score:
        return next(iter(self.scores.values()))

    @property
    def standing(self) -> Standing | None:
        if self.lead is None:
            return None
        return "ahead" if self.lead.low > 0 else "behind" if self.lead.high < 0 else "within noise"


def assess(
    judge: Judge, predicted: Mapping[Key, np.ndarray | Failure], references: Mapping[Key, np.ndarray | Failure]
) -> Plan[dict[Key, Result | Failure]]:
    """Each prediction against its reference. The more there are, the more each needs to count as showing skill."""
    done = {key: values for key, values in predicted.items() if not isinstance(values, Failure)}
    tasks = [partial(_assess, judge, values, references[key], max(2, len(done))) for key, values in done.items()]
    results = dict(zip(done, map(Result.model_validate, (yield Round(tasks, "Scoring", 1))), strict=True))
    return {key: values if isinstance(values, Failure) else results[key] for key, values in predicted.items()}


def _assess(judge: Judge, predicted: np.ndarray, reference: np.ndarray | Failure, tries: int) -> Record:
    return Result(
        scores={metric: judge.score(predicted, metric) for metric in judge.metrics},
        skill=judge.clearly_ahead(predicted, judge.guess, tries),
        lead=None if isinstance(reference, Failure) else judge.lead(predicted, reference),
    ).model_dump()
