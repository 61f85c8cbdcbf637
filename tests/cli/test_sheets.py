"""`inspect` and `describe`, and the way from an untidy sheet through `fit` to `predict`."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from isopleth.cli.app import build
from tests.tables.sheets import HEADER, ROWS, STEELS, as_csv, as_xlsx, changed

DOCS = Path(__file__).parents[2] / "docs"
QUICK = "--target HV --effort 0.03 --folds 0 --no-report"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, code=0):
    result = CliRunner().invoke(build(), shlex.split(line))
    assert result.exit_code == code, result.output
    return result


def test_inspect_lists_an_open_question_and_fit_refuses():
    Path("a.csv").write_bytes(as_csv([[header.replace(" (wt.%)", "") for header in HEADER], *ROWS]))
    summary = json.loads(run("inspect a.csv --json").stdout)
    assert (summary["rows"], summary["columns"]["Cr"]["role"]) == (12, "element")
    assert summary["questions"][0] in run("inspect a.csv").stdout
    assert summary["questions"][0] in run(f"fit a.csv {QUICK} --out out", code=2).stderr
    assert not Path("out").exists()


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_results_and_errors_are_utf8_whatever_the_locale(encoding):
    def describe(alloy):
        program = [sys.executable, "-c", "from isopleth.cli import main; main()", "describe", alloy]
        return subprocess.run(program, env=os.environ | {"PYTHONIOENCODING": encoding}, capture_output=True)

    assert describe("CoCrNi").stdout.decode() == run("describe CoCrNi").stdout
    assert "Co热" in describe("Co热").stderr.decode()


def test_clean_never_overwrites_its_sheet():
    Path("a.csv").write_bytes(as_csv(STEELS))
    assert "would overwrite" in run("inspect a.csv --clean ./a.csv", code=2).stderr
    run("inspect a.csv --clean b.csv")
    assert pd.read_csv("b.csv")["Fe (wt.%)"][0] == pytest.approx(88.865)


def test_describe_gives_both_bases_and_the_descriptors():
    described = json.loads(run("describe Ti-6Al-4V --basis wt --json").stdout)
    assert (described["at"]["Al"], described["wt"]["Al"]) == pytest.approx((10.195, 6), abs=1e-3)
    assert {"delta", "dH_mix", "dS_mix", "omega", "VEC"} <= described["descriptors"].keys()
    assert "--basis" in run("describe Ti-6Al-4V", code=2).stderr
    assert "'at' or 'wt'" in run("describe Ti-6Al-4V --basis weight", code=2).stderr


def test_an_untidy_workbook_gives_the_model_of_the_tidy_sheet():
    untidy = [["Steels"], [], *changed("HV", 0, "180,5 ± 3"), ["Mean", None, 16.6]]
    Path("tidy.csv").write_bytes(as_csv(STEELS))
    Path("untidy.xlsx").write_bytes(as_xlsx(notes=[["May"]], data=untidy))
    for sheet in ("tidy.csv", "untidy.xlsx"):
        run(f"fit {sheet} {QUICK} --out {sheet}.out")
        run(f"predict {sheet}.out/model.json untidy.xlsx --out {sheet}.out/predicted.csv")
    assert Path("tidy.csv.out/predicted.csv").read_text("utf-8") == Path("untidy.xlsx.out/predicted.csv").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("page", ["sheets.md", "descriptors.md"])
def test_the_pages_examples_give_what_they_show(page):
    text = (DOCS / page).read_text("utf-8")
    for name, content in re.findall(r"```csv title=(\S+)\n(.*?)```", text, re.DOTALL):
        Path(name).write_text(content, "utf-8")
    sessions = re.findall(r"```console\n\$ isopleth (.*?)\n(.*?)```", text, re.DOTALL)
    assert sessions
    for line, shown in sessions:
        printed = " ".join(run(line).stdout.split())
        assert [one for one in shown.splitlines() if " ".join(one.rstrip("…").split()) not in printed] == []
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, {})
