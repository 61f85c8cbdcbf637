"""The examples of the pages on fitting and studying, in order, with short searches and no tuning."""

import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

from isopleth.cli.app import build
from isopleth.client import local_job
from isopleth.jobs.catalog import plan_job
from isopleth.reports import page
from isopleth.reports.pictures import Picture
from tests.support import sheets
from tests.support.plans import run

DOCS = Path(__file__).parents[2] / "docs"


def test_the_examples_run(tmp_path, monkeypatch, capsys):
    finished = {}

    def quickly(spec, uploads):
        quick = {name: value for name, value in {**sheets.QUICK, "trials": 0}.items() if hasattr(spec, name)}
        if (key := spec.model_dump_json()) not in finished:
            finished[key] = run(plan_job(spec.model_copy(update=quick), uploads))
        yield from ()
        return finished[key]

    def blank_pictures(drawings):
        yield from ()
        return dict.fromkeys(drawings, Picture(b"", b"", (1, 1), ()))

    monkeypatch.setattr(local_job, "plan_job", quickly)
    monkeypatch.setattr(page, "draw_all", blank_pictures)
    monkeypatch.chdir(tmp_path)
    sheets.alloys(20).to_csv("alloys.csv", index=False)
    sheets.alloys(14, elements=("Nb", "Ta", "Ti", "Zr")).to_csv("refractory.csv", index=False)
    text = "".join((DOCS / f"{name}.md").read_text() for name in ("reading-a-map", "model-file", "study"))
    shown = ""
    for language, example in re.findall(r"```(sh|python)\n(.*?)```", text, re.DOTALL):
        if language == "python":
            exec(example, {})
            continue
        for line in example.splitlines():
            if "benchmarks" not in line:
                result = CliRunner().invoke(build(), shlex.split(line)[1:], catch_exceptions=False)
                assert result.exit_code == 0, result.stderr
                shown += result.stdout
    assert all(part in shown for part in ("Held-out R²", "Pair", "svm_on_formulas", "learned from scratch"))
    assert all(Path(name).is_file() for name in ("predicted.csv", "shorter.json", "transferred/report.html"))
