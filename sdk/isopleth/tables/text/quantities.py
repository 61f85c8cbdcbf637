"""Temperatures, times, reductions and kinds of step, as numbers that a formula can name."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, Self

import numpy as np

from isopleth.stored import Stored
from isopleth.tables.text.components import Feature, thinned
from isopleth.tables.text.mentions import Measure
from isopleth.tables.text.steps import HEAT_TREATMENTS, Step, read_steps

# A step that did not take place is one at room temperature, for no time and with no reduction.
_UNTREATED: dict[Measure, float] = {"T": 298.15, "t": 0.0, "pct": 0.0}
_MEASURES: dict[Measure, tuple[str, str]] = {"T": ("temperature", "K"), "t": ("time", "h"), "pct": ("reduction", "%")}
# For each kind of step: the name of its flag, what it is called, and the quantities that it has.
_KINDS: dict[str, tuple[str, str, tuple[Measure, ...]]] = {
    "homog": ("homogenised", "homogenisation", ("T", "t")),
    "solution": ("solutionised", "solution treatment or austenitising", ("T", "t")),
    "anneal": ("annealed", "annealing", ("T", "t")),
    "age": ("aged", "ageing", ("T", "t")),
    "temper": ("tempered", "tempering", ("T", "t")),
    "sinter": ("sintered", "sintering", ("T", "t")),
    "last": ("heat_treated", "last heat treatment", ("T", "t")),
    "hot": ("hot_worked", "hot working", ("T", "pct")),
    "cold": ("cold_worked", "cold working", ("pct",)),
    "mill": ("milled", "milling", ("t",)),
    "cast": ("cast", "melting or casting", ()),
    "printed": ("printed", "additive manufacturing", ()),
    "quench": ("quenched", "quenching", ()),
    "air": ("air_cooled", "cooling in air", ()),
    "furnace": ("furnace_cooled", "slow cooling", ()),
}
_FEATURES = {
    feature.name: feature
    for kind, (flag, label, measures) in _KINDS.items()
    for feature in (
        *(Feature(f"{kind}_{m}", f"{_MEASURES[m][0]} of the {label}", _MEASURES[m][1]) for m in measures),
        Feature(flag, f"1 where the text tells of {label.removeprefix('last ')}, else 0"),
    )
}


class Quantities(Stored):
    kind: Literal["quantities"] = "quantities"
    names: tuple[str, ...]

    @classmethod
    def learn(cls, texts: list[str]) -> Self:
        """Keep the quantities that vary between these texts, and of equal ones the first."""
        columns = cls(names=tuple(_FEATURES)).encode(thinned(texts))
        varied = {name: column for name, column in columns.items() if len(np.unique(column[~np.isnan(column)])) > 1}
        firsts = {column.tobytes(): name for name, column in reversed(varied.items())}
        return cls(names=tuple(name for name in varied if name in firsts.values()))

    def features(self) -> list[Feature]:
        return [_FEATURES[name] for name in self.names]

    def encode(self, texts: Sequence[str]) -> dict[str, np.ndarray]:
        read = {text: read_quantities(text) for text in set(texts)}
        return {name: np.array([read[text][name] for text in texts], dtype=float) for name in self.names}


@lru_cache(maxsize=50_000)  # every fold reads the same texts
def read_quantities(text: str) -> dict[str, float]:
    """NaN for a blank text, and for a step that is named without its value. Of repeated steps the last counts."""
    if not text:
        return dict.fromkeys(_FEATURES, np.nan)
    steps, values = read_steps(text), {}
    for kind, (flag, _, measures) in _KINDS.items():
        own = [step for step in steps if step.kind == kind or (kind == "last" and step.kind in HEAT_TREATMENTS)]
        values[flag] = float(bool(own))
        values |= {f"{kind}_{measure}": _last_value(own, measure) for measure in measures}
    return values


def _last_value(steps: list[Step], measure: Measure) -> float:
    """A temperature and a time come from one step."""
    if not steps:
        return _UNTREATED[measure]
    anchor: Measure = "T" if measure == "t" and any("T" in step.values for step in steps) else measure
    return next((step.values.get(measure, np.nan) for step in reversed(steps) if anchor in step.values), np.nan)
