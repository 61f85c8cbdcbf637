"""The columns to predict: numbers, or classes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from isopleth.errors import InputError
from isopleth.tables.cells import as_text
from isopleth.tables.columns import counted
from isopleth.tables.headers import folded
from isopleth.tables.layout import Field
from isopleth.tables.sheets import Sheet

MIN_ROWS = 10
_FEW_INTEGERS = 8


@dataclass(frozen=True, eq=False)
class Target:
    name: str
    unit: str
    values: np.ndarray  # NaN where blank; for classes, each row's place in `classes`
    classes: tuple[str, ...] | None = None

    @property
    def rows(self) -> np.ndarray:
        return np.flatnonzero(~np.isnan(self.values))


def read_target(name: str, sheets: Sequence[Sheet], task: str | None, alone: bool) -> tuple[Target, list[str]]:
    """Where the target is not `alone`, a later sheet may lack it, and text is classes whatever the task."""
    first = sheets[0].column(name)
    numeric = first.is_numeric or (task == "regression" and alone)
    field = Field.of(first, "number" if numeric else "category")
    parts = [field.read(first)]
    for sheet in sheets[1:]:
        with sheet.named_in_errors():
            column = field.find(sheet) or (sheet.column(first.header) if alone else None)
            parts.append(field.read(column) if column else (field.unknown(len(sheet)), []))
    values = np.concatenate([values for values, _ in parts])
    if numeric and not _holds_classes(name, values, task):
        target = Target(name, field.unit, values)
    else:
        target = _classes(name, [as_text(value) for value in values.tolist()])
    _check(target, np.concatenate([sheet.rows for sheet in sheets]))
    notes = [note for _, said in parts for note in said]
    if blank := len(values) - len(target.rows):
        notes.append(f"{first.header!r} is blank in {counted(blank, 'row')}: left out for this target only.")
    return target, notes


def _holds_classes(name: str, values: np.ndarray, task: str | None) -> bool:
    known = values[~np.isnan(values)]
    distinct = np.unique(known)
    if task or len(distinct) <= 2:
        return task != "regression"
    if len(distinct) <= _FEW_INTEGERS and len(known) >= 2 * len(distinct) and np.all(distinct == distinct.round()):
        raise InputError(
            f"The target {name!r} has only {len(distinct)} whole values, which may be classes or amounts. "
            "Say which, with --task classification or --task regression."
        )
    return False


def _classes(name: str, labels: list[str]) -> Target:
    spellings = commonest_spellings(labels)
    codes = {key: float(code) for code, key in enumerate(sorted(spellings))}
    values = np.array([codes.get(folded(label), np.nan) for label in labels])
    return Target(name, "", values, tuple(spellings[key] for key in codes))


def commonest_spellings(labels: Sequence[str]) -> dict[str, str]:
    """Labels that differ only in letter case or spacing are one. By folded label."""
    return {folded(label): label for label, _ in reversed(Counter(labels).most_common()) if label}


def _check(target: Target, rows: np.ndarray) -> None:
    known = target.values[target.rows]
    if len(known) < MIN_ROWS:
        raise InputError(
            f"The target {target.name!r} has too few rows with a value: {len(known)}. At least {MIN_ROWS} are needed."
        )
    if np.all(known == known[0]):
        raise InputError(
            f"The target {target.name!r} is constant: every row has the same value, so there is nothing to learn."
        )
    if target.classes and len(single := np.flatnonzero(np.bincount(known.astype(int)) == 1)):
        raise InputError(
            f"The target {target.name!r} has a class with only one member: {target.classes[single[0]]!r}, in row "
            f"{rows[target.values == single[0]][0]}. Join it with another class, or leave the cell blank."
        )
