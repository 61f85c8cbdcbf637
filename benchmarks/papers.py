"""The papers' claims, put to the test on public data by the study's own folds and methods.

python -m benchmarks.papers --data DIR [--parts formulas learners text]
"""

import argparse
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from benchmarks.transfer import HARDNESS, copper, peak_aged_copper
from isopleth.maps import SearchSettings
from isopleth.plans import Plan, drive, threads
from isopleth.tables import TableOptions, open_sheet, read_table
from isopleth.validation.comparison import Comparison
from isopleth.validation.examples import Split, deal_folds
from isopleth.validation.methods import LEARNERS, ON_FORMULAS
from isopleth.validation.problem import Problem
from isopleth.validation.procedure import Procedure
from isopleth.validation.reductions import REDUCTIONS
from isopleth.validation.results import assess, assess_survivors
from isopleth.validation.scoring import fit_and_score
from isopleth.validation.texts import compare_texts
from isopleth.validation.tuning import Tuning, predict_with

SEED = 0
CONDUCTIVITY = "Electrical conductivity (%IACS)"


def run[T](plan: Plan[T]) -> T:
    with threads() as runner:
        return drive(plan, runner)


def problem_of(table: pd.DataFrame, target: str, **options: Any) -> Problem:
    reading = read_table(open_sheet(table), TableOptions(**options), [target]).settled()
    return Problem.of(reading, target, (), 5, SEED)


def shuffled(problem: Problem, folds: int) -> Problem:
    """With single rows dealt into folds, as the papers do."""
    rows, codes = np.arange(len(problem)), problem.measured if problem.target.classes else None
    return replace(problem, groups=rows, fold=deal_folds(rows, codes, folds, SEED))


def cases(data: Path) -> Iterator[tuple[str, Problem, str]]:
    """The nearest public table to each of the first paper's five, with that paper's metric."""
    for name, options in (("perovskite_balachandran", {}), ("hea_solid_solution", {"basis": "at"})):
        table = pd.read_csv(data / f"suite/{name}.csv").drop(columns="fold")
        yield name, problem_of(table, "target", **options), "accuracy"
    yield "niti_hysteresis", problem_of(pd.read_csv(data / "niti_hysteresis_22.csv").iloc[:, 5:], "dT_K"), "rmse"
    for target in (HARDNESS, CONDUCTIVITY):
        yield f"copper, {target}", problem_of(peak_aged_copper(data), target, basis="wt"), "percentage_error"


def formulas(data: Path) -> None:
    procedure = Procedure(SearchSettings(), None, SEED)
    for name, problem, metric in cases(data):
        scored = run(fit_and_score(problem, procedure, lower_is_better=False))
        comparison = Comparison.beside(problem, scored.folds, procedure)
        predicted = scored.judged.predicted | run(comparison.methods({"svm_on_formulas", *REDUCTIONS}))
        ensembles = {"forest", "boosting", *ON_FORMULAS} - {"svm_on_formulas"}
        predicted |= run(replace(comparison, tuning=Tuning(SEED, 0)).methods(ensembles))
        predicted["NOT HELD OUT: svm on formulas from all rows"] = run(_afterwards(problem, scored.model.fit.axes))
        results = run(assess(problem.judge, predicted))
        print(f"{name}: {len(problem)} rows, {metric}")
        for method, result in results.items():
            score, rival = result.scores[metric], results[ON_FORMULAS.get(method, "map")]
            print(f"  {method:44}{score.value:7.3f}  {score.low:7.3f} to {score.high:7.3f}  {result.standing(rival)}")
        print("  (standing: against the same learner on all inputs, or else the map)", flush=True)


def _afterwards(problem: Problem, axes: np.ndarray) -> Plan[np.ndarray]:
    """Ten-fold cross-validation of the SVM alone. The formulas have seen every test row."""
    problem, rows = shuffled(problem, 10), replace(problem.examples(), inputs=axes, names=("X1", "X2"))
    splits = [Split(rows.take(problem.fold != fold), axes[problem.fold == fold]) for fold in problem.folds]
    return problem.across_folds(lambda fold: predict_with(LEARNERS["svm"], splits[fold], Tuning(SEED)))


def learners(data: Path) -> None:
    """The zinc paper's learners on element contents and settings, untuned, under both ways of splitting."""
    grouped, scores = problem_of(copper(data), HARDNESS, basis="wt", descriptors="none"), {}
    for way, problem in (("rows at random", shuffled(grouped, 5)), ("by composition", grouped)):
        splits = list(map(problem.split, problem.folds))
        comparison = Comparison(problem, splits, (), problem.rules.names, Tuning(SEED, 0))
        predicted = run(comparison.methods({"linear", "ridge", "lasso", "quadratic", "forest", "adaboost", "xgboost"}))
        results = run(assess_survivors(problem.judge, predicted)).results
        scores[way] = {method: result.headline.value for method, result in results.items()}
    print(f"copper hardness: {len(grouped)} rows, R²\n{pd.DataFrame(scores).round(2)}", flush=True)


def text(data: Path) -> None:
    table = pd.read_csv(data / "text/hea_hardness_processing.csv").drop(columns="processing_code")
    problem = problem_of(table, "hardness_GPa", text="processing_text", descriptors="none")
    outcomes = run(compare_texts(problem, ()))
    marks = {"ahead": " +", "behind": " −", "within noise": "  "}
    cells = {
        (way, learner): f"{result.headline.value:.2f}{marks[result.standing(outcomes.results['none', learner])]}"
        for (way, learner), result in outcomes.results.items()
    }
    print(f"hardness with text: {len(problem)} rows, R²; + and − are clear differences from no text")
    print(pd.Series(cells).unstack(sort=False), *set(outcomes.failures.values()), sep="\n", flush=True)


def main() -> None:
    parts = {"formulas": formulas, "learners": learners, "text": text}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    for part in arguments.parts:
        parts[part](arguments.data)


if __name__ == "__main__":
    main()
