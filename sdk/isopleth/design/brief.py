"""A request made precise: the models, the goals and the grid, each checked against the others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from isopleth.alloys import SYMBOLS, Basis
from isopleth.alloys.elements import find_symbol, symbol
from isopleth.design import settings
from isopleth.design.constraints import prices
from isopleth.design.goals import Goal, read_goal
from isopleth.design.grid import Grid
from isopleth.design.space import Range, Space
from isopleth.errors import InputError, unknown_name
from isopleth.models import Model, TargetModel
from isopleth.tables.headers import folded
from isopleth.tables.layout import Field

type Parts = Mapping[str, TargetModel]


@dataclass(frozen=True, eq=False)
class Brief:
    parts: Parts  # every target that can be predicted, each after those whose predictions it needs
    deciding: tuple[str, ...]  # the goals' targets and those that they need, in the same order
    feeds: Mapping[str, str]  # for a measured property's header, the target that predicts it
    goals: tuple[Goal, ...]
    grid: Grid
    fixed: Mapping[str, np.ndarray]  # by header, a setting's one value
    assumed: tuple[str, ...]  # the headers among those that nobody set
    prices: np.ndarray | None
    anywhere: bool
    notes: tuple[str, ...]

    @classmethod
    def of(cls, models: Sequence[Model], space: Space, goals: Sequence[str], anywhere: bool = False) -> Self:
        known = _targets(models)
        wanted = tuple(read_goal(text, known) for text in dict.fromkeys(goals))
        ranges, chosen = _elements_and_settings(space, known)
        needs = _Needs(known, chosen)
        deciding = tuple(dict.fromkeys(name for goal in wanted for name in needs.order(goal.target)))
        parts = {name: known[name] for name in (*deciding, *needs.others(bool(ranges)))}
        for name in deciding:
            if known[name].rules.layout.alloy and not ranges:
                raise InputError(f"{name!r} depends on the composition. Give the elements, as in --vary Ni=5:35.")
            for header, values in () if anywhere else chosen.items():
                settings.check_seen(header, values, known[name])
        if not ranges and all(len(values) == 1 for values in chosen.values()):
            raise InputError("Nothing varies. Give a range, as in --vary NAME=LO:HI.")

        balance = symbol(space.balance) if space.balance else None
        varied = {header: values for header, values in chosen.items() if len(values) > 1}
        grid = Grid.of(space, ranges, balance, space.basis or _basis([known[name] for name in deciding]), varied)
        assumed = _assumed(parts, {*chosen, *needs.feeds}, grid)
        return cls(
            parts=parts,
            deciding=deciding,
            feeds=needs.feeds,
            goals=wanted,
            grid=grid,
            fixed={header: values for header, values in chosen.items() if header not in varied} | assumed,
            assumed=tuple(assumed),
            prices=prices(space, grid.elements) if space.price else None,
            anywhere=anywhere,
            notes=tuple(_notes([known[name] for name in deciding], grid, ranges, balance, assumed, anywhere)),
        )

    @property
    def aims(self) -> tuple[Goal, ...]:
        return tuple(goal for goal in self.goals if goal.direction)

    @property
    def limits(self) -> tuple[Goal, ...]:
        return tuple(goal for goal in self.goals if not goal.direction)


def element_of(field: Field, part: TargetModel, grid: Grid) -> str | None:
    """A model of a sheet that names no whole alloy still has a column for each element that it knows."""
    if grid.elements and not part.rules.layout.alloy and (field.kind == "content" or field.name in grid.elements):
        return find_symbol(field.name)
    return None


def unseen_elements(part: TargetModel, grid: Grid) -> list[str]:
    if part.rules.layout.alloy:
        return [element for element in grid.elements if element not in part.rules.elements]
    columns = {element_of(field, part, grid) for field in part.rules.layout.fields} - {None}
    return [element for element in grid.elements[:-1] if columns and element not in columns]


def needed_fields(part: TargetModel) -> list[Field]:
    needed = part.needed_inputs
    headers = {one.column for one in part.rules.inputs if one.name in needed}
    return [field for field in part.rules.layout.fields if field.header in headers]


class _Needs:
    """Which targets must be predicted before which."""

    def __init__(self, parts: Parts, chosen: Mapping[str, np.ndarray]) -> None:
        self._parts, self._chosen = parts, chosen
        self.feeds: dict[str, str] = {}

    def order(self, name: str, waiting: tuple[str, ...] = ()) -> list[str]:
        if name in waiting:
            raise InputError(f"{name!r} and {waiting[-1]!r} are predicted from each other, so neither can come first.")
        before = []
        for field in needed_fields(self._parts[name]):
            if field.measured and field.header not in self._chosen:
                self.feeds[field.header] = self._source(field, name)
                before += self.order(self.feeds[field.header], (*waiting, name))
        return [*before, name]

    def others(self, has_elements: bool) -> Iterator[str]:
        """A target that has no goal is predicted too, if it can be."""
        for name in self._parts:
            try:
                order = self.order(name)
            except InputError:
                continue
            if has_elements or not any(self._parts[each].rules.layout.alloy for each in order):
                yield from order

    def _source(self, field: Field, name: str) -> str:
        spellings = {folded(field.header), folded(field.name)}
        for other in self._parts.values():
            alike = folded(other.name) in spellings and bool(other.fit.classes) == (field.kind == "category")
            if alike and other.name != name and (other.unit == field.unit or not (other.unit and field.unit)):
                return other.name
        raise InputError(
            f"The model of {name!r} needs {field.header!r}, which is measured, and so unknown before an alloy is made. "
            f"Add a model that predicts {field.header!r}, or fit again with --ignore {field.header!r}."
        )


def _targets(models: Sequence[Model]) -> dict[str, TargetModel]:
    parts: dict[str, TargetModel] = {}
    for name, part in (item for model in models for item in model.targets.items()):
        if parts.setdefault(name, part) is not part:
            raise InputError(f"Two of the models predict {name!r}. Give only one of them.")
    return parts


def _elements_and_settings(space: Space, parts: Parts) -> tuple[dict[str, Range], dict[str, np.ndarray]]:
    mixing = bool(space.balance) or any(part.rules.layout.alloy for part in parts.values())
    alloys = [part for part in parts.values() if part.rules.layout.alloy]
    headers = [field.header for part in parts.values() for field in part.rules.layout.fields]
    ranges: dict[str, Range] = {}
    chosen: dict[str, np.ndarray] = {}
    for name, texts in [*((name, (text,)) for name, text in space.vary.items()), *space.set.items()]:
        if mixing and (element := find_symbol(name)) and not settings.find_field(name, alloys):
            key, fresh = element, element not in ranges
            ranges[element] = Range.read(element, ",".join(texts), space.step, coarsest=1)
        elif field := settings.find_field(name, parts.values()):
            key, fresh = field.header, field.header not in chosen
            chosen[key] = settings.choices(field, texts, None if mixing else space.step)
        elif mixing and name in space.vary:
            raise unknown_name("element", name, [*SYMBOLS, *headers])
        else:
            raise unknown_name("setting", name, headers)
        if not fresh:
            raise InputError(f"{key} is given twice.")
    if space.balance:
        ranges.setdefault(symbol(space.balance), Range.read("the balance", "0:100", 1))
    if not ranges and (space.constraint or space.max_density or space.max_cost or space.max_elements):
        raise InputError("Constraints are on compositions, but no element varies. Name the rest with --balance.")
    return ranges, chosen


def _basis(parts: Sequence[TargetModel]) -> Basis:
    layouts = [part.rules.layout for part in parts]
    stated = {field.unit[:2] for layout in layouts for field in layout.fields if field.kind == "content"}
    bases = {layout.basis for layout in layouts if layout.alloy} | (stated & {"at", "wt"})
    if len(bases) > 1:
        raise InputError(
            "One model's sheet is in at.% and another's in wt.%. Say which the ranges are in, with --basis."
        )
    return "wt" if "wt" in bases else "at"


def _assumed(parts: Parts, given: set[str], grid: Grid) -> dict[str, np.ndarray]:
    assumed: dict[str, np.ndarray] = {}
    for part in parts.values():
        for field in needed_fields(part):
            if field.header not in given and field.header not in assumed and not element_of(field, part, grid):
                assumed[field.header] = settings.typical(field, part)
    return assumed


def _notes(
    parts: Sequence[TargetModel],
    grid: Grid,
    ranges: Mapping[str, Range],
    balance: str | None,
    assumed: Mapping[str, np.ndarray],
    anywhere: bool,
) -> Iterator[str]:
    for name, each in ranges.items():
        if name != balance and each.levels == 1 and each.high > each.low:
            yield f"{name} stays at {float(each.low):g}: the step is wider than its range. LO:HI:STEP sets its own."
    for header, (value,) in assumed.items():
        shown = (
            "typical values are"
            if value == ""
            else f"its usual value, {value if isinstance(value, str) else f'{value:g}'}, is"
        )
        yield f"{header!r} was not set, so {shown} assumed."
    for part in parts:
        if unseen := unseen_elements(part, grid):
            outcome = "Alloys that hold any are flagged" if anywhere else "Alloys that hold any need --anywhere"
            yield f"The model of {part.name!r} has never seen {', '.join(unseen)}. {outcome}."
        if part.held_out and not part.held_out.skill:
            yield f"On held-out rows, the map of {part.name!r} did no better than chance. Its proposals are guesses."
