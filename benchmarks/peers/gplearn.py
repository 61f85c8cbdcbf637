"""gplearn (Stephens): classic genetic programming, with protected operators and random constants."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gplearn.functions import make_function
from gplearn.genetic import SymbolicRegressor, SymbolicTransformer

from benchmarks.peers.runs import spend

_FUNCTIONS = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "div",
    # gplearn lacks these two, and wants every function to stay finite.
    "square": make_function(function=lambda x: np.square(x.clip(-1e50, 1e50)), name="square", arity=1, wrap=False),
    "exp": make_function(function=lambda x: np.exp(np.minimum(x, 100)), name="exp", arity=1, wrap=False),
}


def fit_gplearn[Model: (SymbolicRegressor, SymbolicTransformer)](
    kind: type[Model],
    inputs: np.ndarray,
    target: np.ndarray,
    operators: Sequence[str],
    seconds: float,
    seed: int,
    **options: Any,
) -> Model:
    functions = [_FUNCTIONS.get(name, name) for name in operators]
    model = kind(
        function_set=functions,
        population_size=500,
        generations=0,
        low_memory=True,
        warm_start=True,
        random_state=seed,
        **options,
    )

    def advance(generations: int) -> bool:
        with np.errstate(all="ignore"):
            model.set_params(generations=model.generations + generations).fit(inputs, target)
        return len(model.run_details_["generation"]) == model.generations  # fewer if it met its stopping criterion

    spend(seconds, advance)
    return model
