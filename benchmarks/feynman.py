"""Equations recovered, edit distance and R² on SRSD-Feynman, beside Operon and gplearn, at 5 CPU seconds each."""

import argparse
import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pandas as pd
import pyoperon
from gplearn.genetic import SymbolicRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

import isopleth
from benchmarks.feynman_scores import judge
from benchmarks.feynman_tables import Equation, Table, read_equations, read_expression
from benchmarks.peers.gplearn import fit_gplearn
from benchmarks.peers.operon import fit_operon
from benchmarks.peers.runs import remembered
from isopleth.plans import one_blas_thread

SECONDS = 5.0
OPERATORS = ("+", "-", "*", "/", "square", "sqrt", "log", "exp", "sin", "cos")
# Positions in the table, modulo 12. The search was developed on the multiples of 3.
POSITIONS = {"clean": (1, 2, 4, 7, 8, 10), "noisy": (1, 4, 8)}
JUDGED_ROWS = 300
LONGEST = 1000  # characters; a longer formula is many times the size of any true one

# The formula as text over x0, x1, ..., and its predictions for the test rows.
type Method = Callable[[Table], tuple[str, np.ndarray]]


def _isopleth(table: Table) -> tuple[str, np.ndarray]:
    model = isopleth.EquationRegressor(operators=OPERATORS, time_limit=SECONDS, random_state=0, n_jobs=1)
    with mock.patch("time.monotonic", time.process_time):  # the same clock as the peers'
        model.fit(table.inputs, table.target)
    return str(model.formula_), model.predict(table.test_inputs)


def _operon(table: Table) -> tuple[str, np.ndarray]:
    model = fit_operon(table.inputs, table.target, OPERATORS, SECONDS, seed=0)
    names = {key: f"x{column}" for column, key in enumerate(model.variables_)}
    text = pyoperon.InfixFormatter.Format(model.model_, names, 30).replace("^", "**")
    return re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):.8g}", text), model.predict(table.test_inputs)


def _gplearn(table: Table) -> tuple[str, np.ndarray]:
    """It fits no constants, so it is scored by correlation and scaled afterwards, as Operon is."""
    options = {"metric": "pearson", "stopping_criteria": 1 - 1e-12}
    model = fit_gplearn(SymbolicRegressor, table.inputs, table.target, OPERATORS, SECONDS, seed=0, **options)
    seen, new = (np.nan_to_num(model.predict(each)).clip(-1e100, 1e100) for each in (table.inputs, table.test_inputs))
    line = LinearRegression().fit(seen[:, None], table.target)
    return f"{line.coef_[0]}*{str(model).lower()} + {line.intercept_}", line.predict(new[:, None])


def _in_handy_units(method: Method, table: Table) -> tuple[str, np.ndarray]:
    """The peers' constants start near 1 and Operon has single precision, so columns are scaled by powers of ten."""

    def unit(values: np.ndarray) -> float:
        decades = np.log10(np.median(abs(values[values != 0])))
        return float(10.0 ** round(decades)) if abs(decades) > 0.75 else 1.0

    units, scale = np.array([unit(column) for column in table.inputs.T]), unit(table.target)
    scale = max(scale, 1e-6 * unit(abs(table.target).max(keepdims=True)))  # its squares must not overflow
    text, predicted = method(Table(table.inputs / units, table.target / scale, table.test_inputs / units, np.empty(0)))
    text = re.sub(r"\bx(\d+)", lambda name: f"({name[0]}/{units[int(name[1])]:g})".replace("/1)", ")"), text)
    return f"{scale:g}*({text})", scale * predicted.astype(float)


METHODS: dict[str, Method] = {
    "isopleth": _isopleth,
    "operon": partial(_in_handy_units, _operon),
    "gplearn": partial(_in_handy_units, _gplearn),
}


def score(method: str, equation: Equation, kind: str, results: Path | None) -> dict[str, Any]:
    table = equation.table(noisy=kind == "noisy")

    def fit() -> dict[str, Any]:
        text, predicted = METHODS[method](table)
        return {"formula": text, "r2": r2_score(table.test_target, np.nan_to_num(predicted).clip(-1e100, 1e100))}

    def compare(text: str) -> dict[str, Any]:
        if len(text) > LONGEST:
            return {"recovered": False, "distance": 1.0}
        recovered, distance = judge(read_expression(text), equation.truth, table.test_inputs[:JUDGED_ROWS])
        return {"recovered": recovered, "distance": distance}

    fitted = remembered(results, f"feynman/{method}/{kind}/{equation.name}.json", fit)
    name = f"feynman/{method}/{kind}/{equation.name}.verdict.json"
    verdict = remembered(results, name, partial(compare, fitted["formula"]))
    return {"kind": kind, "method": method, "equation": equation.name} | verdict | fitted


def score_all(
    data: Path,
    results: Path | None = None,
    kinds: Sequence[str] = tuple(POSITIONS),
    methods: Sequence[str] = tuple(METHODS),
    positions: Sequence[int] | None = None,
) -> pd.DataFrame:
    """A row for each fit. Those that the folder `results` holds are not run again."""
    equations = read_equations(data / "srsd_feynman.csv")
    if "isopleth" in methods:  # so that compiling spends no fit's time
        isopleth.EquationRegressor(effort=0.01).fit(*equations[0].table(noisy=False)[:2])
    with one_blas_thread():
        return pd.DataFrame(
            score(method, equation, kind, results)
            for kind in kinds
            for method in methods
            for equation in equations
            if equation.position % 12 in (positions or POSITIONS[kind])
        )


def summary(scores: pd.DataFrame) -> pd.DataFrame:
    return scores.groupby(["kind", "method"], sort=False).agg(
        equations=("equation", "size"),
        recovered=("recovered", "sum"),
        mean_distance=("distance", "mean"),
        r2_above_999=("r2", lambda values: (values > 0.999).sum()),
        median_r2=("r2", "median"),
        mean_seconds=("seconds", "mean"),
        most_seconds=("seconds", "max"),
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.feynman", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds srsd_feynman.csv")
    parser.add_argument("--results", type=Path, help="finished fits are kept here, and not run again")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    parser.add_argument("--kinds", nargs="+", choices=POSITIONS, default=list(POSITIONS))
    parser.add_argument("--positions", nargs="+", type=int, choices=range(12), help="in the table, modulo 12")
    arguments = parser.parse_args()
    scores = score_all(arguments.data, arguments.results, arguments.kinds, arguments.methods, arguments.positions)
    print(summary(scores).round(4).to_string())


if __name__ == "__main__":
    main()
