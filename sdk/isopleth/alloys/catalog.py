"""The descriptors on offer, each with a short name, a unit and a source."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from isopleth.alloys.descriptors import Descriptor, Kind
from isopleth.alloys.elements import ElementProperty, ElementTable, builtin_table

type Choice = Literal["all", "classic", "none"]

_PAIRS = "Takeuchi and Inoue 2005, through matminer"
_LOCAL = ("r", "chi", "VEC", "G")
_LATTICES = ("fcc", "bcc", "hcp")
_CLASSIC_STATISTICS = {"Tm_mean", "E_mean", "G_mean", "K_mean", "G_mis"}


class Entry(NamedTuple):
    name: str
    label: str
    unit: str
    source: str
    descriptor: Descriptor


def catalog(table: ElementTable, choice: Choice = "all") -> list[Entry]:
    """The best known come first. A user's own properties are part of every choice but "none"."""
    if choice == "none":
        return []
    classic = list(_classic(table))
    named = {entry.descriptor for entry in classic}
    statistics = [*_of_pairs(table), *(entry for one in table.properties.values() for entry in _statistics(one))]
    shipped = builtin_table().properties
    first = [e for e in statistics if e.name in _CLASSIC_STATISTICS or e.descriptor.property not in ("", *shipped)]
    others = [entry for entry in statistics if entry not in first and entry.descriptor not in named]
    return classic + first + (others if choice == "all" else [])


@cache
def classic_names() -> frozenset[str]:
    return frozenset(entry.name for entry in _classic(builtin_table()))


def _classic(table: ElementTable) -> Iterator[Entry]:
    radii, chi, valence = (table.properties[name].source for name in ("r", "chi", "VEC"))
    entries: list[tuple[str, str, str, str, Kind, str]] = [
        ("delta", "atomic size mismatch δ", "%", radii, "mismatch", "r"),
        ("dchi", "spread of Pauling electronegativity Δχ", "", chi, "deviation", "chi"),
        ("dH_mix", "enthalpy of mixing ΔH", "kJ/mol", _PAIRS, "enthalpy", ""),
        ("dS_mix", "entropy of mixing ΔS", "J/mol/K", "ideal solution", "entropy", ""),
        ("VEC", "valence electron concentration", "", valence, "mean", "VEC"),
        ("omega", "Ω = Tm ΔS/|ΔH|", "", f"Yang and Zhang 2012; pairs of {_PAIRS}", "omega", "Tm"),
        ("Lambda", "Λ = ΔS/δ²", "J/mol/K", f"Singh et al. 2014; {radii}", "lambda", "r"),
    ]
    for name, label, unit, source, kind, of in entries:
        yield Entry(name, label, unit, source, Descriptor(kind=kind, property=of))


def _of_pairs(table: ElementTable) -> Iterator[Entry]:
    yield Entry("dH_rms", "root mean square of pair enthalpies", "kJ/mol", _PAIRS, Descriptor(kind="enthalpy_rms"))
    for one in (table.properties[name] for name in _LOCAL):
        descriptor = Descriptor(kind="local", property=one.name)
        yield Entry(f"{one.name}_local", f"local mismatch of {one.label}", one.unit, one.source, descriptor)


def _statistics(one: ElementProperty) -> Iterator[Entry]:
    if one.name in _LATTICES:
        yield Entry(f"{one.name}_share", one.label, one.unit, one.source, Descriptor(kind="mean", property=one.name))
        return
    squared = one.unit and (f"{one.unit}²" if one.unit.isalpha() else f"({one.unit})²")
    kinds: list[tuple[Kind, str, str]] = [
        ("mean", "mean", one.unit),
        ("variance", "var", squared),
        ("mismatch", "mis", "%"),
        ("range", "range", one.unit),
    ]
    for kind, suffix, unit in kinds:
        if kind == "mismatch" and min(one.values.values()) < 0:
            continue  # it divides by the mean, which may then be zero
        descriptor = Descriptor(kind=kind, property=one.name)
        yield Entry(f"{one.name}_{suffix}", f"{kind} of {one.label}", unit, one.source, descriptor)
