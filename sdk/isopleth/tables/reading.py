"""One or several sheets as they were understood, with every assumption and open question."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from isopleth.alloys import Compositions
from isopleth.errors import InputError
from isopleth.tables.columns import Column
from isopleth.tables.groups import composition_codes, equal_rows, joined_groups
from isopleth.tables.layout import Field, FieldKind, Layout
from isopleth.tables.options import TableOptions
from isopleth.tables.roles import ColumnRole, Role, assign_roles
from isopleth.tables.samples import Samples
from isopleth.tables.sheets import Sheet
from isopleth.tables.sources import Source, find_source
from isopleth.tables.symbols import is_lumped
from isopleth.tables.targets import Target, read_target


@dataclass(frozen=True, eq=False)
class Reading:
    sheets: tuple[Sheet, ...]
    options: TableOptions
    columns: dict[str, ColumnRole]  # of the first sheet, by header
    layout: Layout
    samples: Samples
    withheld: frozenset[str]  # elements whose own contents are no inputs
    targets: dict[str, Target]
    groups: np.ndarray
    assumptions: list[str]
    questions: list[str]

    def __len__(self) -> int:
        return len(self.samples)

    @property
    def used(self) -> list[str]:
        return [header for header, column in self.columns.items() if column.used]

    @property
    def left_out(self) -> dict[str, str]:
        """With the reason for each. The targets are not listed."""
        targets = {self.sheets[0].column(name).header for name in self.targets}
        return {header: one.reason for header, one in self.columns.items() if not one.used and header not in targets}

    @property
    def labels(self) -> list[str]:
        """What a person would call each row."""
        computed = None if self.samples.compositions is None else self.samples.compositions.names(self.layout.basis)
        written = np.concatenate([_texts(sheet, self.layout.formula) for sheet in self.sheets])
        rows = [f"row {row}" for sheet in self.sheets for row in sheet.rows]
        return [name or other for name, other in zip(written, computed or rows, strict=True)]

    def settled(self) -> Self:
        if self.questions:
            raise InputError(" ".join(self.questions))
        if not self.used:
            reasons = "; ".join(f"{header!r} is {reason}" for header, reason in list(self.left_out.items())[:8])
            raise InputError(f"No column is left to predict from. {reasons}".strip())
        return self

    def summary(self) -> dict[str, Any]:
        compositions = self.samples.compositions
        return {
            "rows": len(self),
            "groups": int(self.groups.max()) + 1,
            "columns": {header: column._asdict() for header, column in self.columns.items()},
            "elements": [] if compositions is None else list(compositions.present),
            "basis": self.layout.basis if self.layout.alloy and not self.questions else None,
            "balance": self.layout.balance,
            "assumptions": self.assumptions,
            "questions": self.questions,
        }


def read_table(sheets: Sheet | Sequence[Sheet], options: TableOptions, targets: Sequence[str] = ()) -> Reading:
    """The first sheet settles each column's role. Later ones, such as filled-in melt lists, only add rows."""
    sheets = tuple(sheet.without_empty_rows() for sheet in ([sheets] if isinstance(sheets, Sheet) else sheets))
    first = sheets[0]
    with _hinting(first):
        target_columns = [first.column(name) for name in targets]
        taken = [column.header for column in (*target_columns, *map(first.column, options.text))]
        source = find_source(first, options, taken)
        roles = assign_roles(first, options, source, target_columns)
        layout = _layout(first, source, roles, options)
        values, notes = layout.read_fields(first, required=roles)
    compositions = source.compositions if layout.alloy else None
    samples = Samples.joined(
        [Samples(len(first), compositions, values, tuple(notes)), *(_later(s, layout) for s in sheets[1:])]
    )
    with _hinting(first):
        read = {name: read_target(name, sheets, options.task, alone=len(targets) == 1) for name in targets}
    return Reading(
        sheets=sheets,
        options=options,
        columns=roles,
        layout=layout,
        samples=samples,
        withheld=frozenset(
            one.element for one in source.contents.columns if layout.elements and not roles[one.column.header].used
        ),
        targets={name: target for name, (target, _) in read.items()},
        groups=_groups(sheets, samples, layout, source.compositions, options),
        assumptions=[
            *first.notes,
            *source.notes,
            *samples.notes,
            *(note for _, said in read.values() for note in said),
        ],
        questions=[
            *(question for sheet in sheets for question in sheet.questions),
            *(source.questions if layout.alloy or not source.layout.alloy else ()),
        ],
    )


@contextmanager
def _hinting(sheet: Sheet) -> Iterator[None]:
    """While the choice of sheet is open, it is the likely cause of any fault."""
    try:
        yield
    except InputError as error:
        raise InputError(" ".join([str(error), *sheet.questions])) from None


def _layout(sheet: Sheet, source: Source, roles: dict[str, ColumnRole], options: TableOptions) -> Layout:
    """Where --input names only some of the element columns, those are plain numbers."""
    used = [roles[column.header].used for column in source.columns]
    alloy = any(used) and (all(used) or not options.input)
    if source.names and source.layout.elements and roles[source.names.header].used:
        raise InputError(
            f"The element columns give the composition. For the names to do so, use --formula {source.names.header!r}."
        )
    own = [column for column in sheet.columns if not (alloy and column in source.columns)]
    fields = [_field(column, roles[column.header].role, sheet) for column in own if roles[column.header].used]
    no_elements = (Role.MEASURED, Role.IDENTIFIER, Role.SETTING)
    others = [column.header for column in own if roles[column.header].role in no_elements]
    return (source.layout if alloy else Layout()).model_copy(
        update={"fields": tuple(fields), "others": tuple(others if alloy else ())}
    )


def _field(column: Column, role: Role, sheet: Sheet) -> Field:
    kinds: dict[Role, FieldKind] = {Role.TEXT: "text", Role.ELEMENT: "content"}
    kind = kinds.get(role, "content" if is_lumped(column, sheet) else "number" if column.is_numeric else "category")
    return Field.of(column, kind, measured=role in (Role.MEASURED, Role.COMPUTED))


def _later(sheet: Sheet, layout: Layout) -> Samples:
    headers = [field.header for field in layout.fields]
    with sheet.named_in_errors():
        compositions, notes = layout.read_compositions(sheet) if layout.alloy else (None, [])
        values, said = layout.read_fields(sheet, required=() if layout.alloy else headers, optional=headers)
    return Samples(
        len(sheet), compositions, values, tuple(f"{sheet.name}: {note}" for note in (*sheet.notes, *notes, *said))
    )


def _groups(
    sheets: Sequence[Sheet], samples: Samples, layout: Layout, first: Compositions | None, options: TableOptions
) -> np.ndarray:
    """Rows of one composition stay together even where it is no input."""
    compositions = first if samples.compositions is None and len(sheets) == 1 else samples.compositions
    labels = [
        np.concatenate([_texts(sheet, sheets[0].column(name).header) for sheet in sheets]) for name in options.group
    ]
    if compositions is not None:
        return joined_groups(composition_codes(compositions), labels)
    contents = [samples.values[field.header] for field in layout.fields if field.kind == "content"]
    return joined_groups(equal_rows(contents if len(contents) > 2 else samples.values.values(), len(samples)), labels)


def _texts(sheet: Sheet, header: str | None) -> np.ndarray:
    column = sheet.find(header) if header else None
    return column.texts if column else np.full(len(sheet), "", dtype=object)
