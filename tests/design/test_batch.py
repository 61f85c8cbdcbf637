"""`design`: its searches, its batch, and the melt list's way back into `fit`."""

import io
import itertools

import numpy as np
import openpyxl
import pandas as pd
import pytest

from isopleth import Client
from isopleth.alloys import Compositions, masses, parse_alloy
from isopleth.design import genetic
from isopleth.design.batch import choose_batch
from isopleth.design.goals import read_goal
from isopleth.errors import InputError
from isopleth.tables import open_sheet
from tests.support.alloy_models import design, every_alloy, fitted, hardness_model, phase_model, screen, sheet_of

SIX = {"vary": dict.fromkeys(["Al", "Co", "Cr", "Cu", "Fe", "Ni"], "0,5:50"), "step": 1, "max_elements": 5}
TERNARY = {"vary": {"Al": (0, 30), "Cr": (0, 30)}, "step": 5, "balance": "Ni"}


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(genetic, "ROUNDS", 2)


def ternary_model(alloys, **options):
    sheet = sheet_of(alloys)
    sheet["HV"] = 200 + 10 * sheet["Al (at.%)"] + 3 * sheet["Cr (at.%)"] + np.sin(np.arange(len(sheet)))
    return sheet, fitted(sheet, "HV", ("Al", "Cr"), descriptors="none", **options)


@pytest.fixture(scope="module")
def ternary():
    return ternary_model(list(every_alloy(dict.fromkeys(["Al", "Cr"], range(0, 31, 10)), "Ni")))


def test_the_genetic_search_nears_the_optimum_with_a_varied_batch_inside_the_constraints():
    options = {**SIX, "constraint": ["Al+Cr<=45", "Co/Ni>=1"], "goal": ["max:HV", "HV<=900"]}
    (best,) = screen(hardness_model(), **options, top=1)["candidates"]
    result = design(hardness_model(), **options, method="genetic")
    batch = pd.DataFrame([row["at"] for row in result["candidates"]])
    assert (result["status"], result["exhaustive"], len(batch)) == ("ok", False, 6)
    assert result["candidates"][0]["predicted"]["HV"] == pytest.approx(best["predicted"]["HV"], rel=0.02)
    assert batch.eval("Al + Cr <= 45 and Co >= Ni > 0").all()
    assert (batch.sum(axis=1) == 100).all() and (batch == 0).any(axis=1).all()
    assert batch.isin([0, *range(5, 51)]).all(axis=None)
    assert min(abs(one - other).sum() / 2 for one, other in itertools.combinations(batch.to_numpy(), 2)) >= 4
    assert not any("no support" in row["flag"] for row in result["candidates"])


def test_bayesian_optimisation_finds_a_window_in_a_grid_too_large_to_screen():
    options = {"vary": dict.fromkeys(SIX["vary"], (0, 50)), "step": 0.01, "goal": "HV=480+-10"}
    with pytest.raises(InputError, match=r"e\+1\d points.*isopleth design"):
        screen(hardness_model(), **options)
    first, again = (design(hardness_model(), **options, method="bayesian", batch=2, seed=1) for _ in range(2))
    assert first["candidates"] == again["candidates"] != []
    for row in first["candidates"]:
        assert 470 <= row["predicted"]["HV"] <= 490
        assert row["score"] == pytest.approx(abs(1 - row["predicted"]["HV"] / 480))


def test_competing_aims_give_a_batch_from_their_front():
    models, options = [hardness_model(), phase_model()], {**SIX, "step": 5, "goal": ["max:HV", "max:phase=fcc"]}
    front = {row["alloy"] for row in screen(models, **options, top=10_000)["candidates"]}
    result = design(models, **options)
    hardness = [row["predicted"]["HV"] for row in result["candidates"]]
    assert result["exhaustive"] and {row["alloy"] for row in result["candidates"]} <= front
    assert len(set(hardness)) == 6 and np.ptp(hardness) > 100


def test_measured_alloys_are_skipped(ternary):
    options = {**TERNARY, "goal": "max:HV", "anywhere": True}
    assert screen(ternary[1], **options)["candidates"][0]["alloy"] == "Ni40Al30Cr30"
    result = design(ternary[1], **options, batch=49)
    assert len(result["candidates"]) == 49 - 16
    assert all(row["at"]["Al"] % 10 or row["at"]["Cr"] % 10 for row in result["candidates"])
    with pytest.raises(InputError, match="measured already"):
        design(ternary[1], **options | {"step": 10})


def test_a_measured_composition_is_new_under_another_setting():
    options = {"vary": {"Al": 14.3, "Co": 28.6, "Fe": 28.55}, "balance": "Ni", "goal": "max:HV", "anywhere": True}
    result = design(hardness_model(), **options, set={"process": "CAST", "test_T": "25,333"})
    assert [row["settings"]["test_T (°C)"] for row in result["candidates"]] == [333]


def test_no_solution(ternary):
    result = design(ternary[1], **TERNARY, goal=["HV=300+-200", "HV<=10"])
    assert (result["status"], result["candidates"], result["binding"]["goal"]) == ("no_solution", [], "HV<=10")
    assert result["nearest_misses"][0]["alloy"] == "Ni95Cr5"


def test_doubt_counts_beside_promise_and_a_twin_adds_nothing():
    sheet = sheet_of(list(every_alloy({"Al": range(0, 13, 2), "Cr": [0, 2, 4]}, "Ni")))
    sheet["HV"] = 10 * sheet["Al (at.%)"] + np.tile([8, -16, 8], 7) * np.repeat([1, -1, 1, -1, 1, -1, 0], 3)
    model = fitted(sheet, "HV", ("Al", "Al + 0.001*Cr"), descriptors="none")
    poor, beside_a_measured_one, far, its_twin = (0, 30), (12, 2.1), (12, 30), (12, 30.1)
    offered = [{"Al": al, "Cr": cr, "Ni": 100 - al - cr} for al, cr in (poor, beside_a_measured_one, far, its_twin)]
    samples, goal = model.target().rules.read(open_sheet(sheet_of(offered))), read_goal("max:HV", model.targets)
    assert choose_batch(model.targets, [goal], {"HV": samples}, 2, np.random.default_rng(0)) in ([2, 1], [3, 1])


@pytest.mark.parametrize(("name", "basis"), [("melts.csv", "at"), ("melts.xlsx", "wt")])
def test_a_filled_in_melt_list_starts_the_next_round(ternary, tmp_path, name, basis):
    sheet, model = ternary
    job = Client().design(model, **TERNARY, basis=basis, goal="max:HV", batch=4, ingot=30, report=False)
    content = io.BytesIO(job.files(name)[name])
    melts = pd.read_csv(content) if name.endswith("csv") else pd.read_excel(content, engine="openpyxl")
    at, wt, grams = (melts[[f"{e} ({unit})" for e in ("Al", "Cr", "Ni")]].to_numpy() for unit in ("at.%", "wt.%", "g"))
    weighed = at * masses(["Al", "Cr", "Ni"])
    np.testing.assert_allclose(wt, 100 * weighed / weighed.sum(axis=1, keepdims=True), atol=1e-4)
    np.testing.assert_allclose(grams, 0.3 * wt, atol=1e-4)
    np.testing.assert_allclose(model.predict(melts)["HV"], melts["predicted HV"], rtol=1e-4)
    named = Compositions.of_alloys([parse_alloy(name) for name in melts["alloy"]])
    np.testing.assert_allclose(named.over(["Al", "Cr", "Ni"]).percent("at"), at, atol=1e-4)
    assert melts["HV"].isna().all()

    melts["HV"] = [501, 502, None, 504]
    (melts.to_csv if name.endswith("csv") else melts.to_excel)(tmp_path / name, index=False)
    second = fitted([sheet, tmp_path / name], "HV", ("Al", "Cr"), descriptors="none")
    assert list(second.target().fit.target[16:]) == [501, 502, 504]
    assert second.target().fit.names == model.target().fit.names
    again = design(second, **TERNARY, basis=basis, goal="max:HV", batch=49, anywhere=True)["candidates"]
    assert [name in {row["alloy"] for row in again} for name in melts["alloy"]] == [False, False, True, False]


def test_a_users_text_stays_text_in_the_melt_list(ternary):
    routes = ["=cmd|' /C calc'!A0", "cast"] * 8
    model = fitted(ternary[0].assign(route=routes), "HV", ("Al", "Cr"), descriptors="none")
    files = Client().screen(model, **TERNARY, goal="max:HV", set={"route": routes[0]}, report=False).files()
    assert pd.read_csv(io.BytesIO(files["melts.csv"]))["route"][0] == f"'{routes[0]}"
    cells = [cell for row in openpyxl.load_workbook(io.BytesIO(files["melts.xlsx"])).active for cell in row]
    assert {cell.data_type for cell in cells if cell.value == routes[0]} == {"s"}
