"""Fitting one equation to a table, as a plan: search, then polish the front."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from isopleth.equations.archive import Archive
from isopleth.equations.polish import polish
from isopleth.equations.searching import search
from isopleth.errors import InputError
from isopleth.evolution.population import Population
from isopleth.evolution.starts import Proposer
from isopleth.formulas import Formula
from isopleth.maps.knowledge import Knowledge
from isopleth.maps.map import Ranges
from isopleth.maps.settings import SearchSettings
from isopleth.maps.shortlist import MOST_INPUTS, shortlist
from isopleth.maps.training import Source
from isopleth.plans import Plan

FITTED_ROWS = 2000
MOST_CHOICES = 10
SEARCH_SHARE = 0.92  # of the time limit
RANKING_ROWS, RANKING_TREES = 500, 20


class Choice(NamedTuple):
    formula: Formula
    loss: float  # nats per row, against a constant's
    cost: float  # nats of misfit and description
    may_have_pole: bool  # interval arithmetic cannot rule one out in the inputs' ranges

    @property
    def size(self) -> int:
        return len(self.formula.nodes)


class EquationFit(NamedTuple):
    front: list[Choice]  # by rising size, up to the pick
    ranges: Ranges
    evaluations: int


def fit_equation(
    inputs: np.ndarray,
    names: Sequence[str],
    target: np.ndarray,
    *,
    settings: SearchSettings,
    seed: int,
    proposers: Sequence[Proposer] = (),
) -> Plan[EquationFit]:
    """The target must vary."""
    start, limit = time.monotonic(), settings.time_limit or np.inf
    source = Source.of(inputs, names, target, None, None)
    knowledge = Knowledge.of(settings, source)
    rows = np.random.default_rng(seed).permutation(len(target))[:FITTED_ROWS]
    kept = _shortlist(source, rows, knowledge, seed)
    training = source.gather(rows, kept)
    grammar = knowledge.grammar(training)
    archive = Archive(grammar, training.inputs, training.targets[:, 0])
    proposed = [formula for propose in proposers for formula in propose(training.inputs, training.targets, kept)]
    starts = knowledge.start_trees(kept, archive.rules.grammar, proposed)
    deadline = start + SEARCH_SHARE * limit if settings.time_limit else None
    evaluations = yield from search(archive, grammar, starts, settings.effort, deadline, seed)

    choices = [] if settings.require else [Choice(_constant(source.target), 0.0, archive.rules.baseline, False)]
    for (tree,), prior, _ in zip(*_spread(archive.front()), strict=True):
        tree = polish(tree, prior, kept, archive)
        formula = Formula.from_nodes(tree, kept).over(names)
        if set(settings.require) <= set(formula.inputs) and np.isfinite(formula.evaluate(inputs)).all():
            choices.append(Choice(formula, *archive.refit(tree, prior), may_have_pole=not grammar.allows(tree)))
            if time.monotonic() > start + limit:
                break
    if not choices:
        raise InputError("No equation with all the required inputs was found. Raise max_mentions or the effort.")
    return EquationFit(_undominated(choices), source.ranges, evaluations)


def _spread(front: Population) -> Population:
    """Some of each size. The best comes first, in case time runs out."""
    count = len(front.costs)
    return front.take(np.linspace(count - 1, 0, min(count, MOST_CHOICES)).round().astype(int))


def _shortlist(source: Source, rows: np.ndarray, knowledge: Knowledge, seed: int) -> list[str]:
    optional = knowledge.optional
    if len(optional) > MOST_INPUTS:
        training = source.gather(rows[:RANKING_ROWS], optional)
        ranked = replace(training, targets=rankdata(training.targets, axis=0))
        listed = shortlist(ranked, np.ones(len(optional)), RANKING_TREES, seed)
        optional = tuple(optional[column] for column in listed["columns"])
    return [name for name in source.names if name in {*knowledge.needed, *optional}]


def _constant(target: np.ndarray) -> Formula:
    """The median, to a hundredth of the spread."""
    median = float(np.median(target))
    return Formula.constant(round(median, 2 - int(np.floor(np.log10(abs(target - median).mean())))))


def _undominated(choices: list[Choice]) -> list[Choice]:
    front: list[Choice] = []
    for choice in sorted(choices, key=lambda choice: (choice.size, choice.formula.mentions > 0, choice.cost)):
        if not front or (choice.cost < front[-1].cost and choice.loss < front[-1].loss):
            front.append(choice)
    return front
