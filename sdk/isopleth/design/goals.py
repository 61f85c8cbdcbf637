"""What is wanted of an alloy."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from isopleth.design.space import NUMBER
from isopleth.design.tracing import Number
from isopleth.errors import InputError, unknown_name
from isopleth.models import TargetModel
from isopleth.tables.headers import folded

_EXTREME = re.compile(r"(?P<way>max|min)\s*:(?P<name>.+)", re.IGNORECASE)
_BOUND = re.compile(rf"(?P<name>.+?)(?P<sign>>=|<=|[<>≤≥])\s*(?P<limit>{NUMBER})")
_WINDOW = re.compile(rf"(?P<name>.+)=\s*(?P<centre>{NUMBER})\s*(?:\+-|\+/-|±)\s*(?P<width>{NUMBER})\s*(?P<relative>%?)")
_FORMS = "max:HV, min:HV, HV>=270, HV<=300, UTS=300+-20, phase=bcc or phase=bcc>=0.8"


@dataclass(frozen=True)
class Goal:
    """Either an aim, which has a direction, or a limit on one side or both."""

    text: str
    target: str
    label: int | None  # the class whose probability is meant
    scale: float  # the size of a difference that matters: the tolerance, or the spread of the measurements
    direction: int = 0
    low: float = -np.inf
    high: float = np.inf

    @property
    def is_window(self) -> bool:
        return bool(np.isfinite(self.high - self.low))

    def margin(self, value: Number) -> Number:
        """How far inside its limits a value lies, in scales. Negative for a miss."""
        sides = [(value - limit) * sign for limit, sign in ((self.low, 1), (self.high, -1)) if np.isfinite(limit)]
        return reduce(np.minimum, sides) / self.scale

    def merit(self, value: Number) -> Number:
        """More is better."""
        return value * (self.direction / self.scale) if self.direction else self.margin(value)

    def measured(self, part: TargetModel) -> np.ndarray:
        return part.fit.target if self.label is None else 1.0 * (part.fit.target == self.label)

    def of(self, predictions: np.ndarray) -> np.ndarray:
        """The quantity that it is about, from a model's values or probabilities."""
        return predictions if self.label is None else predictions[..., self.label]


def overall_margin(margins: Sequence[Number]) -> Number:
    """The narrowest margin where every limit is met, and else the sum of the shortfalls."""
    if len(margins) < 2:
        return margins[0] if margins else np.float64(0)
    return np.maximum(reduce(np.minimum, margins), 0.0) + sum(np.minimum(margin, 0.0) for margin in margins)


def read_goal(text: str, parts: Mapping[str, TargetModel]) -> Goal:
    text = text.strip()
    if match := _EXTREME.fullmatch(text):
        return replace(_about(match["name"], text, parts), direction=1 if match["way"].lower() == "max" else -1)
    if match := _WINDOW.fullmatch(text):
        centre = float(match["centre"])
        width = float(match["width"]) * (abs(centre) / 100 if match["relative"] else 1)
        if width <= 0:
            raise InputError(f"The tolerance in the goal {text!r} must be positive.")
        return replace(_about(match["name"], text, parts), low=centre - width, high=centre + width, scale=width)
    if match := _BOUND.fullmatch(text):
        goal, limit = _about(match["name"], text, parts), float(match["limit"])
        if goal.label is not None and not 0 <= limit <= 1:
            raise InputError(f"In the goal {text!r}, a probability must lie between 0 and 1.")
        return replace(goal, low=limit) if match["sign"][0] in ">≥" else replace(goal, high=limit)
    if "=" in text and not re.search(r"[<>]=|=[<>]", text) and (goal := _about(text, text, parts)).label is not None:
        return replace(goal, low=0.5)
    raise _malformed(text)


def _about(name: str, text: str, parts: Mapping[str, TargetModel]) -> Goal:
    """`name` is a target, or a target and one of its classes."""
    name = name.strip()
    target, equals, label = (name, "", "") if name in parts else name.partition("=")
    if not target.strip() or (re.search("[<>]", target) and target not in parts):
        raise _malformed(text)
    part = parts[_target(target.strip(), parts)]
    if not (classes := part.fit.classes):
        if equals:
            raise InputError(f"Cannot read the goal {text!r}. A target needs a tolerance, as in {target}=300+-20.")
        return Goal(text, part.name, None, float(part.fit.target.std()) or 1.0)
    if not equals:
        raise InputError(f"{part.name!r} has classes, so the goal must name one, as in {target}={classes[0]}.")
    spellings = list(map(folded, classes))
    if folded(label) not in spellings:
        raise unknown_name(f"class of {part.name}", label.strip(), classes)
    return Goal(text, part.name, spellings.index(folded(label)), 0.5)


def _target(name: str, parts: Mapping[str, TargetModel]) -> str:
    """By its full name or, where that is clear, without its unit."""
    short = [full for full in parts if folded(name) in (folded(full), folded(re.split(r"[(\[,]", full)[0]))]
    if name not in parts and len(short) != 1:
        raise unknown_name("target", name, parts)
    return name if name in parts else short[0]


def _malformed(text: str) -> InputError:
    return InputError(f"Cannot read the goal {text!r}. A goal is written as in {_FORMS}.")
