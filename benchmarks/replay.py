"""How many experiments it takes to find one of a table's best 2 %, from ten rows of its poorer half and six a round.

python -m benchmarks.replay --data DIR [--tables NAME ...] [--seeds 20] [--effort 1] [--methods NAME ...]

A round counts as six experiments, wherever in it the find is. Each method chooses among the rows not yet revealed.
"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import hypergeom, norm
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

from isopleth import Client
from isopleth.design.batch import choose_batch
from isopleth.design.goals import read_goal
from isopleth.plans import one_blas_thread
from isopleth.tables import open_sheet

START, BATCH, BEST = 10, 6, 0.02


class Table(NamedTuple):
    options: dict[str, Any]  # what a user would tell `fit`
    aim: str = "max"


TABLES = {
    "hea_hardness": Table({"basis": "at"}),
    "steel_yield": Table({"basis": "wt", "balance": "Fe"}),
    "cu_hardness": Table({"basis": "wt", "balance": "Cu"}),
    "sma_hysteresis": Table({}, "min"),
    "batio3_d33": Table({}),
    "curie_temperature": Table({}),
    "concrete_strength": Table({}),
}
# From the revealed rows, and the others without their target, to places among the others.
type Method = Callable[[pd.DataFrame, pd.DataFrame, Table, int], list[int]]


def isopleth(known: pd.DataFrame, others: pd.DataFrame, table: Table, seed: int, effort: float) -> list[int]:
    """As `isopleth design --anywhere` chooses among the alloys that its search has found."""
    options = {"target": "target", "task": "regression", "folds": 0, "report": False, "effort": effort, "seed": seed}
    model = Client(n_jobs=1).fit(known, **options, **table.options).result()
    part, goal = model.target(), read_goal(f"{table.aim}:target", model.targets)
    samples = part.rules.read(open_sheet(others))
    heights = part.fit.map.surface.outputs(part.fit.transform(part.rules.matrix(samples, part.map_inputs)))[:, 0]
    favourite = int(goal.merit(heights).argmax())
    return choose_batch(model.targets, [goal], {"target": samples}, BATCH, np.random.default_rng(seed), [favourite])


def process(known: pd.DataFrame, others: pd.DataFrame, table: Table, seed: int, believing: bool) -> list[int]:
    """Expected improvement under a Matérn 5/2 process: the six highest or, `believing`, each pick taken as measured."""
    inputs = pd.concat([known[others.columns], others]).to_numpy(float)
    inputs = (inputs - inputs.mean(axis=0)) / np.where(inputs.std(axis=0) > 0, inputs.std(axis=0), 1)
    old, new = np.split(inputs, [len(known)])
    values = known["target"].to_numpy() * (1 if table.aim == "max" else -1)
    values = (values - values.mean()) / values.std()
    kernel = ConstantKernel(1, (0.1, 100)) * Matern(np.sqrt(old.shape[1]), (0.3, 100), 2.5) + WhiteKernel(
        0.1, (1e-4, 1)
    )
    with warnings.catch_warnings(action="ignore"):
        fitted = GaussianProcessRegressor(kernel, n_restarts_optimizer=2, random_state=seed).fit(old, values)
    batch: list[int] = []
    for _ in range(min(BATCH, len(new))):
        mean, deviation = fitted.predict(new, return_std=True)
        deviation = np.sqrt(np.maximum(deviation**2 - fitted.kernel_.k2.noise_level, 1e-12))
        lead = (mean - values.max()) / deviation
        improvement = deviation * (lead * norm.cdf(lead) + norm.pdf(lead))
        improvement[batch] = -1
        batch.append(int(improvement.argmax()))
        if believing:
            old, values = np.vstack([old, new[batch[-1]]]), np.append(values, mean[batch[-1]])
            fitted = GaussianProcessRegressor(fitted.kernel_, optimizer=None).fit(old, values)
    return batch


def best_rows(merits: np.ndarray) -> np.ndarray:
    return merits >= np.sort(merits)[-int(np.ceil(BEST * len(merits)))]


def replay(frame: pd.DataFrame, table: Table, method: Method, seed: int) -> int:
    merits = frame["target"].to_numpy() * (1 if table.aim == "max" else -1)
    poorer = np.argsort(merits, kind="stable")[: len(merits) // 2]
    revealed = list(np.random.default_rng(seed).choice(poorer, START, replace=False))
    while not best_rows(merits)[revealed].any():
        hidden = np.setdiff1d(np.arange(len(frame)), revealed)
        known, others = (frame.iloc[rows].reset_index(drop=True) for rows in (revealed, hidden))
        revealed += list(hidden[method(known, others.drop(columns="target"), table, seed)])
    return len(revealed) - START


def by_chance(frame: pd.DataFrame, table: Table) -> float:
    """The exact expectation."""
    hidden, best = len(frame) - START, best_rows(frame["target"].to_numpy() * (1 if table.aim == "max" else -1)).sum()
    return BATCH * hypergeom.pmf(0, hidden, best, np.arange(0, hidden, BATCH)).sum()


def main() -> None:
    methods = {"isopleth": isopleth, "gp-top": partial(process, believing=False)}
    methods |= {"gp-believer": partial(process, believing=True)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of reference data, with suite/ in it")
    parser.add_argument("--tables", nargs="+", choices=list(TABLES), default=list(TABLES)[:4])
    parser.add_argument("--methods", nargs="+", choices=list(methods), default=list(methods))
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--effort", type=float, default=1)
    arguments = parser.parse_args()
    methods["isopleth"] = partial(isopleth, effort=arguments.effort)
    for name in arguments.tables:
        frame, table = pd.read_csv(arguments.data / "suite" / f"{name}.csv").drop(columns="fold"), TABLES[name]
        print(f"{name}, {len(frame)} rows\n  {'random':12} mean {by_chance(frame, table):5.1f}", flush=True)
        for label in arguments.methods:
            print(f"  {label:12}", end="")
            counts = pd.Series(0, range(arguments.seeds))
            for seed in counts.index:
                with one_blas_thread():
                    counts[seed] = replay(frame, table, methods[label], seed)
                print(f" {counts[seed]}", end="", flush=True)
            print(f"\n  {'':12} mean {counts.mean():5.1f} ± {counts.sem():.1f}, median {counts.median():.0f}")


if __name__ == "__main__":
    main()
