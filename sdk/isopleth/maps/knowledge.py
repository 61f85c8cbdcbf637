"""What the user knows, checked against the table and turned into a grammar and starting pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from isopleth.errors import InputError, unknown_name
from isopleth.evolution.grammar import Grammar
from isopleth.evolution.starts import as_start
from isopleth.formulas import Formula, parse_formula
from isopleth.formulas.nodes import ADD, MAX_NODES, OPERATORS
from isopleth.formulas.units import dimensions_of
from isopleth.maps.map import Ranges
from isopleth.maps.settings import SearchSettings
from isopleth.maps.training import Source, Training

# Poles are kept this far, as a share of an input's range, beyond its ends.
MARGIN = 0.1


@dataclass(frozen=True)
class Knowledge:
    settings: SearchSettings
    fixed: tuple[Formula, ...]
    starts: tuple[Formula, ...]
    needed: tuple[str, ...]  # inputs that the search must have
    optional: tuple[str, ...]

    @classmethod
    def of(cls, settings: SearchSettings, source: Source) -> Knowledge:
        for name in (*settings.require, *settings.forbid, *settings.units):
            if name not in source.names:
                raise unknown_name("input", name, source.names)
        fixed = tuple(_typed(text, source, settings) for text in settings.fixed_formulas)
        starts = tuple(_typed(text, source, settings) for text in settings.start_formulas)
        _check_room(fixed, settings)
        needed = dict.fromkeys([*settings.require, *(name for formula in fixed + starts for name in formula.inputs)])
        taken = {*needed, *settings.forbid}
        varying = (name for name, low, high in zip(source.names, *source.ranges[:2], strict=True) if low < high)
        optional = tuple(name for name in varying if name not in taken)
        if not needed and not optional:
            raise InputError("No input is left to build formulas from: each is constant, empty or forbidden.")
        return cls(settings, fixed, starts, tuple(needed), optional)

    def grammar(self, training: Training) -> Grammar:
        settings, names = self.settings, training.names
        operators = np.isin(OPERATORS, settings.operators)
        operators[ADD] |= "-" in settings.operators
        return Grammar(
            operators=operators,
            box=widened(training.ranges),
            dimensions=dimensions_of(names, settings.units),
            choices=np.arange(len(names)),
            required=np.array([names.index(name) for name in dict.fromkeys(settings.require)], dtype=np.int64),
            fixed_axes=len(self.fixed),
            max_mentions=settings.max_mentions,
            parsimony=1.0,
        )

    def start_trees(self, names: Sequence[str], grammar: Grammar, proposed: Iterable[Formula]) -> list[np.ndarray]:
        """A proposal that breaks the rules is dropped; a user's formula that does is an error."""
        trees = [as_start(formula, names, grammar) for formula in (*self.starts, *proposed)]
        for formula, tree in zip(self.starts, trees, strict=False):
            if tree is None:
                raise InputError(
                    f"The search cannot start from {formula}: it uses an operator that is not allowed, is "
                    "dimensionally unsound, or may have a pole in or near the inputs' ranges. "
                    "As a fixed formula it would be taken as it is."
                )
        return [tree for tree in trees if tree is not None]


def widened(ranges: Ranges) -> np.ndarray:
    """Inputs × 2. An input that keeps one sign comes at most halfway nearer to zero."""
    low, high, _ = ranges
    lower, upper = low - MARGIN * (high - low), high + MARGIN * (high - low)
    lower = np.where(low >= 0, np.maximum(lower, low / 2), lower)
    return np.column_stack([lower, np.where(high <= 0, np.minimum(upper, high / 2), upper)])


def _typed(text: str, source: Source, settings: SearchSettings) -> Formula:
    formula = parse_formula(text, source.names)
    if not formula.inputs:
        raise InputError(f"The formula {text!r} names no input.")
    if forbidden := [name for name in formula.inputs if name in settings.forbid]:
        raise InputError(f"The formula {text!r} uses {forbidden[0]!r}, which is forbidden.")
    if len(formula.nodes) > MAX_NODES:
        raise InputError(f"The formula {text!r} has {len(formula.nodes)} parts; the limit is {MAX_NODES}.")
    training = source.gather(np.arange(len(source.target)), formula.inputs)
    defined = np.isfinite(formula.over(formula.inputs).evaluate(training.inputs))
    if not defined.all():
        row = int(defined.argmin())
        values = ", ".join(
            f"{name} = {value:g}" for name, value in zip(formula.inputs, training.inputs[row], strict=True)
        )
        raise InputError(f"The formula {text!r} is undefined in the row where {values}.")
    return formula


def _check_room(fixed: Sequence[Formula], settings: SearchSettings) -> None:
    missing = set(settings.require) - {name for formula in fixed for name in formula.inputs}
    if len(fixed) == 2 and missing:
        raise InputError(f"The input {min(missing)!r} is required, but both formulas are fixed and neither has it.")
    least = sum(formula.mentions for formula in fixed) + max(len(missing), 2 - len(fixed))
    if len(fixed) < 2 and least > settings.max_mentions:
        raise InputError(
            f"The fixed formula and required inputs need {least} mentions; max_mentions is {settings.max_mentions}."
        )
