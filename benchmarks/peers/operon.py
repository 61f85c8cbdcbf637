"""Operon (Burlacu, Kronberger and Kommenda 2020): one formula, with constants fitted by Levenberg-Marquardt."""

from collections.abc import Sequence

import numpy as np
from pyoperon.sklearn import SymbolicRegressor

from benchmarks.peers.runs import spend

_SYMBOLS = {"+": "add", "-": "sub", "*": "mul", "/": "div"}
# Of the variance: as near as single precision comes to an exact fit.
EXACT = 1e-11


def fit_operon(
    inputs: np.ndarray, target: np.ndarray, operators: Sequence[str], seconds: float, seed: int
) -> SymbolicRegressor:
    """A front of length against R², from which the Bayesian information criterion picks."""
    model = SymbolicRegressor(
        allowed_symbols=",".join([*(_SYMBOLS.get(name, name) for name in operators), "constant", "variable"]),
        objectives=["r2", "length"],
        model_selection_criterion="bayesian_information_criterion",
        optimizer_iterations=3,
        population_size=300,
        max_length=30,
        max_evaluations=10**12,
        random_state=np.random.default_rng(seed),
        warm_start=True,
    )

    def advance(generations: int) -> bool:
        model.set_params(generations=generations).fit(inputs, target)
        return not any(each["mean_squared_error"] < EXACT * target.var() for each in model.pareto_front_)

    spend(seconds, advance)
    return model
