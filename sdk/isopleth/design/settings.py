"""Process settings: which column a name means, which values it may take, and what is assumed for the rest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from isopleth.design.space import Range
from isopleth.errors import InputError, unknown_name
from isopleth.models import TargetModel
from isopleth.tables.headers import folded
from isopleth.tables.inputs import parts as route_parts
from isopleth.tables.layout import Field

MOST_CHOICES = 10_001


def find_field(name: str, parts: Iterable[TargetModel]) -> Field | None:
    found = {}
    for part in parts:
        with suppress(InputError):
            field = part.rules.field(name)
            found[field.header] = field
    if len(found) > 1 and name not in found:
        raise InputError(f"{name!r} may be {' or '.join(map(repr, found))}. Set each by its full header.")
    return found.get(name) or next(iter(found.values()), None)


def choices(field: Field, texts: Sequence[str], step: float | None = None) -> np.ndarray:
    """Numbers in rising order, or words. A text may hold commas, so only numbers and categories are cut at them."""
    items = texts if field.kind == "text" else [item.strip() for text in texts for item in text.split(",")]
    if not items or not all(items):
        raise InputError(f"A value of {field.header!r} is missing.")
    if field.kind in ("category", "text"):
        return np.array(list(dict.fromkeys(items)), dtype=object)
    ranges = [Range.read(repr(field.header), item, step) for item in items]
    if sum(each.levels for each in ranges) > MOST_CHOICES:
        raise InputError(f"{field.header!r} would take over {MOST_CHOICES:,} values. Give it a larger step.")
    return np.unique([float(each.low + level * each.step) for each in ranges for level in range(each.levels)])


def check_seen(header: str, values: np.ndarray, part: TargetModel) -> None:
    """A category that no training row had is a slip of the pen more often than an experiment."""
    if levels := part.rules.levels.get(header):
        for value in (piece for cell in values for piece in route_parts(cell)):
            if folded(value) not in map(folded, levels):
                raise InputError(f"{unknown_name(header, value, levels)} --anywhere admits a new one.")


def typical(field: Field, part: TargetModel) -> np.ndarray:
    """The median, or the commonest category. Free text stays blank, and the model then takes typical values."""
    if field.header in part.rows.numbers:
        values = part.rows.numbers[field.header]
        return np.nanquantile(values, [0.5], method="lower") if not np.isnan(values).all() else values[:1]
    written = Counter(filter(None, part.rows.words[field.header])) if field.kind == "category" else Counter()
    return np.array([max(written, key=written.__getitem__, default="")], dtype=object)
