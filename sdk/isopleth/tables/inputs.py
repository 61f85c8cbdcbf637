"""The columns of the matrix that a search sees, each with a name short enough for a formula."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import numpy as np

from isopleth.alloys import Basis, Descriptor
from isopleth.alloys.catalog import classic_names
from isopleth.stored import Stored
from isopleth.tables.headers import folded
from isopleth.tables.layout import Field
from isopleth.tables.targets import commonest_spellings

_LONGEST_NAME = 24
_MOST_LEVELS = 16
_FEWEST_BLANK = 0.03


class Input(Stored):
    name: str
    label: str
    unit: str = ""
    source: str = "the sheet"
    kind: Literal["content", "descriptor", "number", "blank", "category", "text"]
    column: str | None = None
    level: str | None = None  # the category that it marks with 1, or which of a text's numbers it is
    descriptor: Descriptor | None = None
    measured: bool = False

    @property
    def familiarity(self) -> int:
        """How much a metallurgist would rather read it in a formula than an obscure descriptor that does as well."""
        return 4 if self.kind != "descriptor" else 2 if self.name in classic_names() else 1

    def of(self, cells: np.ndarray) -> np.ndarray:
        """From its column's values, where it is a number, a blank or a category."""
        if self.level is not None:
            return marks(cells, self.level)
        return 1.0 * np.isnan(cells) if self.kind == "blank" else cells


def content_input(element: str, basis: Basis) -> Input:
    descriptor = Descriptor(kind=basis, property=element)
    return Input(name=element, label=f"content of {element}", unit=f"{basis}.%", kind="content", descriptor=descriptor)


def number_input(field: Field) -> Input:
    name = short_name(field)
    return Input(
        name=name, label=field.name, unit=field.unit, kind="number", column=field.header, measured=field.measured
    )


def blank_inputs(fields: Iterable[Field], values: Mapping[str, np.ndarray]) -> Iterator[Input]:
    """A blank ageing time mostly means "not aged". With a typical value alone, such rows would pass for aged ones."""
    seen = set()
    for field in fields:
        blank = np.isnan(values[field.header]) if field.kind == "number" else np.zeros(1, dtype=bool)
        if blank.sum() > 2 and _FEWEST_BLANK <= blank.mean() < 1 and blank.tobytes() not in seen:
            seen.add(blank.tobytes())
            name, label = f"{_abridged(short_name(field), 16)}_blank", f"1 where {field.name} is blank, else 0"
            yield Input(name=name, label=label, kind="blank", column=field.header, measured=field.measured)


def category_inputs(field: Field, cells: np.ndarray) -> Iterator[Input]:
    """One for each common level. A route such as "CR+A" has the levels CR and A."""
    written = [part for cell in cells for part in parts(cell)]
    spellings, counts = commonest_spellings(written), Counter(map(folded, written))
    known = np.count_nonzero(cells != "")
    common = sorted((key for key in counts if 1 < counts[key] < known), key=lambda key: (-counts[key], key))
    if len(counts) == 2 and counts.total() == known:  # each is the other's opposite
        common = [max(counts)]
    for key in sorted(common[:_MOST_LEVELS]):
        level = spellings[key]
        name = f"{_abridged(short_name(field), 12)}_{_abridged(level, 12)}"
        label = f"1 where {field.name} is {level}, else 0"
        yield Input(name=name, label=label, kind="category", column=field.header, level=level, measured=field.measured)


def marks(cells: np.ndarray, level: str) -> np.ndarray:
    key = folded(level)
    values = {cell: float(key in map(folded, parts(cell))) if cell else np.nan for cell in set(cells)}
    return np.array([values[cell] for cell in cells])


def parts(cell: str) -> list[str]:
    return list(dict.fromkeys(part for part in re.split(r"(?<=[\w)]) ?\+ ?(?=\w)", cell) if part))


def short_name(field: Field) -> str:
    """A short header stays as it is. Another loses its unit and remarks, and then its last words."""
    if len(field.header) <= _LONGEST_NAME and not re.search(r"[(\[（,:]", field.header):
        return field.header
    return _abridged(field.name.rpartition(": ")[2], _LONGEST_NAME)


def _abridged(text: str, length: int) -> str:
    first, *others = re.findall(r"[^\W_]+(?:\.\d+)?", text) or [text]
    for word in others:
        if len(first) + 1 + len(word) > length:
            break
        first += f"_{word}"
    return first[:length]


def named_apart(inputs: Iterable[Input]) -> tuple[Input, ...]:
    """The sheet's own columns have the first claim to a name; of two that shorten alike, each keeps its header."""
    inputs = list(inputs)
    shortened = Counter(one.name for one in inputs if one.kind == "number")
    names: dict[int, str] = {}
    for place, one in sorted(enumerate(inputs), key=lambda pair: pair[1].kind != "number"):
        name = one.column or "" if one.kind == "number" and shortened[one.name] > 1 else one.name
        endings = ["", *(["_calc"] if one.descriptor else []), *(f"_{number}" for number in range(2, 2 + _MOST_LEVELS))]
        taken = set(names.values())
        names[place] = next((name + end for end in endings if name + end not in taken), f"{name}_{place}")
    return tuple(one.model_copy(update={"name": names[place]}) for place, one in enumerate(inputs))
