"""A small fit that needs no file."""

from functools import cache

import numpy as np
import pandas as pd

from isopleth import Client

QUICK_FIT = {"target": "HV", "seed": 3, "effort": 0.05, "folds": 2, "report": False}


def small_table():
    inputs = pd.DataFrame(np.random.default_rng(0).uniform(1, 3, (40, 4)), columns=["N", "δ", "Ni wt.%", "x"])
    return inputs.assign(HV=inputs["N"] / inputs["δ"] + np.sin(inputs["x"]))


@cache
def model_on_one_thread():
    return Client(n_jobs=1).fit(small_table(), **QUICK_FIT).files()["model.json"]
