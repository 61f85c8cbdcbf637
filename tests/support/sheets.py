"""Small tables whose answers are known, and quick fits to them."""

from functools import cache

import numpy as np
import pandas as pd

from isopleth.jobs.fit import read_model
from isopleth.tables import TableOptions, open_sheet, read_table
from isopleth.validation.problem import Problem
from tests.support.plans import run_job

QUICK = {"effort": 0.05, "folds": 2}
AWKWARD = ["N", "S", "I", "E", "gamma", "lambda", "exec", "M.S3", "Ni wt.%", "δ", "热滞后", "$a_$ & <b>"]


def planted(rows=80, inputs=6, seed=0, noise=0.05):
    """y depends on x1 and x3 alone."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.uniform(1, 3, (rows, inputs))).add_prefix("x")
    return table.assign(y=table.x1**2 / 2 - 4 / table.x3 + random.normal(0, noise, rows))


def noise(rows=50, seed=0):
    return planted(rows, seed=seed).assign(y=np.random.default_rng([seed, 1]).normal(size=rows))


def alloys(rows=48, seed=0, elements=("Co", "Cr", "Fe", "Ni")):
    """Hardness rises with Al and falls with the annealing temperature. Above 10 at.% Al the phase is bcc."""
    random = np.random.default_rng(seed)
    amounts = random.uniform(0.5, 1.5, (rows, 1 + len(elements))).round(2)
    amounts[:, 0] = random.uniform(0.05, 1, rows).round(2)
    share, temperature = amounts[:, 0] / amounts.sum(axis=1), random.integers(700, 1300, rows)
    return pd.DataFrame(
        {
            "alloy": ["".join(map("{}{}".format, ("Al", *elements), row, strict=True)) for row in amounts],
            "anneal_T (K)": temperature,
            "HV": (400 + 2000 * share - 0.25 * temperature + random.normal(0, 8, rows)).round(),
            "phase": np.where(share > 0.1, "bcc", "fcc"),
        }
    )


def problem(table, target="y", folds=3, seed=0, **options):
    reading = read_table(open_sheet(table), TableOptions(**options), [target]).settled()
    return Problem.of(reading, target, (), folds, seed)


def fitted(table, target="y", **options):
    return read_model(run_job("fit", {"table": table}, target=target, **QUICK | {"report": False} | options))


@cache
def alloy_files():
    """Everything that a fit of both targets writes."""
    return run_job("fit", {"table": alloys()}, target=["HV", "phase"], descriptors="classic", **QUICK)


def alloy_model():
    return read_model(alloy_files())
