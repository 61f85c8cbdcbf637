"""One alloy in both bases, with its descriptors and what they rest on."""

import math
from typing import Any

from isopleth.alloys.arithmetic import LEAST_DELTA, LEAST_ENTHALPY, LEAST_KNOWN
from isopleth.alloys.catalog import Choice, Entry, catalog
from isopleth.alloys.compositions import Basis, Compositions
from isopleth.alloys.descriptors import compute
from isopleth.alloys.elements import ElementTable
from isopleth.alloys.notation import parse_alloy, subscript_basis


def describe_alloy(name: str, basis: Basis | None, table: ElementTable, choice: Choice = "all") -> dict[str, Any]:
    """As JSON holds it: a descriptor that cannot be computed is None."""
    alloy = parse_alloy(name, basis, subscripts=subscript_basis([name], basis))
    compositions = Compositions.of(list(alloy.amounts), [list(alloy.amounts.values())], alloy.basis)
    entries = catalog(table, choice)
    computed = compute([entry.descriptor for entry in entries], table, compositions)[0].tolist()
    values = {entry.name: value for entry, value in zip(entries, computed, strict=True)}
    notes = [f"{note}." for note in alloy.notes]
    if basis == "wt" and alloy.basis == "at":
        notes.append("The name gives molar ratios or at.%, so --basis does not apply to it.")
    return {
        "alloy": name,
        "basis": alloy.basis,
        "at": dict(zip(compositions.elements, compositions.percent("at")[0].tolist(), strict=True)),
        "wt": dict(zip(compositions.elements, compositions.percent("wt")[0].tolist(), strict=True)),
        "descriptors": {key: None if math.isnan(value) else value for key, value in values.items()},
        "about": {entry.name: {"label": entry.label, "unit": entry.unit, "source": entry.source} for entry in entries},
        "notes": notes + _floors(values) + _gaps(compositions.elements, table, entries),
    }


def _floors(values: dict[str, float]) -> list[str]:
    floors = (("omega", "dH_mix", LEAST_ENTHALPY, "kJ/mol"), ("Lambda", "delta", LEAST_DELTA, "%"))
    return [
        f"{name} has a pole where {divisor} is zero. It is computed with {least} {unit} for it, and is a lower bound."
        for name, divisor, least, unit in floors
        if abs(values.get(divisor, math.nan)) < least
    ]


def _gaps(elements: tuple[str, ...], table: ElementTable, entries: list[Entry]) -> list[str]:
    used = [table.properties[name] for name in dict.fromkeys(entry.descriptor.property for entry in entries) if name]
    lacking = {element: [one.label for one in used if element not in one.values] for element in elements}
    enthalpies = table.enthalpies(elements)
    pairs = [
        f"{a}-{b}" for i, a in enumerate(elements) for j, b in enumerate(elements[:i]) if math.isnan(enthalpies[i, j])
    ]
    gaps = [f"{element} has no {', '.join(labels)}." for element, labels in lacking.items() if labels]
    gaps += [f"There is no mixing enthalpy for {', '.join(pairs)}."] if pairs else []
    rule = f"What is missing takes the mean of the rest, if that is at least {LEAST_KNOWN:.0%} of the atoms or pairs."
    return [*gaps, rule] if gaps else []
