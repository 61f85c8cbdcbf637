"""A brief as two programs for the tape: the merits of a point, and the most that any point in a box can have.

Both come from one description, `_Tracer`. Only what the deciding maps use is ever traced, and so computed.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import reduce

import numpy as np

from isopleth.design import tape
from isopleth.design.boxes import HIGH, LOW
from isopleth.design.brief import Brief, element_of, unseen_elements
from isopleth.design.enclosures import Enclosure, enclosed
from isopleth.design.forecast import ranks_by_height
from isopleth.design.goals import Goal, overall_margin
from isopleth.design.mixture import Mixture
from isopleth.design.relief import CELLS, relief, square_of
from isopleth.design.tape import Program
from isopleth.design.tracing import Number, Trace, otherwise, weighted
from isopleth.evolution.basis import WIDTH
from isopleth.formulas import Formula
from isopleth.formulas.formula import FUNCTIONS
from isopleth.maps import MapFit
from isopleth.maps.polynomials import DEGREE
from isopleth.maps.surface import SmoothSurface, Surface
from isopleth.models import TargetModel
from isopleth.tables.inputs import Input, marks

_FAR = 1e8  # standard deviations, beyond which squashing gives ±1
_ROUNDING = 1e-6  # of a cell


def point_program(brief: Brief) -> Program:
    """Its inputs are a point's coordinates."""
    return _Points(brief).program()


def box_program(brief: Brief) -> Program:
    """Its inputs are a box's low corner, and then its high one."""
    return _Boxes(brief).program()


class _Tracer(ABC):
    def __init__(self, brief: Brief, trace: Trace, coordinates: Sequence[Number]) -> None:
        self.brief, self.trace, self.coordinates = brief, trace, coordinates
        self.axes: dict[str, Sequence[Number]] = {}
        self._outputs: dict[tuple[str, int | None], Number] = {}

    def program(self) -> Program:
        brief, grid = self.brief, self.brief.grid
        with np.errstate(all="ignore"):
            first, total = grid.lattice.first, grid.lattice.total
            percent = [amount * (100 / total) for amount in self.coordinates[first : first + len(grid.elements)]]
            mixture = Mixture(grid.elements, grid.basis, percent, grid.lattice.root[LOW, first:] > 0)
            for name in brief.deciding:
                self.axes[name] = self._locate(brief.parts[name], mixture)
            margin = overall_margin([self.best(goal.margin(self._value(goal))) for goal in brief.limits])
            vetoes = [] if brief.anywhere else [self._support(brief.parts[name], mixture) for name in brief.deciding]
            aims = [self.best(goal.merit(self._value(goal))) for goal in brief.aims]
            return self.trace.assemble([reduce(np.minimum, vetoes, margin), *aims])

    @abstractmethod
    def best(self, number: Number) -> Number: ...

    @abstractmethod
    def otherwise(self, number: Number, fallback: Number) -> Number: ...

    @abstractmethod
    def entry(self, table: np.ndarray, row: Number, column: Number) -> Number:
        """Of a table, at a position that is counted in cells."""

    @abstractmethod
    def output(self, surface: Surface, axes: Sequence[Number], label: int | None) -> Number:
        """The surface's raw height, or a class's probability."""

    def _locate(self, part: TargetModel, mixture: Mixture) -> list[Number]:
        fit = part.fit
        inputs = {column: self._input(part, column, mixture) for column in fit.used}
        axes = [traced(formula, inputs) for formula in fit.formulas]
        if not self.brief.anywhere:
            return axes  # where one is undefined, there is no support
        inside = {column: _clip(value, fit.low[column], fit.high[column]) for column, value in inputs.items()}
        typical = [np.nan_to_num(formula.evaluate(fit.fill[None])[0], posinf=0, neginf=0) for formula in fit.formulas]
        return [
            self.otherwise(axis, self.otherwise(traced(formula, inside), last_resort))
            for axis, formula, last_resort in zip(axes, fit.formulas, typical, strict=True)
        ]

    def _input(self, part: TargetModel, column: int, mixture: Mixture) -> Number:
        one, brief, fill = part.rules.inputs[column], self.brief, part.fit.fill[column]
        if one.descriptor:
            return self.otherwise(mixture.descriptor(one.descriptor, part.rules.element_table), fill)
        header = one.column or ""
        if element := element_of(part.rules.field(header), part, brief.grid):
            return mixture.content(element)
        if header in brief.feeds:
            return self._fed(one, brief.feeds[header])
        choices = brief.fixed[header] if header in brief.fixed else brief.grid.settings[header]
        values = part.rules.matrix(part.rules.samples(None, {header: choices}), [one.name])[:, column]
        values = np.where(np.isnan(values), fill, values)
        if not np.ptp(values):
            return values[0]
        place, steps = self.coordinates[list(brief.grid.settings).index(header)], np.diff(values)
        if np.ptp(steps) <= 1e-12 * abs(steps[0]):
            return place * steps.mean() + values[0]
        return self.entry(values[:, None], place + 0.5, np.float64(0))

    def _fed(self, one: Input, source: str) -> Number:
        if not (classes := self.brief.parts[source].fit.classes):
            return self._predicted(source, None)
        chances = [self._predicted(source, label) for label in range(len(classes))]
        marked = marks(np.array(classes, dtype=object), one.level or "") > 0
        ins, outs = ([chance for chance, mark in zip(chances, marked, strict=True) if mark == side] for side in (1, 0))
        return np.greater_equal(reduce(np.maximum, ins, 0.0), reduce(np.maximum, outs, 0.0)) * 1.0

    def _value(self, goal: Goal) -> Number:
        return (self._raw if ranks_by_height(self.brief, goal) else self._predicted)(goal.target, goal.label)

    def _predicted(self, name: str, label: int | None) -> Number:
        link, raw = self.brief.parts[name].fit.map.surface.link, self._raw(name, label)
        return _clip(raw, link.low, link.high) if label is None else raw

    def _raw(self, name: str, label: int | None) -> Number:
        if (name, label) not in self._outputs:
            self._outputs[name, label] = self.output(self.brief.parts[name].fit.map.surface, self.axes[name], label)
        return self._outputs[name, label]

    def _support(self, part: TargetModel, mixture: Mixture) -> Number:
        """∞ where there is support, and else −∞."""
        fit: MapFit = part.fit
        table = np.pad(np.where(fit.support.cells, np.inf, -np.inf), 1, constant_values=-np.inf)
        row, column = (
            (x - low) / step + 1 for x, low, step in zip(self.axes[part.name], *fit.support[:2], strict=True)
        )
        sampled = self.best(self.entry(table, row, column))
        unseen = sum(map(mixture.content, unseen_elements(part, self.brief.grid)), np.float64(0))
        return np.minimum(sampled, (np.greater_equal(self.best(-unseen), -1e-9) - 0.5) * np.inf)


class _Points(_Tracer):
    def __init__(self, brief: Brief) -> None:
        root = brief.grid.lattice.root
        trace = Trace(root.shape[1])
        coordinates = [np.float64(low) if low == high else x for x, low, high in zip(trace.inputs, *root, strict=True)]
        super().__init__(brief, trace, coordinates)

    def best(self, number: Number) -> Number:
        return number

    def otherwise(self, number: Number, fallback: Number) -> Number:
        return otherwise(number, fallback)

    def entry(self, table: np.ndarray, row: Number, column: Number) -> Number:
        return self.trace.record(tape.CELL, row, column, table=table)

    def output(self, surface: Surface, axes: Sequence[Number], label: int | None) -> Number:
        outputs = _raw_outputs(surface, _standardised(surface, axes))
        if label is None:
            return outputs[0]
        return 1 / sum(np.exp((output - outputs[label]) * surface.link.sharpness) for output in outputs)


class _Boxes(_Tracer):
    def __init__(self, brief: Brief) -> None:
        lattice = brief.grid.lattice
        trace = Trace(lattice.root.size)
        lows, highs = trace.inputs[: lattice.root.shape[1]], trace.inputs[lattice.root.shape[1] :]
        moving = lattice.root[LOW] < lattice.root[HIGH]
        coordinates = [
            Enclosure.along(axis, lows[axis], highs[axis]) if moves else np.float64(lattice.root[LOW, axis])
            for axis, moves in enumerate(moving)
        ]
        if moving[-1]:
            coordinates[-1] = enclosed(lattice.total - sum(coordinates[lattice.first : -1])).within(lows[-1], highs[-1])
        super().__init__(brief, trace, coordinates)

    def best(self, number: Number) -> Number:
        return number.high if isinstance(number, Enclosure) else number

    def otherwise(self, number: Number, fallback: Number) -> Number:
        if isinstance(number, Enclosure):
            return number.otherwise(fallback)
        return number if np.isfinite(number) else fallback

    def entry(self, table: np.ndarray, row: Number, column: Number) -> Number:
        return self._between(table, table, [(each.low, each.high) for each in map(enclosed, (row, column))])

    def output(self, surface: Surface, axes: Sequence[Number], label: int | None) -> Number:
        ends = [(z.low, z.high) for z in map(enclosed, _standardised(surface, axes))]
        places = [[(_squash(end) + 1) * (CELLS / 2) for end in pair] for pair in ends]
        return self._between(*relief(surface, label), places)

    def _between(self, lowest: np.ndarray, highest: np.ndarray, places: Sequence[Sequence[Number]]) -> Enclosure:
        rectangle = [end for low, high in places for end in (low - _ROUNDING, high + _ROUNDING)]
        floor, ceiling = (self.trace.record(tape.PEAK, *rectangle, table=table) for table in (-lowest, highest))
        return Enclosure.between(-floor, ceiling)


def traced(formula: Formula, inputs: dict[int, Number]) -> Number:
    if formula.op in ("one", "input"):
        return formula.weight * (inputs[formula.column] if formula.op == "input" else np.float64(1))
    return formula.weight * FUNCTIONS[formula.op](*(traced(operand, inputs) for operand in formula.operands))


def _clip(number: Number, low: float, high: float) -> Number:
    return np.minimum(np.maximum(number, low), high)


def _standardised(surface: Surface, axes: Sequence[Number]) -> list[Number]:
    frame = surface.frame
    return [(axis - centre) / scale for axis, centre, scale in zip(axes, frame.centre, frame.scale, strict=True)]


def _squash(z: Number) -> Number:
    z = _clip(z, -_FAR, _FAR)
    return z / np.sqrt(z * z + WIDTH**2)


def _raw_outputs(surface: Surface, z: Sequence[Number]) -> list[Number]:
    if isinstance(surface, SmoothSurface):
        first, second = (_chebyshev(_squash(each)) for each in z)
        squares = map(square_of, surface.coefficients.T)
        return [sum(term * weighted(row, second) for term, row in zip(first, each, strict=True)) for each in squares]
    distances = (np.square(z[0] - x) + np.square(z[1] - y) for x, y in surface.vectors)
    bells = [np.exp(distance * -surface.gamma) for distance in distances]
    return [weighted(own, bells) + level for own, level in zip(surface.coefficients.T, surface.intercepts, strict=True)]


def _chebyshev(x: Number) -> list[Number]:
    """T(2k) = 2 T(k)² − 1 and T(2k + 1) = 2 T(k) T(k + 1) − x."""
    terms = [np.float64(1), x]
    for degree in range(2, DEGREE + 1):
        terms.append(terms[degree // 2] * terms[(degree + 1) // 2] * 2 - terms[degree % 2])
    return terms
