"""What a model keeps of its sheet: how to read the next one, and how rows become inputs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np

from isopleth.alloys import Compositions, ElementProperty, ElementTable, builtin_table, compute
from isopleth.alloys.catalog import Choice, catalog
from isopleth.errors import InputError, unknown_name
from isopleth.stored import Stored
from isopleth.tables.headers import folded
from isopleth.tables.inputs import (
    Input,
    blank_inputs,
    category_inputs,
    content_input,
    named_apart,
    number_input,
    parts,
    short_name,
)
from isopleth.tables.layout import Field, Layout
from isopleth.tables.reading import Reading
from isopleth.tables.samples import Samples
from isopleth.tables.sheets import Sheet
from isopleth.tables.text import Encoder, learn_encoder

# A descriptor that is unknown for more of the rows than this would mostly be its own stand-in.
_MOST_UNKNOWN = 0.1


class TableRules(Stored):
    layout: Layout
    inputs: tuple[Input, ...]
    elements: tuple[str, ...] = ()  # those in the training rows
    element_table: ElementTable = ElementTable(properties={}, pairs={})
    levels: dict[str, tuple[str, ...]]  # of each category in the training rows, by header
    encoders: dict[str, Encoder]  # of each text, by header

    @classmethod
    def learn(
        cls, reading: Reading, rows: np.ndarray | None = None, own_elements: Sequence[ElementProperty] = ()
    ) -> Self:
        """From these rows alone, and with no look at a target."""
        samples = reading.samples if rows is None else reading.samples.take(rows)
        layout, options = reading.layout, reading.options
        cells = {
            kind: {f.header: samples.values[f.header] for f in layout.fields if f.kind == kind}
            for kind in ("category", "text")
        }
        encoders = {header: learn_encoder(texts.tolist(), options) for header, texts in cells["text"].items()}
        levels = {
            header: tuple(sorted({part for cell in set(own) for part in parts(cell)}))
            for header, own in cells["category"].items()
        }
        inputs = [one for field in layout.fields for one in _field_inputs(field, samples, encoders)]
        inputs += blank_inputs(layout.fields, samples.values)
        if samples.compositions is None:
            return cls(layout=layout, inputs=named_apart(inputs), levels=levels, encoders=encoders)
        table, elements = builtin_table().extended(own_elements), samples.compositions.present
        contents = [content_input(element, layout.basis) for element in elements if element not in reading.withheld]
        inputs = [*contents, *inputs, *_descriptor_inputs(table, samples.compositions, options.descriptors)]
        return cls(
            layout=layout,
            inputs=named_apart(inputs),
            elements=elements,
            element_table=table,
            levels=levels,
            encoders=encoders,
        )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(one.name for one in self.inputs)

    def read(self, sheet: Sheet, needed: Collection[str] | None = None) -> Samples:
        """A new sheet. It may lack the columns that none of the `needed` inputs comes from."""
        if sheet.questions:
            raise InputError(" ".join(sheet.questions))
        inputs = self._among(needed).values()
        wants_alloys = any(one.descriptor for one in inputs)
        compositions, notes = self.layout.read_compositions(sheet) if wants_alloys else (None, [])
        values, said = self.layout.read_fields(sheet, required={one.column for one in inputs if one.column})
        return Samples(len(sheet), compositions, values, (*sheet.notes, *notes, *said))

    def samples(self, compositions: Compositions | None, settings: Mapping[str, Any]) -> Samples:
        """Rows without a sheet. A setting is one value for all rows, or one for each."""
        count = max(map(np.size, settings.values()), default=1) if compositions is None else len(compositions)
        values = {field.header: field.unknown(count) for field in self.layout.fields}
        for name, value in settings.items():
            field = self.field(name)
            try:
                values[field.header][:] = np.asarray(value, dtype=str) if field.kind in ("category", "text") else value
            except ValueError:
                raise InputError(f"{name!r} needs one number, or one for each of the {count} rows.") from None
        return Samples(count, compositions, values)

    def field(self, name: str) -> Field:
        """By its header, or by its name in formulas."""
        fields = self.layout.fields
        for spelt in (lambda field: field.header, short_name, lambda field: field.name):
            if len(found := [field for field in fields if spelt(field) == name]) == 1:
                return found[0]
        raise unknown_name("setting", name, [field.header for field in fields])

    def matrix(self, samples: Samples, needed: Collection[str] | None = None) -> np.ndarray:
        """A column for each of `names`, with NaN for unknown. Inputs that are not `needed` are left unknown."""
        inputs = self._among(needed)
        matrix = np.full((len(samples), len(self.inputs)), np.nan)
        descriptors = {place: one.descriptor for place, one in inputs.items() if one.descriptor}
        if descriptors and samples.compositions is not None:
            matrix[:, list(descriptors)] = compute(list(descriptors.values()), self.element_table, samples.compositions)
        texts = {one.column for one in inputs.values() if one.kind == "text" and one.column}
        encoded = {header: self.encoders[header].encode(samples.values[header].tolist()) for header in texts}
        for place, one in inputs.items():
            if one.column and one.level and one.kind == "text":
                matrix[:, place] = encoded[one.column][one.level]
            elif one.column:
                matrix[:, place] = one.of(samples.values[one.column])
        return matrix

    def unseen(self, samples: Samples) -> np.ndarray:
        """The rows with an element, or a category's level, that no training row had."""
        unseen = np.zeros(len(samples), dtype=bool)
        if samples.compositions is not None:
            new = [element not in self.elements for element in samples.compositions.elements]
            unseen |= samples.compositions.at[:, new].any(axis=1)
        for header, levels in self.levels.items():
            known, cells = set(map(folded, levels)), samples.values[header]
            strange = {cell for cell in set(cells) if not known.issuperset(map(folded, parts(cell)))}
            unseen |= np.array([cell in strange for cell in cells], dtype=bool)
        return unseen

    def _among(self, needed: Collection[str] | None) -> dict[int, Input]:
        return {place: one for place, one in enumerate(self.inputs) if needed is None or one.name in needed}


def _field_inputs(field: Field, samples: Samples, encoders: Mapping[str, Encoder]) -> Iterator[Input]:
    if field.kind == "category":
        yield from category_inputs(field, samples.values[field.header])
    elif field.kind == "text":
        prefix = f"{short_name(field)}_" if len(encoders) > 1 else ""
        for name, label, unit in encoders[field.header].features():
            source = f"read from {field.header!r}"
            yield Input(
                name=prefix + name, label=label, unit=unit, source=source, kind="text", column=field.header, level=name
            )
    else:
        yield number_input(field)


def _descriptor_inputs(table: ElementTable, compositions: Compositions, choice: Choice) -> Iterator[Input]:
    entries = catalog(table, choice)
    sample = compositions.take(slice(None, None, len(compositions) // 20_000 + 1))
    for entry, values in zip(entries, compute([entry.descriptor for entry in entries], table, sample).T, strict=True):
        known = values[~np.isnan(values)]
        is_own = entry.descriptor.property not in ("", *builtin_table().properties)
        if is_own and entry.descriptor.kind == "mean" and 2 * len(known) < len(values):
            raise _lacking(table.properties[entry.descriptor.property], sample)
        least = 1 if is_own else (1 - _MOST_UNKNOWN) * len(values)
        if len(known) >= least and np.ptp(known) > 1e-9 * np.abs(known).max():
            yield Input(kind="descriptor", **entry._asdict())


def _lacking(own: ElementProperty, compositions: Compositions) -> InputError:
    commonest = [compositions.elements[place] for place in np.argsort(-compositions.at.sum(axis=0))]
    lacking = [element for element in commonest if element in compositions.present and element not in own.values]
    return InputError(
        f"{own.source} has no {own.label!r} for {', '.join(lacking)}, so it is unknown for most of the alloys. "
        f"Add a value for {lacking[0]} at least."
    )
