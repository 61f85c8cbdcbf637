import csv
import io
from functools import partial

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.patches import FancyArrowPatch

from isopleth.reports.map_figure import map_figure
from isopleth.reports.page import file_stems
from isopleth.reports.pictures import draw_all
from isopleth.reports.typeset import draw_formulas
from tests.support import sheets
from tests.support.browser import hovered_name, opened
from tests.support.plans import run, run_job

MARKUP = '=1+1<img src=x onerror="alert(1)">$x^$'


def test_the_report_is_one_offline_page_whose_points_name_their_alloys(tmp_path):
    files, table = sheets.alloy_files(), sheets.alloys()
    with opened(files["report.html"], tmp_path) as page:
        assert page.locator("h2").all_text_contents() == ["HV", "phase", "How the table was read"]
        assert page.locator("h3").all_text_contents() == 2 * [
            "How well it predicts",
            "Shorter and longer formulas",
            "The search",
            "Do the folds agree?",
        ]
        assert str(sheets.alloy_model().formulas("HV")[0]) in page.locator("pre").first.text_content()
        name = hovered_name(page, page.locator("figure").first.locator("circle").last)
        assert name in {f"{row.alloy}: {row.HV:.0f}" for row in table.itertuples()}
    assert imread(io.BytesIO(files["HV-map.png"])).shape[1] >= 2000
    assert b"<svg" in files["phase-map.svg"]


def test_a_users_text_stays_text(tmp_path):
    table = sheets.planted(30).rename(columns={"y": MARKUP, "x1": "@x<b>"})
    table[MARKUP] = np.where(table[MARKUP] > 0, MARKUP, "</title></svg><script>")
    files = run_job("fit", {"table": table}, target=MARKUP, fixed_formulas=["`@x<b>`", "x3"], folds=2)
    with opened(files["report.html"], tmp_path) as page:
        assert page.title() == f"A map of {MARKUP}"
        assert page.locator("img, b").count() == 0
    assert not any(set(name) & set('<>"=$') for name in files)
    sheets_ = [
        csv.reader(io.StringIO(file.decode("utf-8-sig"))) for name, file in files.items() if name.endswith(".csv")
    ]
    cells = [cell for rows in sheets_ for row in rows for cell in row]
    assert "'@x<b>" in cells
    assert not any(cell.startswith(("=", "@")) for cell in cells)


@pytest.mark.parametrize(("options", "sign"), [({}, 1), ({"minimise": "y"}, -1)])
def test_the_arrow_points_the_way_of_improvement(options, sign):
    part = sheets.fitted(sheets.planted(), fixed_formulas=["x1", "x3"], folds=0, **options).target()
    [named] = map_figure(part, Figure())
    [arrow] = named.axes.findobj(FancyArrowPatch)
    start, *_, end = arrow.get_path().vertices[:-5]
    assert (sign * (end - start) > 0).all()


def test_awkward_names_are_typeset():
    names = [*sheets.AWKWARD, "a\\b", "{x", "50%", "a_b_c", "it's", "x^2", "#1", "~"]
    table = pd.DataFrame(np.random.default_rng(0).uniform(1, 3, (12, len(names) + 1)), columns=[*names, "y"])
    latin = [name for name in names if name != "热滞后"]
    formulas = ["+".join(f"`{name}`" for name in part) for part in (latin[:10], latin[10:])]
    for typed in (formulas, ["热滞后", "δ"]):
        model = sheets.fitted(table, input=names, fixed_formulas=typed, folds=0)
        [picture] = run(draw_all({"": partial(draw_formulas, model.formulas())})).values()
        assert imread(io.BytesIO(picture.png)).min() < 0.1
    assert "热滞后" in picture.svg.decode()


@pytest.mark.parametrize("second", ["x0", "flat", "wild"])
def test_a_map_is_drawn_over_any_axes(second):
    table = sheets.planted(40).assign(flat=[0] * 39 + [1], wild=lambda table: np.exp(20 * table.x2))
    part = sheets.fitted(table, fixed_formulas=["x0", second], folds=0).target()
    [named] = map_figure(part, Figure())
    assert named.axes.viewLim.expanded(1.01, 1.01).count_contains(named.points) == 40


def test_targets_get_file_names_of_their_own():
    stems = file_stems(["HV", "hv", "热", "δ", "../HV"])
    assert len(set(map(str.casefold, stems.values()))) == 5
    assert all(stem.isidentifier() for stem in stems.values())
