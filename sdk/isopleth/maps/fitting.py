"""Fitting the maps for one target, as a plan: explore, teach, distil, finish."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from isopleth.errors import InputError
from isopleth.evolution.epochs import Evolved
from isopleth.evolution.island import Island
from isopleth.evolution.starts import Proposer
from isopleth.formulas import Formula
from isopleth.maps.assembly import assemble, fit_given
from isopleth.maps.atlas import ATLAS_ROWS, align, atlas_part, survey_member
from isopleth.maps.budget import Budget
from isopleth.maps.fit import Choice, MapFit, SearchRecord
from isopleth.maps.front import Finishing, shortlist_front
from isopleth.maps.knowledge import Knowledge
from isopleth.maps.map import Map, Pair
from isopleth.maps.searching import classroom, distil, explore
from isopleth.maps.settings import SearchSettings
from isopleth.maps.shortlist import MOST_INPUTS, shortlist
from isopleth.maps.teacher import blend, doubted, forest_part, process_part
from isopleth.maps.training import SEARCH_ROWS, Source
from isopleth.maps.virtual import virtual_rows
from isopleth.plans import Plan, Round, alongside, spanning

# A steeper exponential is a switch in disguise, with constants like 1e60. Only a starting formula can bring one in.
LARGEST_EXPONENT = 12.0


def fit_maps(
    inputs: np.ndarray,
    names: Sequence[str],
    target: np.ndarray,
    *,
    classes: Sequence[str] | None = None,
    groups: np.ndarray | None = None,
    settings: SearchSettings,
    seed: int,
    proposers: Sequence[Proposer] = (),
    preferences: Mapping[str, float] | None = None,
) -> Plan[MapFit]:
    """`target` holds indices into `classes` where those are given. Rows of one group are left out together.

    Where there are too many inputs, `preferences` above 1 help some of them onto the shortlist.
    """
    budget = Budget.starting_now(settings, min(len(target), SEARCH_ROWS))
    source = Source.of(inputs, names, target, classes, groups)
    knowledge = Knowledge.of(settings, source)
    random = np.random.default_rng(seed)
    order = random.permutation(len(target))
    if len(knowledge.fixed) == 2:
        pair = knowledge.fixed[0], knowledge.fixed[1]
        return fit_given([pair], [pair], source, settings.surface == "svm")

    kept = yield from _shortlist(source, order[:SEARCH_ROWS], knowledge, preferences or {}, budget, seed)
    training = source.gather(order, kept)
    searched, charted = training.head(training.searched), training.head(ATLAS_ROWS)
    grammar = knowledge.grammar(searched)
    proposed = [formula for propose in proposers for formula in propose(searched.inputs, searched.targets, kept)]
    starts = knowledge.start_trees(kept, grammar, proposed)
    if all(grammar._replace(largest_exponent=LARGEST_EXPONENT).allows(tree) for tree in starts):
        grammar = grammar._replace(largest_exponent=LARGEST_EXPONENT)
    fixed = [formula.over(kept) for formula in knowledge.fixed]
    virtual = virtual_rows(searched, budget.virtual_rows, random)
    for formula in fixed:
        virtual = virtual[np.isfinite(formula.evaluate(virtual))]

    teachers = [partial(forest_part, searched, virtual, budget.trees, seed), partial(process_part, searched, virtual)]
    exploring = explore(searched, grammar, [formula.nodes for formula in fixed], starts, budget, seed)
    explored, parts = yield from spanning(alongside(exploring, teachers if budget.trees else []), 0, 0.5)
    surveys = [
        partial(survey_member, _champion(island, kept), charted, index, virtual)
        for index, island in enumerate(explored.islands)
    ]
    members = yield Round(surveys, "Drawing the atlas", 0.58)

    lesson = doubted(blend([atlas_part(members), *parts], searched.targets, virtual), members, searched)
    habitat = classroom(searched, grammar, lesson)
    aligning = partial(align, [Map.model_validate(member["map"]) for member in members], charted, lesson)
    distilling = distil(explored.islands, habitat, budget, seed)
    distilled, (atlas,) = yield from spanning(alongside(distilling, [aligning]), 0.58, 0.95)

    finishing = Finishing(training, lesson, settings.surface == "svm", keep_order=bool(fixed))
    front = shortlist_front(distilled.islands, budget.choices)
    polishing = [
        partial(finishing.polished_choice, pair, prior, habitat) for pair, prior, _ in zip(*front, strict=True)
    ]
    choices = yield Round(polishing, "Finishing the maps", 1.0)
    fit = assemble(
        source,
        _ordered([Choice.model_validate(choice) for choice in choices]),
        [Map.model_validate(each) for each in atlas["maps"]],
        _record([explored, distilled], [source.names.index(name) for name in kept], len(source.names)),
    )
    if missing := [name for name in settings.require if source.names.index(name) not in fit.used]:
        raise InputError(
            f"No pair of formulas with the required input {missing[0]!r} was found. Raise max_mentions or the effort."
        )
    return fit


def _shortlist(
    source: Source, rows: np.ndarray, knowledge: Knowledge, preferences: Mapping[str, float], budget: Budget, seed: int
) -> Plan[tuple[str, ...]]:
    optional = knowledge.optional
    if len(optional) > MOST_INPUTS:
        weights = np.array([preferences.get(name, 1.0) for name in optional])
        task = partial(shortlist, source.gather(rows, optional), weights, budget.trees, seed)
        (listed,) = yield Round([task], "Ranking the inputs", 0.0)
        optional = tuple(optional[column] for column in listed["columns"])
    kept = {*knowledge.needed, *optional}
    return tuple(name for name in source.names if name in kept)


def _ordered(choices: list[Choice]) -> list[Choice]:
    """By rising size, up to the pick, which comes in first. Polishing may have made two the same size."""
    by_size = {choice.mentions: choice for choice in reversed(choices) if choice.mentions <= choices[0].mentions}
    return [by_size[size] for size in sorted(by_size)]


def _champion(island: Island, names: Sequence[str]) -> Pair:
    first, second = island.champion().pairs[0]
    return Formula.from_nodes(first, names), Formula.from_nodes(second, names)


def _record(stages: Sequence[Evolved], columns: Sequence[int], width: int) -> SearchRecord:
    scored, scores = np.vstack([stage.trace for stage in stages]).T
    mentions = np.take(columns, np.concatenate([stage.mentions for stage in stages]))
    return SearchRecord(
        history=np.column_stack([scored.cumsum(), scores]),
        input_counts=np.bincount(mentions, minlength=width),
        evaluations=int(scored.sum()),
        epochs=sum(stage.epochs for stage in stages),
    )
