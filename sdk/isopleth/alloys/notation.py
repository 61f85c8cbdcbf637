"""Alloy names, as metallurgists write them."""

import re
import unicodedata
from dataclasses import replace

from isopleth.alloys.compositions import ROUNDING, Alloy, Basis, Compositions
from isopleth.alloys.elements import find_symbol
from isopleth.alloys.subscripts import NUMBER, NotationError, read_subscripts
from isopleth.errors import InputError

MAX_NAME_LENGTH = 300

_WEIGHT = r"(?:wt|weight|mass|gew|w/w|ma)"
_ATOMS = r"(?:at|atomic|atom|mol|mole|molar)"
_BASES: dict[Basis, re.Pattern[str]] = {
    "wt": re.compile(rf"(?<![a-z]){_WEIGHT}[ ._-]*(?:%|pct|percent|frac[a-z]*)|% ?{_WEIGHT}\b|质量[分百]|重量", re.I),
    "at": re.compile(
        rf"(?<![a-z]){_ATOMS}[ ._-]*(?:%|pct|percent|frac[a-z]*|ratio)|% ?{_ATOMS}\b|原子[分百比]|摩尔", re.I
    ),
}
_MARKUP = re.compile(r"</?sub>|\$|_\{([\d.]*)\}|_")
_ADDITION = re.compile(rf"({NUMBER}) *%? *([A-Za-z]+)|([A-Za-z]+) *({NUMBER}) *%?")
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))


class BasisNeededError(InputError):
    """A name such as Ti-6Al-4V, of which nothing tells whether it counts atoms or weight."""


def parse_alloy(text: str, basis: Basis | None = None, *, subscripts: Basis = "at") -> Alloy:
    """Read one name. `basis` is that of `Ti-6Al-4V`, `subscripts` that of `Fe70Cr20Ni10`; the name's own wins."""
    try:
        if len(text) > MAX_NAME_LENGTH:
            raise NotationError(f"it is longer than {MAX_NAME_LENGTH} characters")
        stated = stated_basis(text)
        name = _plain(text)
        if "-" not in name:
            return read_subscripts(name, stated or subscripts)
        alloy = _read_dashes(name, stated or basis or "at")
    except NotationError as cause:
        raise InputError(f"{text[:60]!r} gives no composition: {cause}.") from None
    if not (stated or basis):
        raise BasisNeededError(f"{text!r} may be in at.% or in wt.%. Say which, with --basis at or --basis wt.")
    return alloy


def subscript_basis(names: list[str], basis: Basis | None) -> Basis:
    """Subscripts count atoms, unless wt.% was asked for and there is no other name that it could apply to."""
    return "wt" if basis == "wt" and not any("-" in _plain(name) for name in names) else "at"


def stated_basis(text: str) -> Basis | None:
    """The basis that a name, header or title spells out, if it is just one."""
    found = [basis for basis, pattern in _BASES.items() if pattern.search(text)]
    return found[0] if len(found) == 1 else None


def without_basis(text: str) -> str:
    for pattern in _BASES.values():
        text = pattern.sub(" ", text)
    return re.sub(r"[(\[] *(?:in *)?\.? *[)\]]", "", text)


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(DASHES).replace("\N{ZERO WIDTH SPACE}", "")
    if all(pattern.search(text) for pattern in _BASES.values()):
        raise NotationError("it mixes at.% and wt.%")
    text = without_basis(_MARKUP.sub(lambda match: match[1] or "", text))
    return " ".join(re.sub(r"(?<=\d),(?=\d)", ".", text).split())


def _read_dashes(name: str, basis: Basis) -> Alloy:
    """`Ti-6Al-4V`, where the first part is the balance, or `60Sn-40Pb`, where there is none."""
    host, *parts = (part.strip() for part in name.split("-"))
    if _ADDITION.fullmatch(host):
        return _without_host(_additions([host, *parts]), basis)
    added = _additions(parts)
    rest = 100 - sum(added.values())
    if rest <= 0:
        raise NotationError(f"its additions total {100 - rest:g} %, which leaves nothing for {host}")
    base = read_subscripts(find_symbol(host) or host, "at")
    if twice := added.keys() & base.amounts.keys():
        raise NotationError(f"it names {min(twice)} twice")
    shares = Compositions.of_alloys([base])
    amounts = {
        element: rest * share / 100
        for element, share in zip(shares.elements, shares.percent(basis)[0].tolist(), strict=True)
    }
    return replace(base, amounts=amounts | added, basis=basis)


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
        match = _ADDITION.fullmatch(part)
        element = find_symbol(match[2] or match[3]) if match else None
        if not match or not element:
            raise NotationError(f"{part!r} is not an amount and an element, such as 6Al")
        if element in amounts:
            raise NotationError(f"it names {element} twice")
        amounts[element] = float(match[1] or match[4])
    return amounts
