"""Every other method, on the folds that the map was scored on."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from isopleth.plans import Plan, spanning, together
from isopleth.validation.examples import Split
from isopleth.validation.held_out import FoldFit
from isopleth.validation.importance import measure_inputs, ranking, rejected
from isopleth.validation.learners import Learner, svm
from isopleth.validation.methods import BLACK_BOXES, LABELS, LEARNERS, ON_FORMULAS
from isopleth.validation.problem import Problem
from isopleth.validation.procedure import Procedure
from isopleth.validation.reductions import REDUCTIONS, reduced
from isopleth.validation.stages import Failure, by_name
from isopleth.validation.tuning import Tuning, predict_with


@dataclass(frozen=True)
class Importance:
    """Measured in each fold's training rows. An input that a fold lacks counts as idle there."""

    names: tuple[str, ...]
    measures: np.ndarray  # the folds' mean: a row for each input, a column for each of `importance.MEASURES`
    times_kept: np.ndarray
    keep: int

    @property
    def order(self) -> np.ndarray:
        return ranking(self.measures)


@dataclass(frozen=True)
class Comparison:
    problem: Problem
    splits: Sequence[Split]  # under the inputs that the map could use
    on_formulas: Sequence[Split]
    names: tuple[str, ...]  # of the inputs that the user allows
    tuning: Tuning

    @classmethod
    def beside(cls, problem: Problem, folds: Sequence[FoldFit], procedure: Procedure) -> Self:
        splits = [problem.split(index).without(fold.forbidden) for index, fold in enumerate(folds)]
        names = tuple(name for name in problem.rules.names if name not in procedure.settings.forbid)
        on_formulas = [
            split.recast(fold.picked.axes[problem.fold != index], fold.picked.axes[problem.fold == index], "X1", "X2")
            for index, (split, fold) in enumerate(zip(splits, folds, strict=True))
        ]
        return cls(problem, splits, on_formulas, names, procedure.tuning)

    def methods(self, only: Container[str] = LABELS) -> Plan[dict[str, np.ndarray | Failure]]:
        """All but the fit's own, and the one that needs selection."""
        others = {name: learner for name, learner in LEARNERS.items() if name not in BLACK_BOXES}
        if self.problem.target.classes:
            others = {"logistic" if name == "linear" else name: learner for name, learner in others.items()}
        plans = {name: self._learn(learner, self.splits) for name, learner in others.items()}
        plans |= {name: self._learn(LEARNERS[base], self.on_formulas) for name, base in ON_FORMULAS.items()}
        plans |= {name: self._across(partial(reduce_then_svm, name), self.splits) for name in REDUCTIONS}
        return by_name({name: plan for name, plan in plans.items() if name in only}, self.problem.width)

    def selection(self, keep: int) -> Plan[tuple[Importance, np.ndarray]]:
        """Which inputs matter, and the SVM on the best `keep` of each fold."""
        seed, names = self.problem.seed, self.names
        measured = yield from spanning(together([measure_inputs(split.train, seed) for split in self.splits]), 0, 0.7)
        narrowed = [
            split.without(rejected(split.train.names, measures, keep))
            for split, measures in zip(self.splits, measured, strict=True)
        ]
        aligned = [_aligned(own, split.train.names, names) for split, own in zip(self.splits, measured, strict=True)]
        times_kept = np.sum([np.isin(names, split.train.names) for split in narrowed], axis=0)
        predicted = yield from spanning(self._learn(svm, narrowed), 0.7, 1)
        return Importance(names, np.mean(aligned, axis=0), times_kept, keep), predicted

    def _learn(self, learner: Learner, splits: Sequence[Split]) -> Plan[np.ndarray]:
        return self._across(partial(predict_with, learner), splits)

    def _across(self, method: Callable[[Split, Tuning], Plan[np.ndarray]], splits: Sequence[Split]) -> Plan[np.ndarray]:
        return self.problem.across_folds(lambda fold: method(splits[fold], self.tuning))


def reduce_then_svm(name: str, split: Split, tuning: Tuning) -> Plan[np.ndarray]:
    flat = yield from spanning(reduced(name, split, tuning.seed), 0, 0.3)
    return (yield from spanning(predict_with(svm, flat, tuning), 0.3, 1))


def _aligned(measures: np.ndarray, own: Sequence[str], names: Sequence[str]) -> np.ndarray:
    by_input = dict(zip(own, measures, strict=True))
    return np.array([by_input.get(name, np.zeros(measures.shape[1])) for name in names])
