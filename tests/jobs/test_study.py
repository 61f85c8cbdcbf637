import csv
import io
import sys

import numpy as np
import pytest

from isopleth import Client
from isopleth.jobs.catalog import read_summary
from isopleth.jobs.fit import read_model
from isopleth.maps import SearchSettings
from isopleth.reports.study import study_report
from isopleth.reports.study.report import conclusion
from isopleth.validation import learners
from isopleth.validation.examples import some_rows
from isopleth.validation.explanation import BACKGROUND_ROWS, explain
from isopleth.validation.methods import LABELS, LEARNERS
from isopleth.validation.procedure import Procedure
from isopleth.validation.study import study_target
from tests.support import sheets
from tests.support.browser import hovered_name, opened
from tests.support.plans import run

NOT_IN_A_STUDY = {"transferred", "scratch"}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The annealing temperature is known from a sentence alone, and the text model's folder is empty."""
    table = sheets.alloys(60)
    table["route"] = [f"Annealed at {kelvin} K for 2 h, then water quenched." for kelvin in table.pop("anneal_T (K)")]
    text = {"text": "route", "text_model": str(tmp_path_factory.mktemp("empty"))}
    with Client(n_jobs=1) as client:
        return client.study(table, target="HV", descriptors="none", trials=0, **text, **sheets.QUICK).files()


@pytest.fixture(scope="module")
def target(files):
    return read_summary(files)["targets"]["HV"]


def test_every_method_is_scored_on_the_fits_own_folds(files, target):
    methods = target["methods"]
    assert set(methods) == set(LABELS) - NOT_IN_A_STUDY - {"logistic"}
    for method, own in methods.items():
        assert own["status"] == "ok", method
        assert list(own["scores"]) == ["r2", "rmse", "mae", "percentage_error"]
        assert own["interval"][0] < own["held_out"] < own["interval"][1]
    assert all(
        methods[name]["held_out"] == score.value for name, score in read_model(files).target().held_out.scores.items()
    )
    assert (methods["linear"]["skill"], methods["pca"]["standing"]) == (True, "behind")
    assert list(target["learning_curve"]["map"]) == ["8", "15", "30"]


def test_selection_and_shap_name_the_planted_inputs(target):
    planted = {"Al", "anneal_T"}
    assert {row["input"] for row in target["selection"]["ranking"][:2]} == planted
    for samples in ("real", "virtual"):
        assert set(list(target["shap"]["inputs"][samples])[:2]) == planted
        assert set(list(target["shap"]["forest"][samples])[:2]) == planted
        assert set(list(target["shap"]["elements"][samples])[:2]) == {"Al", "route"}


def test_text_helps_only_where_its_numbers_are_read(target):
    net = {way: by_learner["elastic_net"] for way, by_learner in target["text"].items()}
    assert list(net) == ["none", "labels", "quantities", "words", "tfidf", "vectors", "embeddings"]
    assert net["quantities"]["standing"] == "ahead"
    assert net["labels"]["held_out"] == pytest.approx(net["none"]["held_out"])
    assert net["embeddings"]["status"] in ("failed", "skipped")


def test_the_report_opens_with_its_conclusion_and_saves_every_figure_and_table(files, target, tmp_path):
    with opened(files["report.html"], tmp_path) as page:
        assert page.locator("h1 + .finding p").all_text_contents() == target["conclusion"]
        for tag, suffixes in (("figure", (".svg", ".png")), ("table", (".csv",))):
            assert all(page.locator(tag).count() == sum(name.endswith(end) for name in files) for end in suffixes)
        rivals = page.locator("section section section", has_text="Each way to two dimensions")
        assert hovered_name(page, rivals.locator("circle").last).startswith("Al0.")
        methods = page.locator("section section", has=page.locator("h2", has_text="Methods")).text_content()
        assert all(part in methods for part in ("seed 0", "2 folds", "effort 0.05", "not tuned", "scikit-learn 1."))
    rows = {
        row["Method"]: row for row in csv.DictReader(io.StringIO(files["tables/HV-methods.csv"].decode("utf-8-sig")))
    }
    assert float(rows["Lasso"]["R² low"]) == target["methods"]["lasso"]["interval"][0]


def test_on_noise_no_method_shows_skill_and_one_that_fails_costs_no_other(monkeypatch):
    monkeypatch.setitem(LEARNERS, "lasso", lambda rows: learners.Recipe(learners.SVC(C=-1)))
    monkeypatch.setitem(sys.modules, "xgboost", None)
    monkeypatch.setitem(sys.modules, "shap", None)
    table = sheets.noise(60).assign(y=lambda table: np.where(table.y > 0, "up", "down"))
    procedure = Procedure(SearchSettings(effort=0.05), None, 0, trials=0)
    study = run(study_target(sheets.problem(table, folds=2), procedure, lower_is_better=False))
    statuses = {method: failure.status for method, failure in study.methods.failures.items()}
    assert statuses == {"lasso": "failed", "xgboost": "skipped"}
    assert set(study.methods.results) == set(LABELS) - NOT_IN_A_STUDY - {"linear", *statuses}
    assert {matrix.sum() for matrix in study.confusions.values()} == {60}
    assert not study.any_skill
    assert conclusion(study)[1].startswith("None of the 23 methods shows skill")
    assert conclusion(study)[2:] == ["Not every method ran: lasso failed and XGBoost was skipped."]
    report = study_report(sheets.alloy_model(), {"y": study}, {"y": {}})
    assert any('pip install ".[study]"' in block for block in report.walk() if isinstance(block, str))


def test_shap_values_add_up_to_the_prediction():
    table = sheets.alloys(24)
    model = sheets.fitted(table, "HV", fixed_formulas=["Al/Ni", "anneal_T"], descriptors="none", folds=0)
    found = run(explain(model.target(), sheets.problem(table, "HV", descriptors="none").examples(), 0))
    predicted = model.predict(table)["HV"].to_numpy()
    usual = predicted[some_rows(24, BACKGROUND_ROWS, 1)].mean()
    for view in ("inputs", "elements"):
        assert found[view]["real"].effects.sum(axis=1) == pytest.approx(predicted - usual)
    by_element = found["elements"]["real"]
    assert by_element.strengths[by_element.names.index("Co")] == pytest.approx(0, abs=1e-6)
