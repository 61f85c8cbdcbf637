"""What processing text adds, under each representation and for several learners."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from isopleth.plans import Plan, spanning
from isopleth.tables import Input
from isopleth.tables.options import Representation
from isopleth.validation.examples import Split
from isopleth.validation.methods import LEARNERS
from isopleth.validation.problem import Problem
from isopleth.validation.results import Outcomes, assess_survivors
from isopleth.validation.stages import Failure, by_name, in_waves
from isopleth.validation.tuning import Tuning, predict_with

WAYS = ("none", "labels", *get_args(Representation.__value__))
TEXT_LEARNERS = ("tree", "elastic_net", "network", "forest", "xgboost")
TextResults = Outcomes[tuple[str, str]]  # by way and learner


def compare_texts(problem: Problem, forbidden: Sequence[str]) -> Plan[TextResults]:
    """The learners keep their default settings, so that only the representation varies."""
    ways = yield from spanning(in_waves([_learn(problem, way, forbidden) for way in WAYS], 1), 0, 0.95)
    predicted = {(way, name): own[name] for way, own in zip(WAYS, ways, strict=True) for name in TEXT_LEARNERS}
    return (yield from spanning(assess_survivors(problem.judge, predicted), 0.95, 1))


def _learn(problem: Problem, way: str, forbidden: Sequence[str]) -> Plan[dict[str, np.ndarray | Failure]]:
    try:
        splits = [_split(problem, way, fold).without(forbidden) for fold in problem.folds]
    except Exception as error:
        return dict.fromkeys(TEXT_LEARNERS, Failure.of(error))

    def across(name: str) -> Plan[np.ndarray]:
        return problem.across_folds(lambda fold: predict_with(LEARNERS[name], splits[fold], Tuning(problem.seed, 0)))

    return (yield from by_name({name: across(name) for name in TEXT_LEARNERS}, len(TEXT_LEARNERS)))


def _split(problem: Problem, way: str, fold: int) -> Split:
    """One-hot labels are the kinds of step that the text tells of, without their quantities."""
    options = problem.reading.options.model_copy(update={"text_as": "quantities" if way in WAYS[:2] else way})
    variant = replace(problem, reading=replace(problem.reading, options=options))
    rules = variant.rules_from(variant.training(fold))
    return variant.split_under(rules, fold).without([each.name for each in rules.inputs if _is_dropped(each, way)])


def _is_dropped(candidate: Input, way: str) -> bool:
    return candidate.kind == "text" and (way == "none" or (way == "labels" and bool(candidate.unit)))
