import json
import signal
import subprocess
import sys

import numba
import pandas as pd
import pytest
from typer.testing import CliRunner

import isopleth
from isopleth.cli.app import build
from isopleth.cli.progress import TimeLeft, announcing_compilation
from tests.support import sheets

MAIN = "from isopleth.cli import main; main()"
TYPED = ["--target", "HV", "--fixed-formula", "Al", "--fixed-formula", "anneal_T", "--descriptors", "none"]


def command(*arguments):
    return CliRunner().invoke(build(), list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sheets.alloys().to_csv("alloys.csv", index=False)
    sheets.alloy_model().save("model.json")
    return tmp_path


def test_the_demo_predicts_real_alloys(folder):
    result = command("demo", "--out", "demo", "--effort", 0.1, "--folds", 3, "--json")
    target = json.loads(result.stdout)["targets"]["HV"]
    assert target["held_out"]["map"] > 0.5
    assert target["formulas"] == list(map(str, isopleth.load("demo/model.json").formulas()))
    assert (folder / "demo/report.html").is_file()
    assert "Borg" in result.stderr


def test_fit_shows_the_inputs_the_formulas_and_the_verdict(folder):
    result = command("fit", "alloys.csv", *TYPED, "--folds", 2, "--out", "out", "--no-report")
    for part in ("Used: alloy, anneal_T (K)", "Left out: phase", "X1 = Al", "Held-out R²: map 0.9", "has not seen"):
        assert part in result.stdout
    assert sorted(path.name for path in (folder / "out").iterdir()) == ["model.json", "summary.json"]


def test_what_the_scientist_knows_can_be_typed():
    options = "--operators +,*,/ --max-mentions 5 --require Al --forbid Co --start-formula Al/Ni --unit anneal_T=K"
    command(*f"fit alloys.csv --target HV --out out --no-report --folds 0 --effort 0.05 {options}".split())
    assert isopleth.load("out/model.json").origin.options == {
        "target": ["HV"],
        "folds": 0,
        "effort": 0.05,
        "operators": ["+", "*", "/"],
        "max_mentions": 5,
        "require": ["Al"],
        "forbid": ["Co"],
        "start_formulas": ["Al/Ni"],
        "units": {"anneal_T": "K"},
    }


def test_predict_writes_the_table_with_its_predictions_and_both_axes():
    assert json.loads(command("predict", "model.json", "alloys.csv", "--out", "p.csv", "--json").stdout)["rows"] == 48
    written, expected = pd.read_csv("p.csv", keep_default_na=False), sheets.alloy_model().predict("alloys.csv")
    assert written["HV (given)"].tolist() == sheets.alloys().HV.tolist()
    pd.testing.assert_frame_equal(written[list(expected)], expected, check_dtype=False)


def test_choose_lists_the_pairs_and_takes_one():
    front = json.loads(command("choose", "model.json", "--target", "HV", "--json").stdout)["front"]
    assert front[0]["formulas"][0] in command("choose", "model.json", "--target", "HV").stdout
    sheets.alloy_model().model_copy(update={"targets": {"HV": sheets.alloy_model().target("HV")}}).save("one.json")
    taken = json.loads(command("choose", "one.json", "--pair", 1, "--out", "short", "--json").stdout)["targets"]["HV"]
    assert (taken["formulas"], taken["held_out"]["map"]) == (front[0]["formulas"], front[0]["held_out"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fit alloys.csv --target HVV --out earlier", "Did you mean 'HV'?"),
        ("fit absent.csv --target HV --out earlier", "Cannot read absent.csv"),
        ("fit twice.csv --target y --out earlier", "'a'"),
        ("fit alloys.csv --target HV --out alloys.csv/inside", "Cannot write to"),
        ("fit alloys.csv --target HV --out earlier --unit K", "INPUT=UNIT"),
        ("study alloys.csv --target HV --out earlier --folds 0", "folds = 0"),
        ("transfer cut.json alloys.csv --out earlier", "cut.json is cut short"),
        ("predict cut.json alloys.csv --out earlier/model.csv", "cut.json is cut short"),
        ("predict model.json names.csv --out earlier/model.csv", "anneal_T (K)"),
        ("predict model.json alloys.csv --out alloys.csv", "one of the files being read"),
        ("choose model.json --pair 99 --target HV --out earlier", "no pair 99"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_earlier_output_alone(folder, arguments, message):
    (folder / "earlier").mkdir()
    (folder / "earlier/model.csv").write_text("kept")
    (folder / "cut.json").write_bytes((folder / "model.json").read_bytes()[:-20])
    (folder / "twice.csv").write_text("a,a,y\n" + "".join(f"{n}.5,{n % 7}.1,{n * n}\n" for n in range(20)))
    sheets.alloys()[["alloy"]].to_csv("names.csv", index=False)
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    result = command(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert message in line
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


def test_predict_loads_no_compiler_and_no_learner():
    arguments = ["-X", "importtime", "-c", MAIN, "predict", "model.json", "alloys.csv", "--out", "p.csv"]
    log = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"numba", "sklearn", "sympy", "matplotlib", "grpc", "pandas"}


def test_ctrl_c_stops_a_long_fit_and_writes_nothing(folder):
    # A background shell ignores Ctrl-C. It is restored in the child, as gRPC aborts the fork behind `preexec_fn`.
    program = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); " + MAIN
    arguments = ["fit", "alloys.csv", "--target", "HV", "--out", "out", "--effort", "100"]
    with subprocess.Popen([sys.executable, "-c", program, *arguments], stderr=subprocess.PIPE, text=True) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read().splitlines()[-1] == "Stopped."
    assert not (folder / "out").exists()


def test_compiling_is_announced_once(capsys):
    with announcing_compilation():
        assert numba.njit(lambda: 1)() + numba.njit(lambda: 2)() == 3
    assert capsys.readouterr().err.count("Compiling") == 1


def test_the_time_left_leaves_out_the_slow_start():
    estimate = TimeLeft()
    assert [estimate.at(*step) for step in ((0, 0), (0.1, 40), (0.4, 70))] == ["", "", "0:01:00 left"]
