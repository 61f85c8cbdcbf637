"""A space's points: how many there are, which alloys they stand for, and which of them is near a wish."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, lcm

import numpy as np

from isopleth.alloys import Basis, Compositions
from isopleth.design import boxes as kernels
from isopleth.design.boxes import HIGH, LOW, Lattice
from isopleth.design.constraints import Row, constraint_rows
from isopleth.design.space import Range, Space
from isopleth.errors import InputError

FINEST = 10**6  # units in a whole alloy
BATCH = 2048  # boxes
_LISTED_VOLUME = 64


@dataclass(frozen=True, eq=False)
class Grid:
    elements: tuple[str, ...]
    basis: Basis
    settings: Mapping[str, np.ndarray]  # those that vary, by header: the values to choose from
    lattice: Lattice

    @classmethod
    def of(
        cls,
        space: Space,
        ranges: Mapping[str, Range],
        balance: str | None,
        basis: Basis,
        settings: Mapping[str, np.ndarray],
    ) -> Grid:
        """`ranges` holds the balance too."""
        _check_total(ranges, balance)
        finest = max([*ranges][::-1], key=lambda name: (-ranges[name].step, ranges[name].levels), default=None)
        elements = tuple(sorted(ranges, key=lambda name: name == (balance or finest)))
        total, axes = (
            _whole_units([ranges[name] for name in elements], bool(balance)) if ranges else (0, [(0, 0, 1, 1)])
        )
        low, high, least, stride = np.array(
            [(0, len(values) - 1, 1, 1) for values in settings.values()] + axes
        ).T.copy()
        rows, counts = constraint_rows(space, elements, basis), _element_counts(space, len(elements))

        def under(kept: Sequence[Row], counts: tuple[int, int] = counts) -> Grid:
            linear = _linear_part(kept, len(settings), len(axes), total)
            lattice = Lattice(np.array([low, high]), least, stride, len(settings), total, *counts, *linear)
            return cls(elements, basis, settings, lattice)

        if not under([], (0, len(elements))).size:
            raise InputError("No contents on these steps sum to 100. Change a step, or name the rest with --balance.")
        if not under([]).size:
            raise InputError(
                f"No alloy within these ranges has from {counts[0]} to {counts[1]} elements. "
                "An element may be absent if its range starts at 0, or is written as in Ni=0,5:35."
            )
        for source in dict.fromkeys(row.source for row in rows):
            if not len(under([row for row in rows if row.source == source]).root):
                raise InputError(f"No alloy within these ranges meets the constraint: {source}.")
        return under(rows)

    @cached_property
    def root(self) -> np.ndarray:
        """The tightened box around the grid, in an array that is empty where the grid plainly is."""
        box = self.lattice.root.copy()
        return box[None][: int(kernels.tighten(self.lattice, box))]

    @cached_property
    def size(self) -> float:
        """The number of points, but for the linear constraints."""
        return float(self.sizes(self.root).sum())

    @cached_property
    def spans(self) -> np.ndarray:
        return np.maximum(self.lattice.root[HIGH] - self.lattice.root[LOW], 1)

    def sizes(self, boxes: np.ndarray) -> np.ndarray:
        return self._each(kernels.sizes, boxes, float)

    def volumes(self, boxes: np.ndarray) -> np.ndarray:
        return self._each(kernels.volumes, boxes, float)

    def halve(self, boxes: np.ndarray, weights: np.ndarray) -> np.ndarray:
        halves = np.empty((2 * len(boxes), *boxes.shape[1:]), np.int64)
        return halves[: kernels.halve(self.lattice, boxes, weights, halves)]

    def points_in(self, boxes: np.ndarray) -> tuple[np.ndarray, int]:
        """A column for each point, followed by unused ones; and the number of points."""
        columns = np.empty((boxes.shape[2], int(self.volumes(boxes).sum()) + 1), np.int32)
        return columns, kernels.list_points(self.lattice, boxes, columns)

    def all_points(self) -> np.ndarray:
        """For a small grid."""
        stack, found = [self.root], [self.root[:0, LOW]]
        for boxes in batches(stack):
            small = self.volumes(boxes) <= _LISTED_VOLUME
            columns, count = self.points_in(boxes[small])
            found.append(columns[:, :count].T)
            stack.append(self.halve(boxes[~small], 1 / self.spans))
        return np.concatenate(found)

    def count(self, boxes: np.ndarray) -> int:
        """The points that meet every constraint. Only boxes that a constraint cuts through are looked into."""
        weights, count, stack = abs(self.lattice.rows - self.lattice.rows[:, -1:]).sum(axis=0) + 1e-9, 0, [boxes]
        for batch in batches(stack):
            whole = self._each(kernels.within_limits, batch, bool)
            small = ~whole & (self.volumes(batch) <= _LISTED_VOLUME)
            count += int(self.sizes(batch[whole]).sum()) + self.points_in(batch[small])[1]
            stack.append(self.halve(batch[~whole & ~small], weights))
        return count

    def near(self, wishes: np.ndarray) -> np.ndarray:
        """The distinct points that lie near rows of any numbers. A wish that leads to none is dropped."""
        points = self.each_near(wishes)
        return distinct(points[points[:, 0] >= 0])

    def each_near(self, wishes: np.ndarray) -> np.ndarray:
        """A point for each wish, or a row of -1."""
        lattice, wishes = self.lattice, wishes.clip(*self.lattice.root).astype(float)
        amounts, (low, high) = wishes[:, lattice.first :], lattice.root[:, lattice.first :]
        claims = np.where(low > 0, np.inf, amounts / self.spans[lattice.first :])
        amounts[np.argsort(np.argsort(-claims, axis=1, kind="stable"), axis=1) >= lattice.most] = 0
        # What is missing or in excess is shared out, or the element that is decided last would take all of it.
        lack = lattice.total - amounts.sum(axis=1, keepdims=True)
        room = np.where(lack > 0, high - amounts, amounts - low) * (amounts > 0)
        amounts += lack * room / np.maximum(room.sum(axis=1, keepdims=True), abs(lack) + 1e-9)
        points = np.empty(wishes.shape, np.int64)
        stack = np.empty((24 * wishes.shape[1], *lattice.root.shape), np.int64)
        kernels.approach(lattice, np.ascontiguousarray(wishes), 1 / self.spans, stack, points)
        return points

    def scattered(self, count: int, random: np.random.Generator) -> np.ndarray:
        """Up to `count` points from all over the grid, with its faces and corners well represented."""
        shares = (random.random((count, len(self.spans))) * 1.4 - 0.3).clip(0, 1)
        return self.near(self.balanced(self.lattice.root[LOW] + shares * self.spans))

    def balanced(self, wishes: np.ndarray) -> np.ndarray:
        """With the last element as the rest, where it can be."""
        rest = self.lattice.total - wishes[:, self.lattice.first : -1].sum(axis=1)
        fits = (rest > self.lattice.root[LOW, -1]) & (rest <= self.lattice.root[HIGH, -1])
        return np.column_stack([wishes[:, :-1], np.where(fits, rest, wishes[:, -1])])

    def percent(self, points: np.ndarray) -> np.ndarray:
        """In the grid's own basis, a column for each element."""
        return points[:, self.lattice.first :][:, : len(self.elements)] * 100.0 / max(self.lattice.total, 1)

    def compositions(self, points: np.ndarray) -> Compositions | None:
        return Compositions.of(self.elements, self.percent(points), self.basis) if self.elements else None

    def chosen(self, points: np.ndarray) -> dict[str, np.ndarray]:
        return {header: values[points[:, axis]] for axis, (header, values) in enumerate(self.settings.items())}

    def _each(self, kernel: Callable[..., None], boxes: np.ndarray, kind: type) -> np.ndarray:
        result: np.ndarray = np.empty(len(boxes), kind)
        kernel(self.lattice, boxes, result)
        return result


def batches(stack: list[np.ndarray], size: int = BATCH) -> Iterator[np.ndarray]:
    """Take boxes off the top of a stack, to which the caller adds their halves: depth first, so memory stays flat."""
    while stack:
        boxes = stack.pop()
        while stack and len(boxes) < size:
            boxes = np.concatenate([stack.pop(), boxes])
        if len(boxes) > size:
            stack.append(boxes[:-size])
        if len(boxes):
            yield boxes[-size:]


def distinct(points: np.ndarray) -> np.ndarray:
    return points[first_places(points)]


def first_places(points: np.ndarray) -> np.ndarray:
    """Where each row first appears, in order."""
    order = np.lexsort(points.T)
    repeats = (points[order[1:]] == points[order[:-1]]).all(axis=1)
    return np.sort(np.delete(order, 1 + np.flatnonzero(repeats)))


def _check_total(ranges: Mapping[str, Range], balance: str | None) -> None:
    for name, (low, high, _, _) in ranges.items():
        if low < 0 or high > 100:
            raise InputError(f"The range of {name} must lie within 0 to 100 %.")
    least = sum(each.low for each in ranges.values() if not each.optional)
    most = sum(each.high for each in ranges.values())
    if least > 100:
        raise InputError(f"The ranges cannot sum to 100: their lower ends alone add up to {float(least):g} %.")
    if ranges and most < 100:
        hint = "" if balance else " Widen them, or name the rest with --balance."
        raise InputError(f"The ranges cannot sum to 100: their upper ends add up to only {float(most):g} %.{hint}")


def _whole_units(ranges: Sequence[Range], balanced: bool) -> tuple[int, list[tuple[int, int, int, int]]]:
    """The units in an alloy; and for each element its lowest and highest amount, its least but zero, and its stride."""
    stepped = ranges[:-1] if balanced else ranges
    moving = [each.step for each in stepped if each.levels > 1]
    total = lcm(*((number / 100).denominator for number in (*moving, *(each.low for each in stepped))))
    if total > FINEST:
        raise InputError(f"Ranges and steps can be as fine as {100 / FINEST:.4f} %, and no finer.")
    scale, axes = Fraction(total, 100), []
    for each in stepped:
        low, stride = int(each.low * scale), int(each.step * scale) if each.levels > 1 else 1
        axes.append((0 if each.optional else low, low + (each.levels - 1) * stride, low or stride, stride))
    if balanced:
        low, high = ceil(ranges[-1].low * scale), floor(ranges[-1].high * scale)
        axes.append((0 if ranges[-1].optional else low, high if high >= low else 0, low or 1, 1))
    return total, axes


def _element_counts(space: Space, available: int) -> tuple[int, int]:
    fewest, most = space.min_elements or min(1, available), min(space.max_elements or available, available)
    if fewest > most:
        raise InputError(f"An alloy cannot have at least {fewest} elements and at most {most}.")
    return fewest, most


def _linear_part(rows: Sequence[Row], first: int, count: int, total: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A point on a limit meets it, whatever the rounding, unless the limit is strict."""
    matrix = np.array([row.coefficients / (abs(row.coefficients).max() or 1) for row in rows]).reshape(-1, count)
    limits = np.array([-1e-13 if row.strict else 1e-13 for row in rows]) * total
    return np.pad(matrix, ((0, 0), (first, 0))), limits, first + np.argsort(matrix, axis=1)
