"""Names whose numbers follow their elements: `Al0.5CoCrFeNi`, `(Fe72Mo4B24)96Dy4`."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from isopleth.alloys.compositions import ROUNDING, Alloy, Basis
from isopleth.alloys.elements import SYMBOLS

NUMBER = r"(?:\d+(?:\.\d+)?|\.\d+)"
_TOKEN = re.compile(rf" *(?:(?P<open>[(\[{{])|(?P<head>[A-Z][a-z]*|[)\]}}]) *(?P<number>{NUMBER})?|(?P<other>.+))")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_MAX_DEPTH = 8

LETTER_FOR_AMOUNT = "it has a letter in place of an amount"
NOT_A_SYMBOL = "is not an element's symbol (a grade or trade name does not tell the contents)"


class NotationError(Exception):
    """Why a name gives no composition, as the end of a sentence."""


class _Part(NamedTuple):
    """An element or a bracketed group, with the number after it."""

    amounts: dict[str, float]
    number: float | None
    bracketed: bool

    def scaled(self, shared: bool) -> dict[str, float]:
        """A group either shares its number among its elements, or multiplies each by it."""
        if self.number is None:
            return self.amounts
        factor = self.number / sum(self.amounts.values()) if shared else self.number
        return {element: amount * factor for element, amount in self.amounts.items()}


def read_subscripts(name: str, basis: Basis) -> Alloy:
    """`basis` applies where the numbers are percentages. Ratios always count atoms."""
    notes: list[str] = []
    parts = _parts(_TOKEN.finditer(name), [], notes)
    amounts = _combine(parts, notes)
    total = sum(amounts.values())
    if len(parts) > 3 and name.isalpha() and name.isupper():
        raise NotationError("in capitals alone, its symbols cannot be told apart. Write CuNi, not CUNI")
    if not _is_whole(total):
        _refuse_grades(parts)
        notes += _doubts(parts, total)
    percent = {element: 100 * amount / total for element, amount in amounts.items() if amount > 0}
    return Alloy(percent, basis if _is_nearly_percent(total) else "at", tuple(dict.fromkeys(notes)))


def _parts(tokens: Iterator[re.Match[str]], opened: list[str], notes: list[str]) -> list[_Part]:
    """The parts of one level. Inside brackets, the last stands for the closing bracket and holds its number."""
    parts = []
    for token in tokens:
        head, number = token["head"], float(token["number"]) if token["number"] else None
        if token["open"]:
            if len(opened) == _MAX_DEPTH:
                raise NotationError(f"its brackets are more than {_MAX_DEPTH} deep")
            *inner, closing = _parts(tokens, [*opened, token["open"]], notes)
            parts.append(closing._replace(amounts=_combine(inner, notes)))
        elif head in SYMBOLS:
            parts.append(_Part({head: 1.0}, number, bracketed=False))
        elif opened and head == _CLOSING[opened[-1]]:
            return [*parts, _Part({}, number, bracketed=True)]
        else:
            raise NotationError(_why_not(head or token["other"]))
    if opened:
        raise NotationError("a bracket is not closed")
    return parts


def _why_not(text: str) -> str:
    if text in _CLOSING.values():
        return "its brackets do not match"
    if (text[:-1] in SYMBOLS and text[-1] in "xyz") or re.match(r"[xyz](?![a-z])", text):
        return LETTER_FOR_AMOUNT
    return f"{text!r} {NOT_A_SYMBOL}"


def _combine(parts: list[_Part], notes: list[str]) -> dict[str, float]:
    """Whichever reading of the brackets totals 100 or 1 applies. Where that does not decide, a note says so."""
    elements = Counter(element for part in parts if not part.bracketed for element in part.amounts)
    if twice := [element for element, count in elements.items() if count > 1]:
        raise NotationError(f"it names {twice[0]} twice")
    shared = _added(parts, shared=True)
    if not any(shared.values()):
        raise NotationError("it holds no element")
    if not any(part.bracketed for part in parts):
        return shared
    multiplied = _added(parts, shared=False)
    totals = sum(shared.values()), sum(multiplied.values())
    if _is_whole(totals[0]) or all(math.isclose(shared[e] / totals[0], multiplied[e] / totals[1]) for e in shared):
        return shared
    if _is_whole(totals[1]) or (_is_nearly_percent(totals[1]) and not _is_nearly_percent(totals[0])):
        notes.append("A bracket's number multiplies each element inside, since only that reading adds up")
        return multiplied
    if any(part.bracketed and "O" in part.amounts for part in parts) and not _is_nearly_percent(totals[0]):
        notes.append("A bracket that holds oxygen is read as in a chemical formula: its number multiplies each element")
        return multiplied
    notes.append("A bracket's elements share its number; a chemical formula would multiply each of them by it")
    return shared


def _added(parts: list[_Part], shared: bool) -> dict[str, float]:
    amounts: dict[str, float] = {}
    for part in parts:
        for element, amount in part.scaled(shared).items():
            amounts[element] = amounts.get(element, 0.0) + amount
    return amounts


def _refuse_grades(parts: list[_Part]) -> None:
    """`H13`, `Ti6Al4V` and `CuZn30` parse as molar ratios, which nobody means by them."""
    if any(part.bracketed for part in parts):
        return
    numbers = [part.number for part in parts if part.number is not None]
    if len(parts) == 1 or max(numbers, default=0) > 100:
        raise NotationError("it looks like a grade, which does not tell the contents")
    lost_dashes = len(numbers) == len(parts) - 1 > 1 and parts[-1].number is None and max(numbers) >= 4
    if lost_dashes or (len(numbers) < len(parts) and max(numbers, default=0) >= 10):
        raise NotationError(
            "its numbers may be percentages or molar ratios. Write percentages as in Ti-6Al-4V, "
            "and ratios with a number after every element"
        )


def _doubts(parts: list[_Part], total: float) -> list[str]:
    if _is_nearly_percent(total):
        return ["The amounts do not total 100, and are scaled to it"]
    first, *others = parts
    if first.number is None and len(others) <= 2 and any((part.number or 0) >= 3 for part in others):
        return ["The numbers are read as molar ratios, not as the percentages of a designation such as AlMg3"]
    return []


def _is_whole(total: float) -> bool:
    return abs(total - 100) <= ROUNDING or abs(100 * total - 100) <= ROUNDING


def _is_nearly_percent(total: float) -> bool:
    return 90 <= total <= 110
