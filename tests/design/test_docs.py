"""The tutorial's and the worked examples' commands, with shorter fits. The examples' tables do not ship, so tables
with the same headers stand in for them."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import isopleth
from isopleth.cli.app import build
from isopleth.design import genetic
from isopleth.reports import pictures

DOCS = Path(__file__).parents[2] / "docs"
SHORTER = {"effort": 0.02, "folds": 0, "descriptors": "classic"}


@pytest.fixture(autouse=True)
def quickly(tmp_path, monkeypatch):
    fit = isopleth.Client.fit
    monkeypatch.setattr(isopleth.Client, "fit", lambda *args, **options: fit(*args, **options, **SHORTER, report=False))
    monkeypatch.setattr(genetic, "ROUNDS", 1)
    monkeypatch.setattr(pictures, "DOTS_PER_INCH", 40)
    monkeypatch.chdir(tmp_path)


def follow(page, section=""):
    """Do what a page says, block by block. A TOML block is the file that was last named before it."""
    text = (DOCS / page).read_text()
    text = text[text.index(section) :].split("\n## ")[0] if section else text
    for block in re.finditer(r"```(sh|python|toml)\n(.*?)```", text, re.DOTALL):
        if block[1] == "python":
            exec(block[2], {})
        elif block[1] == "toml":
            Path(re.findall(r"`(\w+\.toml)`", text[: block.start()])[-1]).write_text(block[2])
        for line in block[2].replace("\\\n", "").splitlines() if block[1] == "sh" else ():
            _, command, *words = shlex.split(line)
            more = [*(f"--{name}={value}" for name, value in SHORTER.items()), "--no-report"] * (command == "fit")
            result = CliRunner().invoke(build(), [command, *words, *more], catch_exceptions=False)
            assert result.exit_code == 0, result.stderr


def summary(folder):
    return json.loads(Path(folder, "summary.json").read_text())


def uniform(**ranges):
    random = np.random.default_rng(0)
    return pd.DataFrame({name: random.uniform(*ends, 120).round(2) for name, ends in ranges.items()})


def test_the_tutorial():
    follow("tutorial.md")
    first, second = ({row["alloy"] for row in summary(folder)["candidates"]} for folder in ("melts1", "melts2"))
    assert len(first) == len(second) == 6 and not first & second
    assert summary("round2")["targets"]["HV"]["rows"] == 536
    assert all(name in Path("melts1/report.html").read_text() for name in first)
    assert {"HV-map.svg", "window.png", "melts.xlsx"} <= {path.name for path in Path("melts1").iterdir()}


def test_the_copper_example():
    table = uniform(Ni=(0, 5), Si=(0, 1.4), Co=(0, 1.5), Cr=(0, 0.6), Mg=(0, 0.2), **{"CR reduction (%)": (0, 90)})
    table[["Tag (K)", "tag (h)"]] = uniform(time=(1, 8), heat=(673, 823))[["heat", "time"]].to_numpy()[::-1]
    table[["Alloy class", "Aging"]] = [("Cu-Ni-Si", "Y"), ("Cu-Ni-Si", "Y"), ("Cu low alloyed", "N")] * 40
    table["Hardness (HV)"] = table.eval("90 + 25 * Ni + 40 * Si")
    table["Electrical conductivity (%IACS)"] = table.eval("80 - 8 * Ni - 9 * Co")
    table.to_csv("copper_alloys.csv", sep=";", index=False)
    follow("designing.md", "Example: hard and conductive copper")
    front = pd.read_csv("copper-front/front.csv")
    assert len(front) == summary("copper-front")["front"] > len(summary("copper-front")["candidates"]) == 6
    assert front["Hardness (HV)"].is_monotonic_decreasing
    assert front["Electrical conductivity (%IACS)"].is_monotonic_increasing
    assert Path("copper-front/front.svg").exists()


def test_the_steel_example():
    table = uniform(C=(0.05, 0.5), Mn=(0.5, 3), Si=(0, 2), Cr=(0, 2), Mo=(0, 0.5), Al=(0, 1.5))
    laws = "YS_MPa = 400 + 800*C + 50*Mn\nUTS_MPa = 700 + 800*C + 80*Si\nelongation_pct = 30 - 25*C - 3*Cr"
    table.eval(laws).to_csv("steel_processing.csv", index=False)
    follow("designing.md", "Example: a steel inside three windows")
    predicted = pd.DataFrame([row["predicted"] for row in summary("steel-melts")["candidates"]])
    assert len(predicted) == 4 and (abs(predicted - [700, 1000, 20]) <= [40, 50, 3]).all(axis=None)
    misses = summary("steel-misses")
    assert (misses["status"], misses["binding"]["target"]) == ("no_solution", "elongation_pct")
