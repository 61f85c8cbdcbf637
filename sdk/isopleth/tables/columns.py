"""A column of a sheet, and its cells as numbers or as text."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from isopleth.errors import InputError
from isopleth.tables.cells import DecimalMark, Form, Parsed, as_text, is_blank, is_label, is_number, parse_cell
from isopleth.tables.grids import Cell
from isopleth.tables.units import convert, convertible

# A mark that cannot be grouping thousands, and a number in which it could be either.
_DECIMAL = {m: re.compile(rf"\d\{m}(?:\d{{1,2}}|\d{{4,}})(?![\d.,])|(?:(?<![\d.,])0|\d{{4}})\{m}\d") for m in ".,"}
_EITHER = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![\d.,eE])")
_NOT_PLAIN = re.compile(r"[^\d.eE+\n-]")
_SAMPLE = 500


class Numbers(NamedTuple):
    values: np.ndarray  # NaN where blank
    unit: str
    balance: np.ndarray  # the cells that say "Bal."
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    name: str  # the header without its unit
    unit: str
    above: str  # the header that it shares with its neighbours, where there are two rows of them
    cells: np.ndarray  # floats, or objects that are each a float or a string
    rows: np.ndarray  # as the user counts them
    sheet_mark: DecimalMark | None = "."  # for `1,234` where the column itself does not tell

    @property
    def filled(self) -> np.ndarray:
        return self.cells != "" if self.cells.dtype == object else ~np.isnan(self.cells)

    @cached_property
    def sample(self) -> list[Cell]:
        """Enough of the filled cells to tell what the column holds."""
        filled = (self.cells if self._plain is None else self._plain)[self.filled]
        return [cell for cell in filled[:: len(filled) // _SAMPLE + 1].tolist() if not is_blank(cell)]

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers, or with a unit and any number at all. Any other text in it is then a fault."""
        if self._plain is not None:
            return True
        numbers, labels = sum(map(is_number, self.sample)), sum(map(is_label, self.sample))
        return numbers > labels or (numbers > 0 and bool(self.unit)) or (not labels and not self._holds(Form.UNTREATED))

    @cached_property
    def texts(self) -> np.ndarray:
        """Blank is "", but a word such as "none" is kept: it may be a category."""
        cells = self.cells.tolist()
        blank = {"-", "–", "—", "--", "/", "?", "nan", "n/a", "na", "null", "#n/a", "#ref!", "#value!", "#name?"}
        texts = {cell: "" if (text := as_text(cell)).lower() in blank else text for cell in set(cells)}
        return np.array([texts[cell] for cell in cells], dtype=object)

    @cached_property
    def evident_mark(self) -> DecimalMark | None:
        marks: list[DecimalMark] = [".", ","]
        seen = [mark for mark in marks if mark in self._written and _DECIMAL[mark].search(self._written)]
        if len(seen) == 2:
            return max(seen, key=lambda mark: len(_DECIMAL[mark].findall(self._written)))
        return seen[0] if seen else None

    def numbers(self, allowed: Iterable[Form] = ()) -> Numbers:
        """`allowed` are the words that make sense in this kind of column."""
        if self._plain is not None and (self.cells.dtype != object or self._mark() == "."):
            return self._finite(Numbers(self._plain, self.unit, np.zeros(len(self.cells), dtype=bool), []))
        cells, mark = self.cells.tolist(), self._mark()
        refused = {Form.BALANCE, Form.ABSENT, Form.UNTREATED, Form.ROOM, Form.UNKNOWN}.difference(allowed)
        parsed = {cell: self._parse(cell, mark, refused) for cell in dict.fromkeys(cells)}
        unit = self.unit or _commonest_unit(parsed.values())
        values = {cell: self._in_unit(cell, one, unit) for cell, one in parsed.items()}
        balance = np.array([parsed[cell].form is Form.BALANCE for cell in cells], dtype=bool)
        notes = self._notes(parsed, Counter(cells), unit, mark)
        return self._finite(Numbers(np.array([values[cell] for cell in cells]), unit, balance, notes))

    def fault(self, position: int, cause: str) -> InputError:
        return InputError(f"Column {self.header!r}, row {self.rows[position]}: {cause}")

    @cached_property
    def _written(self) -> str:
        return "\n".join(cell for cell in self.cells if isinstance(cell, str)) if self.cells.dtype == object else ""

    @cached_property
    def _plain(self) -> np.ndarray | None:
        """The values, where every cell is blank or a number as Python reads it. Most columns are, and this is quick."""
        if self.cells.dtype != object:
            return self.cells
        with suppress(ValueError):
            if not _NOT_PLAIN.search(self._written):
                return np.where(self.cells == "", np.nan, self.cells).astype(float)
        return None

    def _holds(self, form: Form) -> bool:
        return any((parsed := parse_cell(cell)) and parsed.form is form for cell in self.sample)

    def _mark(self) -> DecimalMark:
        mark = self.evident_mark or self.sheet_mark
        if mark == "." and "," not in self._written:
            return mark
        doubtful = _EITHER.search(self._written)
        if doubtful and (mark is None or self._mixes_marks(mark, doubtful[1])):
            position = next(i for i, cell in enumerate(self.cells) if doubtful[0] in str(cell))
            cause = f"in {doubtful[0]!r}, the {doubtful[1]!r} may mark decimals or thousands."
            raise self.fault(position, f"{cause} Write decimals with a point, and thousands without a separator.")
        return mark or "."

    def _mixes_marks(self, mark: DecimalMark, doubted: str) -> bool:
        """Reading `1.234` as thousands needs a column that never uses the point for decimals, nor stays small."""
        if doubted == mark:
            return False
        clear = [cell for cell in set(self.cells) if not _EITHER.search(str(cell))]
        sizes = [parsed.value for cell in clear if (parsed := parse_cell(cell, mark))]
        return bool(_DECIMAL[doubted].search(self._written)) or not any(abs(size) >= 100 for size in sizes)

    def _parse(self, cell: Cell, mark: DecimalMark, refused: set[Form]) -> Parsed:
        parsed = parse_cell(cell, mark)
        if parsed is not None and parsed.form is Form.ABSENT and parsed.form in refused:
            return Parsed(np.nan, Form.BLANK)  # outside a composition, "n.d." is "not determined"
        if parsed is None or parsed.form in refused:
            raise self._bad_cell(cell, "is not a number. Correct the cell, or leave it blank")
        return parsed

    def _in_unit(self, cell: Cell, parsed: Parsed, unit: str) -> float:
        if parsed.form is Form.ROOM and not unit:
            raise self._bad_cell(cell, "needs a unit. Put °C or K in the header")
        if parsed.unit and not convertible(parsed.unit, unit):
            raise self._bad_cell(cell, f"is not in the column's unit, {unit}")
        return convert(parsed.value, parsed.unit or unit, unit)

    def _bad_cell(self, cell: Cell, cause: str) -> InputError:
        return self.fault(self.cells.tolist().index(cell), f"{as_text(cell)[:60]!r} {cause}.")

    def _finite(self, numbers: Numbers) -> Numbers:
        if len(infinite := np.flatnonzero(np.isinf(numbers.values))):
            raise self.fault(infinite[0], "the value is infinite. Correct the cell, or leave it blank.")
        return numbers

    def _notes(self, parsed: dict[Cell, Parsed], counts: Counter[Cell], unit: str, mark: DecimalMark) -> list[str]:
        rules: dict[str, list[Cell]] = {}
        for cell, one in parsed.items():
            for rule in _rules(cell, one, unit, mark):
                rules.setdefault(rule, []).append(cell)
        return [
            f"{self.header!r} has {counted(sum(counts[cell] for cell in cells), 'cell')} like {cells[0]!r}: {rule}."
            for rule, cells in rules.items()
        ]


def _rules(cell: Cell, parsed: Parsed, unit: str, mark: DecimalMark) -> Iterable[str]:
    if parsed.form not in (Form.PLAIN, Form.BLANK, Form.BALANCE):
        yield parsed.form.value
    if parsed.unit and parsed.form is not Form.ROOM:
        yield f"a number with its unit, read in {unit}"
    if isinstance(cell, str) and (doubtful := _EITHER.search(cell)) and doubtful[1] != mark:
        yield f"the {doubtful[1]!r} groups thousands"
    elif isinstance(cell, str) and "," in cell:
        yield "a decimal comma" if mark == "," or "." not in cell else "the ',' groups thousands"


def _commonest_unit(cells: Iterable[Parsed]) -> str:
    units = Counter(parsed.unit for parsed in cells if parsed.unit and parsed.form is not Form.ROOM)
    return max(units, key=units.__getitem__, default="")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed_rows(rows: np.ndarray) -> str:
    """ "row 4", or "rows 4, 9, 11 and 20 more"."""
    more = f" and {len(rows) - 5:,} more" if len(rows) > 5 else ""
    return f"row{'' if len(rows) == 1 else 's'} {', '.join(map(str, rows[:5]))}{more}"
