"""Keep a model's formulas, refit its surfaces on another family, and compare that with learning from scratch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from isopleth.alloys import Compositions, ElementProperty, ElementTable, builtin_table
from isopleth.errors import InputError
from isopleth.maps import MapFit
from isopleth.maps.assembly import refit_surfaces
from isopleth.models import TargetModel
from isopleth.models.rows import TrainingRows
from isopleth.plans import Plan, Record, Round
from isopleth.tables import Reading, Samples, TableRules
from isopleth.tables.groups import composition_codes, equal_rows
from isopleth.tables.targets import MIN_ROWS
from isopleth.validation.curves import Curve, along, from_scratch, full_size
from isopleth.validation.examples import Examples, Split
from isopleth.validation.held_out import FoldFit, judge_folds
from isopleth.validation.problem import Problem
from isopleth.validation.procedure import Procedure
from isopleth.validation.results import Result, assess, assess_survivors
from isopleth.validation.stages import Shares, stage

SIZES = (10, 20, 40, 80, 160, 640)


@dataclass(frozen=True)
class Transfer:
    model: TargetModel
    curve: Curve
    unchanged: Result | None  # the source model with no refit, where it answers the same question
    known: int  # rows that were left out, because the source model was fitted to them
    undefined: int  # rows on which a formula has no value


def transfer_target(
    source: TargetModel, problem: Problem, procedure: Procedure, *, lower_is_better: bool
) -> Plan[Transfer]:
    rules = adapted_rules(source.rules, problem.reading, problem.own_elements)
    samples = rules.read(problem.reading.sheets[0], source.needed_inputs)
    known = known_rows(source, samples.take(problem.target.rows))
    problem = _without(problem, known)
    samples = samples.take(problem.target.rows)
    inputs = rules.matrix(samples, source.needed_inputs)
    rows = Examples(inputs, rules.names, problem.measured, problem.target.classes, problem.groups)
    shares, name = Shares(2, 0.2, 30, 0.2), problem.target.name

    fit, folds = yield from shares.next(_refit_everywhere(source.fit, problem, rows))
    judged = yield from shares.next(judge_folds(problem, fit, folds))
    comparing = _compare(source.fit, problem, rows, procedure)
    curve = yield from shares.next(stage(comparing, "Comparing with learning from scratch"))
    unchanged = yield from shares.next(_unchanged(source, problem, rows))
    model = TargetModel(
        name=name,
        unit=problem.target.unit,
        lower_is_better=lower_is_better or (source.lower_is_better and name == source.name),
        rules=rules,
        fit=fit,
        rows=TrainingRows.of(samples, problem.labels),
        selected=source.selected,
        front_held_out=judged.front,
        transferred=True,
    )
    return Transfer(model, curve, unchanged, int(known.sum()), int(fit.undefined(inputs).sum()))


def adapted_rules(rules: TableRules, reading: Reading, own: Sequence[ElementProperty]) -> TableRules:
    """The source's inputs, from sheets laid out like the new one, and with the new element table."""
    new, alloys = reading.layout, reading.samples.compositions
    if alloys is None or not rules.layout.alloy:
        return rules
    layout = new.model_copy(
        update={"fields": rules.layout.fields, "others": (*new.others, *(f.header for f in new.fields))}
    )
    changes = {"layout": layout, "elements": alloys.present, "element_table": _replaced(rules.element_table, own)}
    return rules.model_copy(update=changes)


def _replaced(table: ElementTable, own: Sequence[ElementProperty]) -> ElementTable:
    """A user's property goes whole: a solubility in copper must not fill a gap among those in aluminium."""
    gone = {each.name for each in own} - builtin_table().properties.keys()
    kept = {name: each for name, each in table.properties.items() if name not in gone}
    return table.model_copy(update={"properties": kept}).extended(own)


def known_rows(source: TargetModel, samples: Samples) -> np.ndarray:
    """Which of the samples helped to choose the formulas: the same composition, or without one the same inputs."""
    old = source.rows.samples
    if old.compositions is not None and samples.compositions is not None:
        codes = composition_codes(Compositions.joined([old.compositions, samples.compositions]))
    else:
        inputs = np.vstack([source.rules.matrix(each, source.needed_inputs) for each in (old, samples)])
        codes = equal_rows(inputs.T, len(inputs))
    return np.isin(codes[len(old) :], codes[: len(old)])


def _without(problem: Problem, known: np.ndarray) -> Problem:
    """Rows that helped to choose the formulas can never be held out from them."""
    left, target = ~known, problem.target
    if left.sum() < MIN_ROWS or not np.ptp(problem.measured[left]):
        raise InputError(
            f"The model was fitted to {known.sum():,} of these {len(known):,} alloys, and too few others are left "
            f"to score {target.name!r} on. To use its formulas anyway, give them to `fit` as --fixed-formula."
        )
    values = target.values.copy()
    values[target.rows[known]] = np.nan
    reading = replace(problem.reading, targets={target.name: replace(target, values=values)})
    return Problem.of(reading, target.name, problem.own_elements, len(problem.folds), problem.seed)


def _refit_everywhere(source: MapFit, problem: Problem, rows: Examples) -> Plan[tuple[MapFit, list[FoldFit]]]:
    splits = [_split(problem, rows, fold) for fold in problem.folds]
    tasks = [partial(_stored_refit, source, each) for each in (rows, *(split.train for split in splits))]
    records = yield Round(tasks, "Refitting the surfaces", 1)
    whole, *fits = (MapFit.model_validate_json(record["fit"]) for record in records)
    return whole, [FoldFit.of(fits[fold], splits[fold], problem.fold == fold) for fold in problem.folds]


def _compare(source: MapFit, problem: Problem, rows: Examples, procedure: Procedure) -> Plan[Curve]:
    def transferred(fold: int, size: int | None) -> Plan[np.ndarray]:
        [record] = yield Round([partial(_predict, source, _split(problem, rows, fold, size))], "Refitting", 1)
        return record["predicted"]

    full, shares = full_size(problem), Shares(30, 1)
    sizes = [*(size for size in SIZES if size < 0.8 * full), None]
    scratch, trees = from_scratch(problem, procedure.sharing_time(len(sizes)))
    methods = {"transferred": transferred, "scratch": scratch, "extra_trees": trees}
    predicted = yield from shares.next(along(problem, methods, sizes))
    return Curve((yield from shares.next(assess_survivors(problem.judge, predicted))), full)


def _unchanged(source: TargetModel, problem: Problem, rows: Examples) -> Plan[Result | None]:
    if (source.name, source.fit.classes) != (problem.target.name, problem.target.classes):
        return None
    return (yield from assess(problem.judge, {"unchanged": source.fit.predict(rows.inputs)}))["unchanged"]


def _split(problem: Problem, rows: Examples, fold: int, size: int | None = None) -> Split:
    return Split(rows.take(problem.training(fold, size)), rows.inputs[problem.fold == fold])


def _refit(source: MapFit, rows: Examples) -> MapFit:
    return refit_surfaces(source, rows.inputs, rows.names, rows.target, classes=rows.classes, groups=rows.groups)


def _stored_refit(source: MapFit, rows: Examples) -> Record:
    return {"fit": _refit(source, rows).model_dump_json().encode()}


def _predict(source: MapFit, split: Split) -> Record:
    return {"predicted": _refit(source, split.train).predict(split.test)}
