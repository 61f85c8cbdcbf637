"""Proposals as plain values, for summary.json and `--json`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from isopleth.alloys.compositions import name_of
from isopleth.design.bayesian import scores
from isopleth.design.brief import Brief, unseen_elements
from isopleth.design.constraints import densities
from isopleth.design.forecast import Forecast
from isopleth.design.neighbours import nearest
from isopleth.design.proposing import Proposals

type Candidate = dict[str, Any]


def summary(proposals: Proposals, wanted: int, seconds: float) -> dict[str, Any]:
    brief = proposals.brief
    forecast = Forecast.of(brief, proposals.points, everything=True)
    rows = described(forecast)
    return {
        "status": "ok" if proposals.solved else "no_solution",
        "screened": proposals.screened,
        "scored": proposals.scored,
        "exhaustive": proposals.exhaustive,
        "seconds": seconds,
        "basis": brief.grid.basis,
        "goals": [goal.text for goal in brief.goals],
        "varied_settings": list(brief.grid.settings),
        "front": len(proposals.front) or None,
        "candidates": rows if proposals.solved else [],
        "nearest_misses": [] if proposals.solved else rows,
        "binding": None if proposals.solved else _binding(proposals, forecast),
        "notes": [*brief.notes, *_notes(proposals, wanted)],
    }


def described(forecast: Forecast) -> list[Candidate]:
    brief, grid = forecast.brief, forecast.brief.grid
    settings = {header: value.repeat(len(forecast)) for header, value in brief.fixed.items()}
    columns: dict[str, Any] = {"alloy": alloy_names(brief, forecast.points), "at": {}, "wt": {}}
    if (alloys := grid.compositions(forecast.points)) is not None:
        for basis in ("at", "wt"):
            percent = grid.percent(forecast.points) if basis == grid.basis else alloys.percent(basis)
            columns[basis] = dict(zip(grid.elements, percent.T, strict=True))
        columns["density"] = densities(grid.elements, alloys.at)
        columns["cost"] = None if brief.prices is None else alloys.wt @ brief.prices
    columns |= {"predicted": {}, "interval": {}, "probability": {}}
    columns["settings"] = grid.chosen(forecast.points) | settings
    for name in brief.parts:
        for key, values in _of_target(forecast, name).items():
            columns.setdefault(key, {})[name] = values
    columns["flag"] = _flags(forecast, columns.pop("flags"))
    columns["score"] = scores(forecast) if any(goal.is_window for goal in brief.goals) else None
    return [_row(columns, index) for index in range(len(forecast))]


def alloy_names(brief: Brief, points: np.ndarray) -> list[str]:
    """With every digit that a step can have."""
    grid, exact = brief.grid, partial(np.format_float_positional, precision=4, trim="-")
    names = (name_of(grid.elements, percent, grid.basis, exact) for percent in grid.percent(points))
    return [name or f"candidate {number}" for number, name in enumerate(names, 1)]


def _of_target(forecast: Forecast, name: str) -> dict[str, Any]:
    part, samples = forecast.brief.parts[name], forecast.samples[name]
    told, near, classes = part.predictions(samples, "map"), nearest(part, samples), part.fit.classes
    measured = np.array(classes)[part.fit.target.astype(int)] if classes else part.fit.target
    columns = {
        "predicted": told[name],
        "axes": forecast.axes[name],
        "flags": told[f"{name} flag"],
        "nearest": {
            "alloy": np.array(part.rows.labels)[near.rows],
            "measured": measured[near.rows],
            "at": near.swapped,
        },
    }
    if not classes:
        interval = np.column_stack([told[f"{name} low"], told[f"{name} high"]])
        return columns | {"interval": interval, "spread": told[f"{name} spread"]}
    likeliest = np.arange(len(forecast)), forecast.predicted[name].argmax(axis=1)
    chances = dict(zip(classes, forecast.predicted[name].T, strict=True))
    return columns | {"probability": chances, "spread": part.fit.spread(forecast.inputs[name])[likeliest]}


def _flags(forecast: Forecast, by_target: dict[str, np.ndarray]) -> list[str]:
    """The reasons that `predict` gives for distrusting a row, each with its targets where there are several."""
    flags = []
    for index, supported in enumerate(forecast.supported):
        reasons: dict[str, list[str]] = {}
        for name, own in by_target.items():
            if own[index]:
                reasons.setdefault(str(own[index]), []).append(name)
        named = [text if len(by_target) == 1 else f"{text} ({', '.join(names)})" for text, names in reasons.items()]
        flags.append("; ".join(named if supported else ["no support", *named]))
    return flags


def _row(columns: Any, index: int) -> Any:
    if isinstance(columns, dict):
        return {key: _row(values, index) for key, values in columns.items()}
    value = None if columns is None else columns[index]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _binding(proposals: Proposals, misses: Forecast) -> dict[str, Any]:
    brief = proposals.brief
    if proposals.unsupported or not brief.limits:
        unseen = {element for name in brief.deciding for element in unseen_elements(brief.parts[name], brief.grid)}
        cause = f", which has no {', '.join(sorted(unseen))}" if unseen else ""
        reason = f"No new alloy of this space lies near the measured data{cause}. --anywhere proposes it all the same."
        return {"goal": "support", "reason": reason}
    goal = min(brief.limits, key=lambda goal: goal.margin(misses.value(goal)[0]))
    value, measured = float(misses.value(goal)[0]), goal.measured(brief.parts[goal.target])
    reason = f"The goal that binds is {goal.text}: the nearest alloy reaches {value:.4g}."
    if goal.label is None and (goal.low > measured.max() or goal.high < measured.min()):
        reason += f" A map never predicts beyond the measurements, {measured.min():.4g} to {measured.max():.4g}."
    return {"goal": goal.text, "target": goal.target, "reached": value, "reason": reason}


def _notes(proposals: Proposals, wanted: int) -> Iterator[str]:
    if proposals.solved and len(proposals.points) < wanted and not len(proposals.front):
        yield f"{wanted} alloys were asked for, but only {len(proposals.points)} were found that meet the goals."
    if proposals.grain:
        yield f"The front was long, and is thinned: it is exact to {proposals.grain:.2g} standard deviations."
    if not proposals.solved and not proposals.exhaustive:
        yield "The grid was searched, not enumerated, so a solution may have been missed."
