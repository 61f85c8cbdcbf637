"""Formulas as mathematics, for the page and for the axes of a map."""

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser
from matplotlib.text import Text

from isopleth.formulas import Formula
from isopleth.reports.style import drawable

_LARGEST, _SMALLEST = 11.0, 6.5  # points
_ON_PAGE = 14.0


def label_axis(label: Text, number: int, formula: Formula, room: float) -> None:
    """The formula, as large as fits into `room` points; only its name where that would be too small to read."""
    text, is_math = _equation(number, formula)
    size = min(_LARGEST, _LARGEST * room / _extent(text, is_math, _LARGEST)[0])
    if size < _SMALLEST:
        text, is_math, size = f"$X_{number}$", True, _LARGEST
    label.set(text=text, fontsize=size, parse_math=is_math)


def draw_formulas(formulas: tuple[Formula, Formula], figure: Figure) -> None:
    equations = [_equation(number, formula) for number, formula in enumerate(formulas, 1)]
    widths, heights = zip(*(_extent(*equation, _ON_PAGE) for equation in equations), strict=True)
    figure.set_size_inches((max(widths) + 12) / 72, (2 * max(heights) + 28) / 72)
    for (text, is_math), y in zip(equations, (0.75, 0.25), strict=True):
        figure.text(2 / figure.bbox.width, y, text, fontsize=_ON_PAGE, va="center", parse_math=is_math)


def _equation(number: int, formula: Formula) -> tuple[str, bool]:
    if drawable(latex := formula.latex()):
        return f"$X_{number} = {latex.replace(_FRACTION, _TALL_FRACTION)}$", True
    return f"X{'₁₂'[number - 1]} = {formula}", False


def _extent(text: str, is_math: bool, size: float) -> tuple[float, float]:
    if not is_math:
        return size * sum(0.6 if drawable(character) else 1 for character in text), size
    parsed = MathTextParser("path").parse(text, dpi=72, prop=FontProperties(size=size))
    return parsed.width, parsed.height


_FRACTION, _TALL_FRACTION = r"\frac{", r"\dfrac{"
