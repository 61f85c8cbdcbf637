"""A report: sections of text, figures and tables, as one offline page and as separate files."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from itertools import chain

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from isopleth.files import csv_bytes
from isopleth.models.held_out import Score
from isopleth.plans import Plan
from isopleth.reports.pictures import Drawing, draw_all, picture_files
from isopleth.validation.stages import Failure

type Cell = str | int | float | Score | None


@dataclass(frozen=True)
class Plot:
    name: str  # its files' path, without a suffix
    drawing: Drawing
    caption: str = ""


@dataclass(frozen=True)
class Table:
    name: str
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    marked: Sequence[int] = ()  # rows to set off
    code: Sequence[int] = ()  # columns that hold formulas or inputs' names
    folded: bool = False  # shown on a click


@dataclass(frozen=True)
class Finding:
    sentences: Sequence[str]
    title: str = ""
    warning: bool = False


@dataclass(frozen=True)
class Code:
    lines: Sequence[str]


# A text is a paragraph, and the parts of a list stand side by side.
type Block = str | Finding | Code | Table | Plot | list[Plot | Table]


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block] = ()
    parts: Sequence[Section] = field(default_factory=tuple)

    def walk(self) -> Iterator[Block]:
        for block in self.blocks:
            yield from block if isinstance(block, list) else [block]
        for part in self.parts:
            yield from part.walk()


def publish(report: Section) -> Plan[dict[str, bytes]]:
    """report.html, every figure as SVG and PNG, and every table as CSV."""
    blocks = list(report.walk())
    pictures = yield from draw_all({block.name: block.drawing for block in blocks if isinstance(block, Plot)})
    page = (
        _environment().get_template("page.html").render(report=report, pictures=pictures, release=version("isopleth"))
    )
    tables = {f"{block.name}.csv": _csv(block) for block in blocks if isinstance(block, Table)}
    return {"report.html": page.encode(), **picture_files(pictures), **tables}


def failure_table(name: str, failures: Mapping[str, Failure]) -> Table:
    rows = [(label, failure.status, failure.reason) for label, failure in failures.items()]
    return Table(name, "What did not run", ["Method", "Status", "Why"], rows)


def file_stems(names: Iterable[str]) -> Mapping[str, str]:
    """For each target, a start of file names that is safe and its own, also where letter case does not count."""
    stems: dict[str, str] = {}
    for name in names:
        stem = re.sub(r"[\W_]+", "_", name, flags=re.ASCII)[:40].strip("_") or "target"
        while stem.casefold() in map(str.casefold, stems.values()):
            stem += str(len(stems) + 1)
        stems[name] = stem
    return stems


def _csv(table: Table) -> bytes:
    """A score takes three columns, for its value and its interval."""
    scored = [any(isinstance(row[column], Score) for row in table.rows) for column in range(len(table.header))]
    ends = [("", " low", " high") if is_score else ("",) for is_score in scored]
    header = [name + end for name, its_ends in zip(table.header, ends, strict=True) for end in its_ends]
    return csv_bytes([header, *(chain(*map(_parts, row, scored, strict=True)) for row in table.rows)])


def _parts(cell: Cell, is_score: bool) -> list[object]:
    if isinstance(cell, Score):
        return [cell.value, cell.low, cell.high]
    return [cell, None, None] if is_score else [cell]


def _number(value: float) -> str:
    if abs(value) < 1e7 and (value % 1 == 0 or abs(value) >= 1000):
        return f"{value:z,.0f}".replace("-", "−")
    return (f"{value:.3f}" if 0.001 <= abs(value) < 10 else f"{value:.3g}").replace("-", "−")


def _with_code(text: str) -> Markup:
    """What stands between backticks is set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _environment() -> Environment:
    loader = PackageLoader("isopleth.reports")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "base64": lambda content: b64encode(content).decode(),
        "kind": lambda block: type(block).__name__,
        "number": _number,
        "with_code": _with_code,
    }
    return environment
