"""Names that list percentages: `Ti-6Al-4V`, `60Sn-40Pb`, `80Ni20Cr`, `Fe bal., Cr 18, Ni 8`."""

import re
from dataclasses import replace

from isopleth.alloys.compositions import ROUNDING, Alloy, Basis, Compositions
from isopleth.alloys.elements import find_symbol
from isopleth.alloys.subscripts import LETTER_FOR_AMOUNT, NOT_A_SYMBOL, NUMBER, NotationError, read_subscripts

BALANCE = r"(?:[Bb]al(?:ance)?|BAL|[Rr]em(?:ainder)?|[Rr]est)(?![a-z])\.?"
_LISTS = re.compile(rf"^\d|[-,;:=]|{BALANCE}")
_HOST_FIRST = re.compile(rf"([A-Z][a-z]?)[ :=(-]*{BALANCE}\)?")
_HOST_LAST = re.compile(rf"{BALANCE}[ :]*([A-Z][a-z]?)")
_AMOUNT_FIRST, _AMOUNT_LAST = rf"({NUMBER}) *%? *([A-Za-z]+)", rf"([A-Za-z]+)[ :=]*({NUMBER}) *%?"
_ADDITION = re.compile(f"{_AMOUNT_FIRST}|{_AMOUNT_LAST}")


def lists_percentages(name: str) -> bool:
    return bool(_LISTS.search(name))


def read_percentages(name: str, basis: Basis) -> Alloy:
    """The first part is the balance, unless it has an amount or another is marked as the balance."""
    host, *parts = _parts(name)
    if _ADDITION.fullmatch(host):
        return _without_host(_additions([host, *parts]), basis)
    base = read_subscripts(find_symbol(host) or host, "at")
    added = _additions(parts)
    rest = 100 - sum(added.values())
    if rest <= 0:
        raise NotationError(f"its additions total {100 - rest:g} %, which leaves nothing for {host}")
    if twice := added.keys() & base.amounts.keys():
        raise NotationError(f"it names {min(twice)} twice")
    shares = Compositions.of_alloys([base])
    amounts = {
        element: rest * share / 100
        for element, share in zip(shares.elements, shares.percent(basis)[0].tolist(), strict=True)
    }
    return replace(base, amounts=amounts | added, basis=basis)


def _parts(name: str) -> list[str]:
    """In `18Cr 8Ni bal Fe` the word marks the element after it, and in `Fe bal Cr18 Ni8` the one before."""
    order = (_HOST_LAST, _HOST_FIRST) if name[0].isdigit() else (_HOST_FIRST, _HOST_LAST)
    if marked := order[0].search(name) or order[1].search(name):
        return [marked[1], *_run_together(f"{name[: marked.start()]} {name[marked.end() :]}")]
    return _run_together(name) if name[0].isdigit() else [part.strip() for part in re.split("-+|[,;]", name)]


def _run_together(text: str) -> list[str]:
    """Additions with or without anything between them. What is left over comes last, to be refused."""
    text = text.strip(" -,;")
    addition = re.compile(_AMOUNT_FIRST if text[:1].isdigit() else _AMOUNT_LAST)
    parts: list[str] = []
    while match := addition.match(text) or _ADDITION.match(text):
        parts.append(match[0])
        text = text[match.end() :].lstrip(" -,;")
    return [*parts, text] if text else parts


def _without_host(amounts: dict[str, float], basis: Basis) -> Alloy:
    total = sum(amounts.values())
    if abs(total - 100) > ROUNDING:
        raise NotationError(f"its parts total {total:g} %, and it does not begin with the element that is the balance")
    return Alloy({element: 100 * amount / total for element, amount in amounts.items()}, basis)


def _additions(parts: list[str]) -> dict[str, float]:
    amounts: dict[str, float] = {}
    for part in parts:
        if find_symbol(part):
            raise NotationError(f"it does not say how much {part} there is")
        if part[:1] in ("x", "y", "z") and find_symbol(part[1:]):
            raise NotationError(LETTER_FOR_AMOUNT)
        if not (match := _ADDITION.fullmatch(part)):
            raise NotationError(f"{part!r} is not an amount and an element, such as 6Al")
        element = _element(match[2] or match[3])
        if element in amounts:
            raise NotationError(f"it names {element} twice")
        amounts[element] = float(match[1] or match[4])
    return amounts


def _element(written: str) -> str:
    if written == "RE":
        raise NotationError("RE does not say which rare earths there are (rhenium is Re)")
    if not (element := find_symbol(written)):
        raise NotationError(f"{written!r} {NOT_A_SYMBOL}")
    return element
