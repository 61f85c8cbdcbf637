"""What each column is, and whether a model may use it."""

import re
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from isopleth.errors import InputError
from isopleth.tables import vocabulary
from isopleth.tables.columns import Column
from isopleth.tables.options import TableOptions
from isopleth.tables.sheets import Sheet
from isopleth.tables.sources import Source

_REFERENCE = re.compile(
    r"https?://|www\.|(doi:? ?)?10\.\d{4,}/|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}$", re.IGNORECASE
)
_TEMPERATURE = re.compile(r"\d\d ?(?:°C|℃|K|C)(?![a-z])")
_FEW_LEVELS = 12


class Role(StrEnum):
    ELEMENT = "element"
    ALLOY_NAME = "alloy name"
    SETTING = "process setting"
    CATEGORY = "category"
    TEXT = "text"
    MEASURED = "measured property"
    IDENTIFIER = "identifier"
    COMPUTED = "computed"
    EMPTY = "empty"


class ColumnRole(NamedTuple):
    role: Role
    used: bool
    reason: str = ""  # why it is left out
    unit: str = ""


_LEFT_OUT = {
    Role.MEASURED: "a measured property, unknown before melting; --also-input admits it",
    Role.IDENTIFIER: "an identifier; --also-input admits it",
    Role.TEXT: "free text; --text reads it",
    Role.COMPUTED: "a prediction, or computed from other columns; --also-input admits it",
    Role.EMPTY: "empty",
    Role.ALLOY_NAME: "the element columns give the composition",
    Role.ELEMENT: "the alloy names give the composition",
}
_GUESSED = "taken for a measured property, since it stands among them; --also-input admits it"


def assign_roles(
    sheet: Sheet, options: TableOptions, source: Source, targets: Collection[Column]
) -> dict[str, ColumnRole]:
    only, admitted, ignored, grouping, text = (
        [sheet.column(name) for name in names]
        for names in (options.input, options.also_input, options.ignore, options.group, options.text)
    )
    wanted = [*only, *admitted, *text]
    _check_conflicts(wanted, ignored, targets)
    found, guessed = _find_roles(sheet, source, targets, text)
    roles = {}
    for column, role in found.items():
        if column in targets:
            reason = "a target"
        elif column in wanted and role is not Role.EMPTY:
            reason = ""
        elif column in ignored:
            reason = "named with --ignore"
        elif only:
            reason = "not named with --input"
        elif column in source.columns or (role is Role.ELEMENT and not source.contents.complete):
            reason = ""
        elif column in grouping and role is not Role.SETTING:
            reason = "it groups the rows; --also-input admits it"
        else:
            reason = _GUESSED if column in guessed else _LEFT_OUT.get(role, "")
        roles[column.header] = ColumnRole(role, not reason, reason, column.unit)
    return roles


def _check_conflicts(wanted: list[Column], ignored: list[Column], targets: Collection[Column]) -> None:
    for column in wanted:
        if column in targets:
            raise InputError(f"{column.header!r} is a target, so it cannot be an input too.")
        if column in ignored:
            raise InputError(f"{column.header!r} is named both as an input and with --ignore.")


def _find_roles(
    sheet: Sheet, source: Source, targets: Collection[Column], text: list[Column]
) -> tuple[dict[Column, Role], list[Column]]:
    """Each column's role, and the columns that only their place makes measured properties."""
    # Without alloys, and with a target called `y`, a column called `density` is as likely a cause as an effect.
    about_alloys = source.layout.alloy or source.contents.columns or any(map(vocabulary.is_measured, targets))
    plain = bool(targets) and not about_alloys
    roles = {column: _role(column, sheet, source, plain) for column in sheet.columns} | dict.fromkeys(text, Role.TEXT)
    settings = [column for column, role in roles.items() if role is Role.SETTING]
    derived = [column for column in settings if any(vocabulary.is_derived(column, target) for target in targets)]
    roles |= dict.fromkeys([*targets, *derived], Role.MEASURED)
    guessed = [] if plain else _among_properties(roles, source)
    return roles | dict.fromkeys(guessed, Role.MEASURED), guessed


def _among_properties(roles: dict[Column, Role], source: Source) -> list[Column]:
    """No vocabulary knows every property, but labs keep their results together, away from the composition."""
    columns = list(roles)
    measured = [place for place, one in enumerate(columns) if roles[one] is Role.MEASURED and one.is_numeric]
    causes = source.columns or [one for one in columns if roles[one] is Role.ELEMENT or vocabulary.is_process(one)]
    if len(measured) < 2 or not causes:
        return []
    start = columns.index(causes[0])
    return [
        column
        for place, column in enumerate(columns)
        if roles[column] is Role.SETTING
        and any(start < other < place or place < other < start for other in measured)
        and not vocabulary.is_process(column)
        and 2 * len(set(column.sample)) > min(len(column.sample), 2 * _FEW_LEVELS)  # settings come in a few levels
    ]


def _role(column: Column, sheet: Sheet, source: Source, plain: bool) -> Role:
    if column is source.names:
        return Role.ALLOY_NAME
    if any(column is one.column for one in source.contents.columns):
        return Role.ELEMENT
    if column in source.contents.spare or vocabulary.is_computed(column):
        return Role.COMPUTED
    if vocabulary.is_identifier(column):
        return Role.IDENTIFIER
    if source.layout.alloy and (role := _beside_alloys(column)):
        return role
    if vocabulary.is_load(column, sheet.columns):
        return Role.SETTING
    if not column.is_numeric and _is_prose(column):
        return Role.TEXT
    if vocabulary.is_measured(column) and not (plain and column.is_numeric and not column.unit):
        return Role.MEASURED
    if not column.sample:
        return Role.EMPTY
    if not column.is_numeric:
        return Role.IDENTIFIER if _is_key(column) else Role.CATEGORY
    return Role.IDENTIFIER if column is sheet.columns[0] and not plain and _counts_rows(column) else Role.SETTING


def _beside_alloys(column: Column) -> Role | None:
    if vocabulary.is_family(column):
        return Role.IDENTIFIER
    if vocabulary.is_descriptor(column):
        return Role.COMPUTED
    return Role.MEASURED if vocabulary.is_property_letter(column) else None


def _is_prose(column: Column) -> bool:
    texts = {str(cell) for cell in column.sample}
    # Chinese has no spaces: two characters make about a word.
    length = float(np.mean([len(text.split()) + len(re.findall("[一-鿿]", text)) / 2 for text in texts]))
    varied = len(texts) > _FEW_LEVELS and (length >= 3 or _tells_treatments(column, texts, length))
    return bool(length >= 6 or varied) or vocabulary.is_remark(column)


def _tells_treatments(column: Column, texts: set[str], length: float) -> bool:
    """Such as "800°C/1h"."""
    with_units = sum(bool(_TEMPERATURE.search(text)) for text in texts)
    return 2 * with_units > len(texts) or (length > 1.5 and vocabulary.is_process(column))


def _is_key(column: Column) -> bool:
    texts = [str(cell) for cell in column.sample]
    distinct = len(set(texts))
    unique = (distinct > _FEW_LEVELS and 2 * distinct > len(texts)) or distinct == len(texts) > 5
    return unique or 2 * sum(bool(_REFERENCE.match(text)) for text in texts) > len(texts)


def _counts_rows(column: Column) -> bool:
    if column.unit or vocabulary.is_process(column) or len(column.cells) < 5:
        return False
    texts = column.texts.tolist()
    return any(texts == [str(number) for number in range(start, start + len(texts))] for start in (0, 1))
