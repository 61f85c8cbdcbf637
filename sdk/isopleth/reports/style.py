"""The look of every figure. Colours are Okabe and Ito's or viridis, and never the only difference between marks."""

from functools import cache
from itertools import cycle, islice
from typing import Any

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, YELLOW = (
    "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#F0E442",
)  # fmt: skip
WIDE = 8.6  # inches, for a figure across the page
INK, GREY = "#1b1f24", "#8a9099"
TWO_CLASSES = LinearSegmentedColormap.from_list("two classes", ["#7db4d6", "#f8f8f6", "#eda877"])

_FONT = "DejaVu Sans"
_OTHER_SCRIPTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei", "Arial Unicode MS")


def marks(count: int) -> list[tuple[str, str]]:
    """A colour and a marker for each of `count` classes or series. No two of the first 63 are alike."""
    colours = cycle([BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, YELLOW])
    return list(islice(zip(colours, cycle("o^sDvPX<>"), strict=False), count))


def settings() -> dict[Any, Any]:
    installed = font_manager.get_font_names()
    return {
        "font.family": [_FONT, *(name for name in _OTHER_SCRIPTS if name in installed)],
        "font.size": 9.5,
        "text.parse_math": False,  # a $ in a column's name is a dollar sign
        "mathtext.fontset": "dejavuserif",
        "axes.edgecolor": INK,
        "axes.titlesize": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.limits": (-3, 5),
        "legend.frameon": False,
        "legend.fontsize": 8.5,
        "xtick.labelsize": 8.5,
        "ytick.labelsize": 8.5,
        "svg.hashsalt": "isopleth",  # the same figure gives the same file
    }


def small_axes(figure: Figure) -> Axes:
    """For a figure of which two stand side by side."""
    figure.set_size_inches(4.3, 3.3)
    return figure.add_subplot()


def drawable(text: str) -> bool:
    """Whether the font that comes with matplotlib has every character."""
    return all(character.isspace() or ord(character) in _characters() for character in text)


def shortened(text: str, length: int = 32) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"


@cache
def _characters() -> frozenset[int]:
    return frozenset(font_manager.get_font(font_manager.findfont(_FONT)).get_charmap())
