"""One target of a table, and its outer folds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from isopleth.alloys import ElementProperty
from isopleth.errors import InputError
from isopleth.plans import Plan, together
from isopleth.tables import Reading, Samples, TableRules, Target
from isopleth.validation.bootstrap import Judge
from isopleth.validation.examples import Examples, Split, deal_folds
from isopleth.validation.stages import wave_width

FEWEST_GROUPS = 3
_MOST_TOGETHER = 4


@dataclass(frozen=True)
class Problem:
    """Its rows are the table's rows that have a value for the target, numbered from 0."""

    reading: Reading
    target: Target
    own_elements: Sequence[ElementProperty]
    groups: np.ndarray
    fold: np.ndarray  # of each row; -1 where it is never held out
    seed: int

    @classmethod
    def of(cls, reading: Reading, name: str, own_elements: Sequence[ElementProperty], folds: int, seed: int) -> Self:
        target = reading.targets[name]
        groups = reading.groups[target.rows]
        if not folds:
            return cls(reading, target, own_elements, groups, np.full(len(groups), -1), seed)
        _check_groups(target, groups)
        codes = target.values[target.rows] if target.classes else None
        return cls(reading, target, own_elements, groups, deal_folds(groups, codes, folds, seed), seed)

    def __len__(self) -> int:
        return len(self.groups)

    @property
    def folds(self) -> range:
        return range(self.fold.max() + 1)

    @cached_property
    def measured(self) -> np.ndarray:
        return self.target.values[self.target.rows]

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.measured, self.groups, self.target.classes, self.seed)

    @cached_property
    def rules(self) -> TableRules:
        """Learned from every row: for the final model, never for a score."""
        return self.rules_from(np.arange(len(self)))

    @property
    def labels(self) -> list[str]:
        labels = self.reading.labels
        return [labels[row] for row in self.target.rows]

    def samples(self, rows: np.ndarray | slice = slice(None)) -> Samples:
        return self.reading.samples.take(self.target.rows[rows])

    def examples(self) -> Examples:
        return self._examples(self.rules, slice(None))

    def training(self, fold: int, count: int | None = None) -> np.ndarray:
        """A fold's training rows, or `count` of them taken a group at a time. A larger choice contains a smaller."""
        rows = np.flatnonzero(self.fold != fold)
        turn = np.random.default_rng([self.seed, fold]).permutation(self.groups.max() + 1)
        return np.sort(rows[np.argsort(turn[self.groups[rows]], kind="stable")[:count]])

    def split(self, fold: int, count: int | None = None, keep: Iterable[str] = ()) -> Split:
        """A fold under rules that are learned from its training rows alone.

        An input in `keep` that those rows lack, such as a rare element, is there as zeros.
        """
        split = self.split_under(self.rules_from(self.training(fold, count)), fold, count)
        lacking = [name for name in dict.fromkeys(keep) if name not in split.train.names]
        if not lacking:
            return split
        train, test = (np.pad(inputs, ((0, 0), (0, len(lacking)))) for inputs in (split.train.inputs, split.test))
        return split.recast(train, test, *split.train.names, *lacking)

    def split_under(self, rules: TableRules, fold: int, count: int | None = None) -> Split:
        train, test = self.training(fold, count), np.flatnonzero(self.fold == fold)
        return Split(self._examples(rules, train), rules.matrix(self.samples(test)))

    def pooled(self, by_fold: Sequence[np.ndarray]) -> np.ndarray:
        """Each fold's values for its test rows, in the order of the rows."""
        joined = np.concatenate(by_fold)
        values = np.empty_like(joined)
        values[np.argsort(self.fold, kind="stable")] = joined
        return values

    def across_folds(self, predict: Callable[[int], Plan[np.ndarray]]) -> Plan[np.ndarray]:
        """A held-out prediction for every row, from a plan that predicts one fold."""
        return self.pooled((yield from together([predict(fold) for fold in self.folds])))

    @property
    def width(self) -> int:
        """How many plans of `across_folds` to run together: enough for the cores, and few enough to show progress."""
        return min(_MOST_TOGETHER, wave_width(len(self) * len(self.rules.names) * len(self.folds)))

    def rules_from(self, rows: np.ndarray) -> TableRules:
        return TableRules.learn(self.reading, self.target.rows[rows], self.own_elements)

    def _examples(self, rules: TableRules, rows: np.ndarray | slice) -> Examples:
        inputs = rules.matrix(self.samples(rows))
        familiarity = {one.name: one.familiarity for one in rules.inputs}
        return Examples(inputs, rules.names, self.measured[rows], self.target.classes, self.groups[rows], familiarity)


def _check_groups(target: Target, groups: np.ndarray) -> None:
    if (count := len(np.unique(groups))) < FEWEST_GROUPS:
        raise InputError(
            f"The rows with a value for {target.name!r} fall into {count} group{'s' * (count > 1)} (one composition, "
            f"equal inputs, or --group), and a held-out score needs {FEWEST_GROUPS}. --folds 0 fits without a score."
        )
