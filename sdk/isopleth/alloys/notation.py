"""Alloy names, as metallurgists write them."""

import re
import unicodedata
from dataclasses import replace

from isopleth.alloys.compositions import Alloy, Basis
from isopleth.alloys.percentages import BALANCE, lists_percentages, read_percentages
from isopleth.alloys.subscripts import NotationError, read_subscripts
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
_PADDING = re.compile(r"^(?:(?:high[- ]purity|pure|cp)[- ]+|纯)| (?:alloy|steel|[re]?hea|mea|bmg)$|合金$", re.I)
_REMARK = re.compile(rf" ?\((?!{BALANCE})(?:[a-z]{{2}}|[A-Z][a-z]{{2}}|As[- ][a-z]|T\d)[^()]*\)$")
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))


def parse_alloy(text: str, basis: Basis | None = None, *, subscripts: Basis = "at") -> Alloy:
    """Read one name. `basis` is that of `Ti-6Al-4V`, `subscripts` that of `Fe70Cr20Ni10`; the name's own wins."""
    try:
        return _parse(text, basis, subscripts)
    except NotationError as cause:
        raise InputError(f"{text[:60]!r} gives no composition: {cause}.") from None


def _parse(text: str, basis: Basis | None, subscripts: Basis) -> Alloy:
    if len(text) > MAX_NAME_LENGTH:
        raise NotationError(f"it is longer than {MAX_NAME_LENGTH} characters")
    if all(pattern.search(text) for pattern in _BASES.values()):
        raise NotationError("it mixes at.% and wt.%")
    stated, (name, remark) = stated_basis(text), _plain(text)
    if not lists_percentages(name):
        alloy = read_subscripts(name, stated or subscripts)
    else:
        alloy = read_percentages(name, stated or basis or "at")
        if not (stated or basis):
            raise InputError(f"{text!r} may be in at.% or in wt.%. Say which, with --basis at or --basis wt.")
    return replace(alloy, notes=(*alloy.notes, "A remark in brackets after a name is not read")) if remark else alloy


def needs_basis(text: str) -> bool:
    """Whether it is a name such as Ti-6Al-4V, of which nothing tells whether it counts atoms or weight."""
    return lists_percentages(_plain(text)[0]) and not stated_basis(text)


def subscript_basis(names: list[str], basis: Basis | None) -> Basis:
    """Subscripts count atoms, unless wt.% was asked for and there is no other name that it could apply to."""
    return "wt" if basis == "wt" and not any(lists_percentages(_plain(name)[0]) for name in names) else "at"


def stated_basis(text: str) -> Basis | None:
    """The basis that a name, header or title spells out, if it is just one."""
    found = [basis for basis, pattern in _BASES.items() if pattern.search(text)]
    return found[0] if len(found) == 1 else None


def without_basis(text: str) -> str:
    for pattern in _BASES.values():
        text = pattern.sub(" ", text)
    return re.sub(r"[(\[] *(?:in *)?\.? *[)\]]", "", text)


def _plain(text: str) -> tuple[str, bool]:
    """The name alone, in ASCII where it has a look-alike, and whether a remark such as "(as-cast)" followed it."""
    text = unicodedata.normalize("NFKC", text[:MAX_NAME_LENGTH]).translate(DASHES).replace("\N{ZERO WIDTH SPACE}", "")
    text = without_basis(_MARKUP.sub(lambda match: match[1] or "", text))
    name, remarks = _REMARK.subn("", " ".join(re.sub(r"(?<=\d),(?=\d)", ".", text).split()))
    return _PADDING.sub("", name), bool(remarks)
