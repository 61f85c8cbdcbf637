"""`screen` against brute force through `model.predict`."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isopleth import Client
from isopleth.design import grid, leaders, screening
from isopleth.errors import InputError, JobCancelledError
from isopleth.tables.datasets import hardness_table
from tests.design.spaces import spaces
from tests.support.alloy_models import LIGHT, every_alloy, fitted, hardness_model, phase_model, screen, sheet_of

FIVE = ["Al", "Co", "Cr", "Fe", "Ni"]
SPACE = {"vary": dict.fromkeys(FIVE, (0, 60)), "step": 5}
CAST = {"process": "CAST", "test_T (°C)": 25}
NO_SUPPORT = ["a formula is undefined", "unseen element or category"]


@pytest.fixture(autouse=True, scope="module")
def small_shards():
    """So that small grids take many rounds, and skip as large ones do."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"TASK_POINTS": 256, "SHARD_POINTS": 128, "LEAF_VOLUME": 4, "_HEAD_START": 2}.items():
            patch.setattr(screening, name, value)
        yield


@pytest.fixture(scope="module")
def table():
    sheet = sheet_of(list(every_alloy(dict.fromkeys(FIVE, range(0, 61, 5)))), **CAST)
    return pd.concat([sheet, hardness_model().predict(sheet), phase_model().predict(sheet)], axis="columns")


def supported(model, predictions, target):
    axes = predictions[[f"{target} axis 1", f"{target} axis 2"]].to_numpy()
    return model.target(target).fit.supported(axes) & ~predictions[f"{target} flag"].isin(NO_SUPPORT)


def contents(table):
    return [tuple(row) for row in table[[f"{element} (at.%)" for element in FIVE]].to_numpy()]


def found(result, key="candidates"):
    return [tuple(row["at"][element] for element in FIVE) for row in result[key]]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(spaces(levels=7), st.sampled_from(["max", "min"]), st.booleans())
def test_random_spaces(space, way, anywhere):
    model, basis = hardness_model(), space.options["basis"]
    options = {**space.options, "set": CAST, "goal": f"{way}:HV", "top": 7, "anywhere": anywhere}
    if not space.alloys:
        with pytest.raises(InputError):
            screen(model, **options)
        return
    result, predictions = screen(model, **options), model.predict(sheet_of(space.alloys, basis, **CAST))
    predictions = predictions if anywhere else predictions[supported(model, predictions, "HV")]
    assert result["screened"] == len(space.alloys)
    assert result["status"] == ("ok" if len(predictions) else "no_solution")
    best = predictions["HV"].sort_values(ascending=way == "min")[:7]
    np.testing.assert_allclose([row["predicted"]["HV"] for row in result["candidates"]], best, rtol=1e-9)
    places = {frozenset((name, float(x)) for name, x in alloy.items()): row for row, alloy in enumerate(space.alloys)}
    rows = [places[frozenset(row[basis].items())] for row in result["candidates"]]
    assert len(set(rows)) == len(rows)
    np.testing.assert_allclose(predictions["HV"][rows], best, rtol=1e-9)


def test_skipping_and_threads_change_nothing(table):
    options = {**SPACE, "set": CAST, "goal": "max:HV", "top": 20, "anywhere": True}
    skipping, plodding = screen(hardness_model(), **options), screen(hardness_model(), **options, skip=False)
    threaded = Client(n_jobs=3).screen(hardness_model(), **options, **LIGHT).result()
    assert found(skipping) == found(plodding) == contents(table.nlargest(20, "HV"))
    assert skipping["scored"] < len(table) / 4 < plodding["scored"] == plodding["screened"] == len(table)
    assert threaded | {"seconds": 0} == skipping | {"seconds": 0}


def test_a_candidate_carries_what_predict_says(table):
    (best,) = screen(hardness_model(), **SPACE, set=CAST, goal="max:HV", top=1, anywhere=True)["candidates"]
    row = table.loc[table["HV"].idxmax()]
    told = [best["predicted"]["HV"], *best["interval"]["HV"], best["spread"]["HV"], *best["axes"]["HV"]]
    assert told == pytest.approx(list(row[["HV", "HV low", "HV high", "HV spread", "HV axis 1", "HV axis 2"]]))
    assert sum(best["wt"].values()) == pytest.approx(100)


def test_the_nearest_measured_alloy():
    options = {"vary": {"Al": "11:12", "Co": 22, "Cr": 22, "Fe": 22}, "balance": "Ni", "set": CAST, "anywhere": True}
    nearest = screen(hardness_model(), **options, goal="min:HV")["candidates"][0]["nearest"]["HV"]
    assert nearest["alloy"] == "Al0.5 Co1 Cr1 Fe1 Ni1"
    assert nearest["at"] == pytest.approx(23 - 100 / 4.5)


@pytest.mark.parametrize(
    ("goals", "meets", "rank"),
    [
        (["HV=300+-5"], "295 <= HV <= 305", "abs(HV - 300)"),
        (["HV = 300 ± 1%"], "297 <= HV <= 303", "abs(HV - 300)"),
        (["HV<=180"], "HV <= 180", "HV"),
        (["max:HV", "HV<=400"], "HV <= 400", "-HV"),
        (["phase=fcc"], "`phase P(fcc)` >= 0.5", "-`phase P(fcc)`"),
        (["max:hv", "phase=FCC>=0.6"], "`phase P(fcc)` >= 0.6", "-HV"),
    ],
)
def test_goals(table, goals, meets, rank):
    result = screen([hardness_model(), phase_model()], **SPACE, set=CAST, goal=goals, top=12, anywhere=True)
    meeting = table.query(meets)
    assert found(result) == contents(meeting.loc[meeting.eval(rank).nsmallest(12).index]) != []


@pytest.mark.parametrize("aims", [2, 3])
def test_the_front_is_whole_and_holds_nothing_else(table, aims):
    goals = ["max:HV", "max:phase=fcc", "min:phase=bcc"][:aims]
    options = {**SPACE, "set": CAST, "goal": goals, "anywhere": True}
    merits = (table[["HV", "phase P(fcc)", "phase P(bcc)"]].to_numpy() * (1, 1, -1))[:, :aims]
    front = table[[not ((merits >= row).all(axis=1) & (merits > row).any(axis=1)).any() for row in merits]]
    whole, few = (screen([hardness_model(), phase_model()], **options, top=top) for top in (10_000, 5))
    assert sorted(found(whole)) == sorted(contents(front))
    assert few["front"] == len(front) > 5 == len(found(few))
    assert {*contents(front.nlargest(1, "HV")), *contents(front.nlargest(1, "phase P(fcc)"))} <= set(found(few))


def test_a_long_front_is_thinned_evenly_and_says_so(table, monkeypatch):
    monkeypatch.setattr(leaders, "LONGEST_FRONT", 100)
    result = screen(hardness_model(), **SPACE, set=CAST, goal=["max:HV", "min:HV"], top=1000, anywhere=True)
    kept = np.array([row["predicted"]["HV"] for row in result["candidates"]])
    assert 25 < len(kept) <= 100
    assert abs(table["HV"].to_numpy()[:, None] - kept).min(axis=1).max() < np.ptp(table["HV"]) / 25
    assert any("thinned" in note for note in result["notes"])


def test_no_solution_names_the_goal_that_binds(table):
    result = screen(
        [hardness_model(), phase_model()], **SPACE, set=CAST, goal=["phase=fcc<=1", "HV>=5000"], anywhere=True
    )
    assert (result["status"], result["candidates"], result["binding"]["goal"]) == ("no_solution", [], "HV>=5000")
    assert found(result, "nearest_misses") == contents(table.nlargest(5, "HV"))
    assert "never predicts beyond" in result["binding"]["reason"]


def test_an_unseen_element_needs_anywhere_and_is_then_flagged():
    options = {"vary": {"Pu": "1:5", "Al": "0:10"}, "balance": "Ni", "goal": "max:HV"}
    refused, lifted = screen(hardness_model(), **options), screen(hardness_model(), **options, anywhere=True)
    assert (refused["status"], refused["binding"]["goal"]) == ("no_solution", "support")
    assert "Pu" in refused["binding"]["reason"]
    assert len(refused["nearest_misses"]) == 5
    assert all("unseen element" in row["flag"] for row in lifted["candidates"])


def test_anywhere_flags_exactly_the_rows_without_support():
    options = {"vary": dict.fromkeys(["Al", "Cu", "W"], (0, 100)), "step": 10, "goal": "max:HV", "top": 100}
    inside, every = (screen(hardness_model(), **options, anywhere=flag)["candidates"] for flag in (False, True))
    assert 0 < len(inside) < len(every) == 66
    assert [row["alloy"] for row in every if "no support" not in row["flag"]] == [row["alloy"] for row in inside]


def test_settings_are_fixed_ranged_or_listed():
    levels, routes, heats = {"Al": range(0, 21, 4), "Cr": [10, 20]}, ["CAST", "POWDER"], [0, 250, 500, 750]
    alloys = sheet_of(list(every_alloy(levels, "Ni")))
    every = pd.concat(
        [alloys.assign(**dict(zip(CAST, each, strict=True))) for each in itertools.product(routes, heats)]
    )
    best = every.assign(HV=hardness_model().predict(every)["HV"].to_numpy()).nlargest(9, "HV")
    options = {
        "vary": ["Al=0:20:4", "Cr=10:20:10"],
        "balance": "Ni",
        "set": ["process=CAST,POWDER", "test_T=0:750:250"],
    }
    result = screen(hardness_model(), **options, goal="max:HV", top=9, anywhere=True)
    assert result["screened"] == len(every)
    assert [row["settings"] for row in result["candidates"]] == best[list(CAST)].to_dict("records")
    assert not result["notes"]


def test_a_setting_that_was_not_set_is_assumed_aloud():
    result = screen(hardness_model(), **SPACE, goal="max:HV", top=1)
    assert result["candidates"][0]["settings"] == CAST
    assert sum("was not set" in note for note in result["notes"]) == 2


@pytest.fixture(scope="module")
def needy():
    """Strength from two other measured properties."""
    rows = hardness_table()[["alloy", "HV"]].iloc[:200]
    rows["phase"] = np.where(phase_model().predict(rows)["phase"] == "fcc", "fcc", "other")
    rows["UTS (MPa)"] = 3 * rows["HV"] + 90 * (rows["phase"] == "fcc") + np.random.default_rng(0).normal(0, 30, 200)
    rows.loc[:9, "phase"] = "bcc"
    return fitted(rows, "UTS (MPa)", ("HV + 20*phase_fcc", "VEC"), also_input=["HV", "phase"])


def test_a_model_that_needs_a_measurement_is_refused(needy):
    with pytest.raises(InputError, match="needs 'phase', which is measured"):
        screen([needy, hardness_model()], **SPACE, goal="max:UTS")


def test_other_models_may_predict_the_measurement(needy, table):
    strength = needy.predict(table[[*(f"{element} (at.%)" for element in FIVE), "HV", "phase"]])["UTS (MPa)"]
    result = screen([needy, hardness_model(), phase_model()], **SPACE, set=CAST, goal="UTS=1000+-50", anywhere=True)
    assert found(result) == contents(table.loc[abs(strength - 1000).nsmallest(10).index])


def test_a_model_of_plain_columns():
    rows = pd.DataFrame(np.random.default_rng(1).uniform(1, 3, (60, 3)), columns=["flux", "gamma", "δ"])
    model = fitted(rows.assign(y=rows["flux"] / rows["gamma"] + rows["δ"]), "y", ("flux/gamma", "δ"))
    result = screen(model, vary={"flux": (1, 3), "gamma": (1, 3)}, step=0.25, set={"δ": 2}, goal="y=3.1+-1", top=1)
    every = pd.DataFrame(itertools.product(*[np.arange(1, 3.1, 0.25)] * 2, [2]), columns=rows.columns)
    assert result["screened"] == 81
    assert result["candidates"][0]["settings"] == dict(every.loc[abs(model.predict(every)["y"] - 3.1).idxmin()])


def test_a_model_of_some_element_columns_takes_a_balance():
    rows = pd.DataFrame(np.random.default_rng(2).uniform(0, 3, (60, 3)).round(2), columns=["Cr", "Mn", "Si"])
    model = fitted(rows.assign(y=rows["Cr"] - 2 * rows["Mn"] + rows["Si"]), "y", ("Cr - 2*Mn", "Si"))
    result = screen(model, vary=["Cr=0:3", "Mn=0:3"], step=1, balance="Fe", basis="wt", goal="max:y", anywhere=True)
    for row in result["candidates"]:
        sheet = pd.DataFrame([{"Cr": row["wt"]["Cr"], "Mn": row["wt"]["Mn"], "Si": 0}])
        assert row["predicted"]["y"] == pytest.approx(model.predict(sheet)["y"][0])


def test_progress_shows_the_count_and_a_screen_can_be_cancelled():
    job = Client(n_jobs=1).screen(hardness_model(), **SPACE | {"step": 0.5}, goal="max:HV", skip=False, **LIGHT)
    step = next(event for event in job.watch() if event.done > 0)
    job.cancel()
    assert step.message.startswith("Screened ") and step.message.endswith(
        f" of {math.comb(204, 4) - 5 * math.comb(83, 4):,} alloys"
    )
    with pytest.raises(JobCancelledError):
        job.result()


def test_the_stack_of_boxes_stays_short():
    stack, longest = [np.arange(1, 2)], 0
    for numbers in grid.batches(stack, 8):
        stack.append(np.concatenate([2 * (below := numbers[numbers < 2**12]), 2 * below + 1]))
        longest = max(longest, sum(map(len, stack)))
    assert longest <= 8 * 13
