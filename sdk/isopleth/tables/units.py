"""The units that lab sheets use, as they are spelt there."""

import re
import unicodedata
from typing import Any

from isopleth.alloys.notation import stated_basis, without_basis

# Value in the kind's base unit = value × scale + offset.
_SCALES = {
    "K": ("temperature", 1.0, 0.0),
    "°C": ("temperature", 1.0, 273.15),
    "°F": ("temperature", 5 / 9, 273.15 - 32 * 5 / 9),
    "s": ("time", 1 / 3600, 0.0),
    "ks": ("time", 1 / 3.6, 0.0),
    "min": ("time", 1 / 60, 0.0),
    "h": ("time", 1.0, 0.0),
    "day": ("time", 24.0, 0.0),
    "week": ("time", 168.0, 0.0),
    "MPa": ("stress", 1.0, 0.0),
    "GPa": ("stress", 1000.0, 0.0),
    "ksi": ("stress", 6.894757, 0.0),
    "nm": ("length", 1e-3, 0.0),
    "μm": ("length", 1.0, 0.0),
    "mm": ("length", 1e3, 0.0),
    "%": ("share", 1.0, 0.0),
    "ppm": ("share", 1e-4, 0.0),
}
_SPELLINGS = {
    "K": "k kelvin kelvins °k",
    "°C": "°c oc *c ◦c degc deg.c c celsius degreesc degreec degreescelsius degreecelsius",
    "°F": "°f degf fahrenheit degreesf degreesfahrenheit",
    "s": "s sec secs second seconds 秒",
    "ks": "ks",
    "min": "min mins minute minutes 分钟",
    "h": "h hr hrs hour hours 小时",
    "day": "d day days 天",
    "week": "week weeks",
    "MPa": "mpa n/mm2",
    "GPa": "gpa",
    "μm": "μm um micron microns",
    "%": "% pct percent",
    "ppm": "ppm wppm ppmw",
    "%IACS": "%iacs iacs",
}
_OTHERS = "ksi nm mm cm m kg g mg J kJ W kW V mV A N kN Pa kPa bar Hz rpm eV Å T Oe mpy HV HB HRC HRB kgf vol% °"
_KNOWN = {unit.lower(): unit for unit in _OTHERS.split()}
_KNOWN |= {spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_COMPOUND = re.compile(r"(?:1|[^\W\d]{1,4}|°c|%)[\d^.·*-]*(?:/[^\W\d]{1,4}[\d^.·*-]*|/°c)+|[^\W\d]{1,3}\^?-\d|hv[\d.]+")


def find_unit(text: str) -> str | None:
    """The usual spelling of a unit, or None for text that is not one."""
    bare = re.sub(r"^in |[\s()\[\]]|^/", "", unicodedata.normalize("NFKC", text.replace("˚", "°")))
    if (basis := stated_basis(text)) and not without_basis(text).strip(" .,/"):
        return f"{basis}.%"
    return _KNOWN.get(bare.lower()) or (bare if _COMPOUND.fullmatch(bare.lower()) else None)


def kind_of(unit: str) -> str | None:
    return _SCALES[unit][0] if unit in _SCALES else None


def convertible(source: str, target: str) -> bool:
    return _plain(source) == _plain(target) or kind_of(_plain(source)) == (kind_of(_plain(target)) or "")


def convert(values: Any, source: str, target: str) -> Any:
    """A number or an array, between units that are `convertible`."""
    if _plain(source) == _plain(target):
        return values
    (_, scale, offset), (_, new_scale, new_offset) = _SCALES[_plain(source)], _SCALES[_plain(target)]
    return (values * scale + offset - new_offset) / new_scale


def _plain(unit: str) -> str:
    return "%" if unit in ("at.%", "wt.%") else unit if unit in _SCALES else re.sub(r"^hv.*", "hv", unit.lower())
