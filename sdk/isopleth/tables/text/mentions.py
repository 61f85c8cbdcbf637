"""The temperatures, times and reductions that a text mentions, each in one unit."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from isopleth.alloys.notation import DASHES
from isopleth.tables.units import convert, find_unit, kind_of

type Measure = Literal["T", "t", "pct"]

_SMALL = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMERALS = {word: value for value, word in enumerate(_SMALL.split())}
_NUMERALS |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_SPELT = re.compile(rf"\b(?:({'|'.join(_TENS.split())})[- ])?({'|'.join(_NUMERALS)})\b", re.IGNORECASE)
_PERIOD = r"(?=[- ](?:hour|day|week|minute)\b)"
_NUMBER = r"\d+(?:\.\d+)?"
_UNITS = (
    r"°[CFK]|(?-i:[KC])|kelvins?|celsius|fahrenheit|hours?|hrs?|(?-i:h|d|s|ks)|min(?:ute)?s?|sec(?:ond)?s?|days?|weeks?"
    r"|%|percent|pct|小时|分钟|天|秒"
)
_FIRST_UNIT = r"K|kelvins?|°C|°F|h|hours?|hrs|min|minutes|s|%"
_REWRITES = [
    (r"\^\{?\\circ\}?", "°"),
    (r"\\(?:mathrm|text|rm)|\\[,; ]|[${}]", ""),
    (r"\b(\d+) \(\1\)", r"\1"),
    (r"(?<=\d{3}) ?k\b", " K"),
    (rf"\b(for {_NUMBER}) ?h\b", r"\1 h"),
    (r"(?<=\d),(?=\d{3}\b|\d{3}[^\d])", ""),
    (r"(?<=\d),(?=\d\d?(?!\d|,))", "."),
    (r"\b1 (?=\d{3} ?(?:K|°))", "1"),
    (rf"\bhalf(?:[- ]an?)?{_PERIOD}", "0.5"),
    (rf"\b(?:an?(?: single| full)?|single){_PERIOD}", "1"),
    (r"(\d+) and a half\b", r"\1.5"),
    (r"(?<=\d) (?:full|whole|more|further|consecutive|continuous)\b", ""),
    (r"\bdeg(?:rees?)?\.? ?(?=kelvin|K\b)", ""),
    (r"(?:\bdeg|(?<=\d)deg)(?:rees?)?\.? ?(?:c(?:elsius|entigrade)?\b)|[°*◦] ?C(?![a-z])|(?<=\d) ?o ?C\b|摄氏度", "°C"),
    (r"(?:\bdeg|(?<=\d)deg)(?:rees?)?\.? ?f(?:ahrenheit)?\b|° F\b", "°F"),
    # A unit may come first, as in a form: "time (h): 2", "time in hours: 2".
    (rf"[(\[]({_FIRST_UNIT})[)\]] ?(?:[:=]|of|was|is)? ?({_NUMBER})", r"\2 \1"),
    (rf"(?:(?<![\d ]) |/)({_FIRST_UNIT}) ?[:=] ?({_NUMBER})(?![\d.]* ?(?:{_UNITS})(?![a-z]))", r" \2 \1"),
]
_QUANTITY = re.compile(
    rf"(?<![\d.])(?<![a-z^])(?P<minus>(?<![^\s(=:])-)?(?P<low>{_NUMBER})"
    rf"(?: ?± ?{_NUMBER}| ?(?:-|~|to) ?(?P<high>{_NUMBER}))?"
    rf"[ -]?(?P<unit>{_UNITS})(?![a-z])"
    r"(?P<rate> ?(?:/|per) ?(?:s|sec|second|min|minute|h|hr|hour|pass)\b|[ ·.]?(?:s|min|h) ?\^?-1\b)?",
    re.IGNORECASE,
)
_THINNING = re.compile(
    rf"from (?:a thickness of |about |~)?({_NUMBER}) ?(?:mm )?(?:down )?to (?:about |~)?({_NUMBER}) ?mm"
)
_NOT_A_REDUCTION = re.compile(r" ?(?:wt|at\b\.|vol|pur|[A-Z][a-z]?\d?\b)")


class Mention(NamedTuple):
    measure: Measure
    value: float  # in K, hours or percent
    start: int
    end: int


def normalised(text: str) -> str:
    """With digits for numerals, and one spelling of degrees."""
    text = unicodedata.normalize("NFKC", re.sub("[˚º⁰]", "°", text)).translate(DASHES).replace("_", " ")
    text = _SPELT.sub(lambda m: str(_NUMERALS[m[2].lower()] + _NUMERALS.get((m[1] or "").lower(), 0)), text)
    for word, factor in (("hundred", 100), ("thousand", 1000)):
        text = re.sub(rf"\b(\d+|a) {word},?(?:(?: and)? (\d+))?", partial(_multiplied, factor), text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def _multiplied(factor: int, match: re.Match[str]) -> str:
    return str(factor * int(match[1].replace("a", "1")) + int(match[2] or 0))


def find_mentions(text: str) -> list[Mention]:
    """In a normalised text, in order."""
    mentions: list[Mention] = []
    for one in _quantities(text):
        if mentions and _adds_to(mentions[-1], one, text):
            mentions[-1] = mentions[-1]._replace(value=mentions[-1].value + one.value, end=one.end)
        elif not (mentions and (_repeats(mentions[-1], one, text) or _is_ramp(mentions[-1], one, text))):
            mentions.append(one)
    for match in _THINNING.finditer(text):
        before, after = map(float, match.groups())
        if after < before:
            mentions.append(Mention("pct", 100 * (1 - after / before), *match.span()))
    return sorted(mentions, key=lambda mention: mention.start)


def _adds_to(last: Mention, one: Mention, text: str) -> bool:
    """1 h 20 min"""
    adjacent = text[last.end : one.start].strip() in ("", "and")
    return last.measure == one.measure == "t" and adjacent and one.value <= 1 <= last.value


def _repeats(last: Mention, one: Mention, text: str) -> bool:
    """1063 K (790 °C)"""
    bracketed = text[last.end : one.start].strip(" ~≈") in ("(", "[")
    return last.measure == one.measure and bracketed and abs(one.value - last.value) <= 0.02 * last.value


def _is_ramp(last: Mention, one: Mention, text: str) -> bool:
    """Heated to 1073 K within 30 min"""
    rises = last.measure == "T" and text.endswith("to ", 0, last.start)
    return rises and one.measure == "t" and text[last.end : one.start].strip() in ("in", "within")


def _quantities(text: str) -> Iterator[Mention]:
    for match in _QUANTITY.finditer(text):
        unit = find_unit(match["unit"]) or ""
        value = (float(match["low"]) + float(match["high"] or match["low"])) / 2
        if match["rate"] or (match["unit"] == "C" and value < 50):  # 0.2C is carbon
            continue
        if kind_of(unit) == "temperature":
            yield Mention("T", convert(-value if match["minus"] and unit != "K" else value, unit, "K"), *match.span())
        elif kind_of(unit) == "time":
            yield Mention("t", convert(value, unit, "h"), *match.span())
        elif value < 100 and not _NOT_A_REDUCTION.match(text, match.end()):
            yield Mention("pct", value, *match.span())
