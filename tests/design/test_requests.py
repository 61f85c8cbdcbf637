"""Ways to state a request, and what a bad one is told."""

import json

import pytest
from typer.testing import CliRunner

from isopleth.cli.app import build
from isopleth.design import Space
from isopleth.errors import InputError
from tests.support.alloy_models import hardness_model, phase_model, screen

GOOD = {"vary": ["Al=0:20", "Cr=0:30"], "balance": "Ni", "step": 5, "goal": "max:HV"}
FLAGS = ["--vary", "Al=0:20", "--vary", "Cr=0:30", "--balance", "Ni", "--step", "5", "--goal", "max:HV"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"balance": None}, "upper ends add up to only 50 %.*--balance"),
        ({"vary": ["Al=60:70", "Cr=50:60"]}, "lower ends alone add up to 110 %"),
        ({"vary": ["Al=0:100", "Cr=0:100"], "balance": None, "step": 7}, "No contents on these steps sum to 100"),
        ({"vary": ["Xx=0:5"]}, "no element 'Xx'"),
        ({"balance": "Nickle"}, "no element 'Nickle'"),
        ({"vary": ["Al=20:5"]}, "runs backwards"),
        ({"vary": ["Al=5-35"]}, "Cannot read '5-35' as a range of Al"),
        ({"vary": ["Al=nan:inf"]}, "Cannot read"),
        ({"vary": ["Al"]}, "Write EL=LO:HI"),
        ({"vary": ["Al=-5:5"]}, "within 0 to 100"),
        ({"vary": ["Al=0:5", "Al=0:9"]}, "Al is given twice"),
        ({"vary": ["Al=0:5", "aluminium=0:9"]}, "Al is given twice"),
        ({"vary": [], "balance": None}, "Give the elements"),
        ({"step": 0}, "step must be positive"),
        ({"step": -1}, "step must be positive"),
        ({"step": float("nan")}, "step"),
        ({"vary": ["Al=0:5:0"]}, "step of Al must be positive"),
        ({"step": 1e-9}, "as fine as 0.0001 %"),
        ({"goal": []}, "--goal max:HV"),
        ({"goal": "max:HB"}, "no target 'HB'"),
        ({"goal": "HV"}, "Cannot read the goal 'HV'"),
        ({"goal": "HV=>300"}, "Cannot read the goal"),
        ({"goal": "HV>=hard"}, "Cannot read the goal"),
        ({"goal": "best:HV"}, "Cannot read the goal"),
        ({"goal": "HV=300"}, "needs a tolerance"),
        ({"goal": "HV=300+-0"}, "tolerance .* must be positive"),
        ({"goal": "phase=bbc"}, "Did you mean 'bcc'"),
        ({"goal": "max:phase"}, "must name one"),
        ({"goal": "phase=bcc>=80"}, "between 0 and 1"),
        ({"set": "proces=CAST"}, "Did you mean 'process'"),
        ({"set": "process=CATS"}, "Did you mean 'CAST'"),
        ({"set": "test_T=hot"}, "Cannot read 'hot'"),
        ({"set": "test_T=0:1000:0.001"}, "over 10,001 values"),
        ({"constraint": "Al+Cr"}, "compares nothing"),
        ({"constraint": "Al*Cr<=5"}, "not linear"),
        ({"constraint": "Al+Co<=5"}, "names Co"),
        ({"constraint": "Al+Cr>=60"}, "meets the constraint: Al.Cr>=60"),
        ({"constraint": ["Al>=2*Cr", "Cr>=15"]}, "all the constraints at once"),
        ({"max_density": 2}, "a density of at most 2"),
        ({"max_cost": 9, "price": ["Al=2", "Ni=20"]}, "no price for Cr"),
        ({"vary": ["Al=5:20", "Cr=5:30"], "max_elements": 2}, "from 1 to 2 elements"),
        ({"min_elements": 4}, "at least 4 elements and at most 3"),
        ({"top": 0}, "top"),
    ],
)
def test_bad_input_is_told_its_cause(change, message):
    with pytest.raises(InputError, match=message):
        screen([hardness_model(), phase_model()], **GOOD | change)


def test_two_models_of_one_target_are_refused():
    with pytest.raises(InputError, match="Two of the models predict 'HV'"):
        screen([hardness_model()] * 2, **GOOD)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hardness_model().save("fit/model.json")
    return lambda command, *flags: CliRunner().invoke(build(), [command, "fit/model.json", *flags])


def test_flags_a_file_and_python_state_the_same_space(run, tmp_path):
    (tmp_path / "space.toml").write_text('balance = "Ni"\nconstraint = ["Al<=10"]\nvary.Al = [0, 20]\nstep = 1\n')
    rest = ["--constraint", "Cr<=20", "--json"]
    flagged = json.loads(run("screen", *FLAGS, "--constraint", "Al<=10", *rest).stdout)
    filed = json.loads(run("screen", "--space", "space.toml", *FLAGS[2:], *rest).stdout)
    space = Space(vary={"Al": (0, 20), "Cr": "0:30:5"}, step=5, balance="Ni", constraint=["Al<=10", "Cr<=20"])
    coded = screen(hardness_model(), space=space, goal="max:HV")
    assert flagged["screened"] == 3 * 5
    assert flagged | {"seconds": 0} == filed | {"seconds": 0} == coded | {"seconds": 0}


def test_bad_input_exits_with_2_and_no_solution_with_0(run):
    bad, impossible = run("screen", *FLAGS, "--step", "0"), run("design", *FLAGS, "--goal", "HV>=9000")
    assert (bad.exit_code, bad.stdout, bad.stderr) == (2, "", "Error: The step must be positive, but is 0.\n")
    assert impossible.exit_code == 0
    assert "No solution. The goal that binds is HV>=9000" in impossible.stdout


def test_neither_results_nor_a_fits_report_are_written_over(run, tmp_path):
    (tmp_path / "light.json").write_text('{"report": false}')
    into = [*FLAGS, "--space", "light.json", "--out"]
    assert [run("screen", *into, "next").exit_code for _ in range(2)] == [0, 0]
    melts = tmp_path / "next/melts.csv"
    melts.write_bytes(filled := melts.read_bytes().rstrip() + b"512\r\n")
    assert "has been filled in" in run("screen", *into, "next").stderr
    assert melts.read_bytes() == filled
    assert "holds a model" in run("screen", *into, "fit").stderr
