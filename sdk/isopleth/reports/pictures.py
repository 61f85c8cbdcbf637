"""From a function that draws to SVG, PNG and the places where a pointer finds a sample."""

import io
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text

from isopleth.plans import Plan, Record, Round
from isopleth.reports import style

DOTS_PER_INCH = 300
MOST_VECTOR_POINTS = 2000  # more make an SVG slow to open, so they are drawn as an image inside it
MOST_NAMED_PLACES = 5000
_drawing = threading.Lock()  # matplotlib's settings and its typesetter are global


class Named(NamedTuple):
    """Points of a plot that tell their names on hovering."""

    axes: Axes
    points: np.ndarray
    names: Sequence[str]


# It sets the figure's size and fills it. A `functools.partial` of a module's function, as for any task.
type Drawing = Callable[[Figure], Sequence[Named] | None]


@dataclass(frozen=True)
class Picture:
    svg: bytes
    png: bytes
    size: Sequence[float]  # in points
    spots: Sequence[tuple[float, float, str]]  # in points from the top left


def draw_all(drawings: Mapping[str, Drawing]) -> Plan[dict[str, Picture]]:
    records = yield Round([partial(_render, drawing) for drawing in drawings.values()], "Drawing the figures", 1)
    return {name: Picture(**record) for name, record in zip(drawings, records, strict=True)}


def picture_files(pictures: Mapping[str, Picture]) -> dict[str, bytes]:
    return {f"{name}.{kind}": getattr(picture, kind) for name, picture in pictures.items() for kind in ("svg", "png")}


def _render(drawing: Drawing) -> Record:
    with _drawing, matplotlib.style.context(["default", style.settings()]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure(layout="constrained", dpi=72)
        named = drawing(figure) or ()
        if figure.axes:
            ConstrainedLayoutEngine().execute(figure)
        figure.set_layout_engine(None)  # laid out once, so that both files and the hovering agree on where things are
        # Letters are kept as outlines, which look the same everywhere, unless only the reader's fonts have them.
        outlines = all(style.drawable(text.get_text()) for text in figure.findobj(Text))
        matplotlib.rcParams["svg.fonttype"] = "path" if outlines else "none"
        return {
            "svg": _saved(figure, "svg", metadata={"Date": None}),
            "png": _saved(figure, "png", pil_kwargs={"compress_level": 3}),
            "size": list(map(float, figure.bbox.size)),
            "spots": [spot for points in named for spot in _spots(points, figure.bbox.height)],
        }


def _saved(figure: Figure, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=kind, dpi=DOTS_PER_INCH, **options)
    return file.getvalue()


def _spots(named: Named, height: float) -> list[tuple[float, float, str]]:
    """Rows that fall on one place share a spot, which names the first few."""
    places: dict[tuple[float, float], list[str]] = {}
    for (x, y), name in zip(named.axes.transData.transform(named.points).tolist(), named.names, strict=True):
        if named.axes.bbox.padded(1).contains(x, y):
            places.setdefault((round(x * 2) / 2, round((height - y) * 2) / 2), []).append(name)
    return [(*place, _listed(names)) for place, names in places.items()][:MOST_NAMED_PLACES]


def _listed(names: list[str], most: int = 6) -> str:
    return "\n".join(names[:most]) + (f"\nand {len(names) - most} more" if len(names) > most else "")
