"""Files that release 0.1.0 wrote from made-up alloys. They are never written again: a later release must read them."""

import json
from pathlib import Path

import pandas as pd
import pytest

import isopleth
from isopleth.reports.fit_report import fit_report

FOLDER = Path(__file__).parent / "format_1"
NAMES = ["smooth", "svm"]


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_whole(name):
    model = isopleth.load(FOLDER / f"{name}.json")
    assert json.loads(model.model_dump_json(exclude_unset=True)) == json.loads((FOLDER / f"{name}.json").read_bytes())
    assert [part.title for part in fit_report(model).parts[:2]] == ["HV", "phase"]


@pytest.mark.parametrize("name", NAMES)
def test_it_predicts_as_it_did(name):
    expected = pd.read_csv(FOLDER / f"{name}.csv", keep_default_na=False)
    answers = isopleth.load(FOLDER / f"{name}.json").predict(FOLDER / "table.csv")
    pd.testing.assert_frame_equal(answers[list(expected)], expected, check_dtype=False, rtol=1e-7, atol=1e-10)
