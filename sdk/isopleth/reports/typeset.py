"""Formulas as mathematics, for the page and for the axes of a map."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser
from matplotlib.ticker import ScalarFormatter

from isopleth.formulas import Formula
from isopleth.reports.style import drawable

_LARGEST, _SMALLEST = 10.5, 6.0  # points
_ON_PAGE = 14.0
_FRACTION, _TALL_FRACTION = r"\frac{", r"\dfrac{"


class PowersOfTen(ScalarFormatter):
    """×10⁶ in place of 1e6."""

    def get_offset(self) -> str:
        exponent = super().get_offset().partition("e")[2]
        return exponent and f"×10{exponent.translate(str.maketrans('−0123456789', '⁻⁰¹²³⁴⁵⁶⁷⁸⁹'))}"


def label_axes(axes: Axes, formulas: tuple[Formula, Formula]) -> None:
    """Both formulas in one size, as large as fits; only the name of one that would be too small to read."""
    rooms = 1.04 * np.array(axes.bbox.size) * 72 / axes.figure.dpi
    equations = [_equation(number, formula) for number, formula in enumerate(formulas, 1)]
    sizes = [_LARGEST * room / _extent(*each, _LARGEST)[0] for each, room in zip(equations, rooms, strict=True)]
    common = min(_LARGEST, *(size if size >= _SMALLEST else _LARGEST for size in sizes))
    for number, axis, equation, size in zip((1, 2), (axes.xaxis, axes.yaxis), equations, sizes, strict=True):
        text, is_math = equation if size >= _SMALLEST else (f"$X_{number}$", True)
        axis.label.set(text=text, fontsize=common, parse_math=is_math)
        axis.labelpad = 7


def draw_formulas(formulas: tuple[Formula, Formula], figure: Figure) -> None:
    equations = [_equation(number, formula) for number, formula in enumerate(formulas, 1)]
    widths, heights = zip(*(_extent(*equation, _ON_PAGE) for equation in equations), strict=True)
    width, height = max(widths) + 12, sum(heights) + 24
    figure.set_size_inches(width / 72, height / 72)
    for (text, is_math), y, side in zip(equations, (1 - 4 / height, 4 / height), ("top", "bottom"), strict=True):
        figure.text(2 / width, y, text, fontsize=_ON_PAGE, va=side, parse_math=is_math)


def _equation(number: int, formula: Formula) -> tuple[str, bool]:
    if drawable(latex := formula.latex()):
        return f"$X_{number} = {latex.replace(_FRACTION, _TALL_FRACTION)}$", True
    return f"X{'₁₂'[number - 1]} = {formula}", False


def _extent(text: str, is_math: bool, size: float) -> tuple[float, float]:
    if not is_math:
        return size * sum(0.6 if drawable(character) else 1 for character in text), size
    parsed = MathTextParser("path").parse(text, dpi=72, prop=FontProperties(size=size))
    return parsed.width, parsed.height
