"""The whole fit, as it runs on all rows and again inside each fold: selection, then the search."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from isopleth.formulas import parse_formula
from isopleth.maps import MapFit, SearchSettings
from isopleth.maps.fitting import fit_maps
from isopleth.plans import Plan, spanning
from isopleth.validation.examples import Examples
from isopleth.validation.importance import measure_inputs, rejected
from isopleth.validation.tuning import TRIALS, Tuning


@dataclass(frozen=True)
class Procedure:
    settings: SearchSettings
    select: int | None
    seed: int
    trials: int = TRIALS

    @property
    def tuning(self) -> Tuning:
        return Tuning(self.seed, self.trials)

    def asked_for(self, names: tuple[str, ...]) -> list[str]:
        """The inputs that the user requires, or wrote into a formula."""
        typed = (*self.settings.start_formulas, *self.settings.fixed_formulas)
        return [*self.settings.require, *(name for text in typed for name in parse_formula(text, names).inputs)]

    def mentioned(self, names: tuple[str, ...]) -> list[str]:
        """The inputs that the settings refer to, which every fold must therefore have."""
        return [*self.asked_for(names), *self.settings.forbid, *self.settings.units]

    def sharing_time(self, parts: int) -> Self:
        """For one of several fits that run in turn under one time limit."""
        limit = self.settings.time_limit
        return self._with(time_limit=limit / parts) if limit else self

    def narrowed(self, rows: Examples) -> Plan[Self]:
        """The procedure with selection done, and the inputs that it rejects forbidden."""
        allowed = rows.without(self.settings.forbid)
        if self.select is None or self.select >= len(allowed.names):
            return self
        measures = yield from spanning(measure_inputs(allowed, self.seed), 0, 0)
        dropped = rejected(allowed.names, measures, self.select, self.asked_for(rows.names))
        return replace(self._with(forbid=(*self.settings.forbid, *dropped)), select=None)

    def search(self, rows: Examples) -> Plan[MapFit]:
        target = rows.target.astype(np.intp) if rows.classes else rows.target
        return fit_maps(
            rows.inputs,
            rows.names,
            target,
            classes=rows.classes,
            groups=rows.groups,
            settings=self.settings,
            seed=self.seed,
            preferences=rows.familiarity,
        )

    def _with(self, **changes: object) -> Self:
        return replace(self, settings=self.settings.model_copy(update=changes))
