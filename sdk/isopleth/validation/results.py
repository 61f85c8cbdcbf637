"""From a method's held-out predictions to its scores, and to whether two methods differ by more than luck."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Self

import numpy as np

from isopleth.models.held_out import Score
from isopleth.plans import Plan, Round
from isopleth.validation.bootstrap import Judge
from isopleth.validation.stages import Failure

type Standing = Literal["ahead", "behind", "within noise"]
_RISK = 0.05


@dataclass(frozen=True)
class Result:
    draws: Mapping[str, np.ndarray]  # as `Judge.draws` gives them; the first metric is the headline
    skill: bool = False  # it is ahead of guessing by more than luck

    @property
    def scores(self) -> dict[str, Score]:
        return {metric: _with_interval(draws) for metric, draws in self.draws.items()}

    @property
    def headline(self) -> Score:
        return _with_interval(self._headline_draws)

    def lead(self, other: Self) -> Score:
        return _with_interval(self._lead_draws(other))

    def standing(self, other: Self) -> Standing:
        lead = self.lead(other)
        return "ahead" if lead.low > 0 else "behind" if lead.high < 0 else "within noise"

    def against(self, guess: Self, tries: int) -> Self:
        """With its skill judged. The risk of seeing skill where there is none is shared among `tries` methods."""
        return replace(self, skill=bool(np.quantile(_finite(self._lead_draws(guess)), _RISK / tries) > 0))

    @property
    def _headline_draws(self) -> np.ndarray:
        return next(iter(self.draws.values()))

    def _lead_draws(self, other: Self) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            return self._headline_draws - other._headline_draws


def assess[Key](judge: Judge, predicted: Mapping[Key, np.ndarray], tries: int | None = None) -> Plan[dict[Key, Result]]:
    """By default, the more predictions there are, the more each needs to count as showing skill."""
    tasks = [partial(Judge.draws, judge, values) for values in (judge.guess, *predicted.values())]
    guess, *results = map(Result, (yield Round(tasks, "Scoring", 1)))
    tries = tries or max(2, len(results))
    return {key: result.against(guess, tries) for key, result in zip(predicted, results, strict=True)}


@dataclass(frozen=True)
class Outcomes[Key]:
    """Of several methods, by any key: the results of those that ran, and why the others did not."""

    results: dict[Key, Result]
    failures: dict[Key, Failure]


def assess_survivors[Key](judge: Judge, predicted: Mapping[Key, np.ndarray | Failure]) -> Plan[Outcomes[Key]]:
    done = {key: values for key, values in predicted.items() if not isinstance(values, Failure)}
    failures = {key: values for key, values in predicted.items() if isinstance(values, Failure)}
    return Outcomes((yield from assess(judge, done)), failures)


def _with_interval(draws: np.ndarray) -> Score:
    low, high = np.quantile(_finite(draws), [_RISK / 2, 1 - _RISK / 2])
    return Score(value=draws[0], low=low, high=high)


def _finite(draws: np.ndarray) -> np.ndarray:
    return draws[np.isfinite(draws)]
