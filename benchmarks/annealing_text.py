"""How well an annealing's temperature and time are recovered from sentences in ten phrasings.

python -m benchmarks.annealing_text [--model NAME|DIR]

The reader of quantities was finished before these phrasings were written. Whoever changes it to suit one of them must
write ten new ones, or the figure means nothing.
"""

import argparse
from itertools import product

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline

from isopleth.tables.options import DEFAULT_TEXT_MODEL
from isopleth.tables.text.components import COMPONENTS
from isopleth.tables.text.embeddings import embedder
from isopleth.tables.text.quantities import read_quantities

PHRASINGS = [
    "The button went into a tube furnace at {T} K and 1 bar, and came out fully annealed {t} hours later.",
    "An ambient-pressure (1 bar) anneal of {t} h was given to every coupon, using a set point of {T} K.",
    "Keep the alloy at {T} Kelvin and one bar for {t} hours in order to anneal it.",
    "Conditions chosen for annealing were {t} hours, {T} K and a pressure of 1 bar.",
    "{T} K served as the annealing temperature, while the dwell was fixed at {t} h (1 bar argon).",
    "Over the course of {t} hours the ingot experienced {T} K at 1 bar, which annealed it.",
    "Once sealed in quartz under 1 bar of argon, the pieces received a {t} h heat treatment at {T} K.",
    "Step 2 - anneal | {T} K | {t} hr | 1 bar",
    "Our alloy owes its grain structure to annealing, done at 1 bar for {t} hours with the furnace reading {T} K.",
    "Having reached {T} K, the specimen stayed there for {t} hours at 1 bar, and was then allowed to cool.",
]
TEMPERATURES, HOURS = range(973, 1424, 50), range(1, 11)


def from_quantities(texts: list[str], truth: np.ndarray) -> np.ndarray:
    """Nothing is fitted. What the reader misses takes the median, as it would in a model."""
    read = np.array([[read_quantities(text)[name] for name in ("anneal_T", "anneal_t")] for text in texts])
    print(f"Read exactly: {np.isclose(read, truth).all(axis=1).sum()} of {len(texts)} sentences")
    return np.where(np.isnan(read), np.nanmedian(read, axis=0), read)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_TEXT_MODEL)
    embed = embedder(parser.parse_args().model)
    cases = list(product(range(len(PHRASINGS)), TEMPERATURES, HOURS))
    texts = [PHRASINGS[phrasing].format(T=kelvin, t=hours) for phrasing, kelvin, hours in cases]
    phrasings, truth = np.array(cases)[:, 0], np.array(cases)[:, 1:]
    recovered = {"quantities": from_quantities(texts, truth)}
    vectors = np.array([embed(text) for text in texts])
    folds = {
        "new phrasing": list(LeaveOneGroupOut().split(texts, groups=phrasings)),
        "known phrasings": list(KFold(10, shuffle=True, random_state=0).split(texts)),
    }
    for count, (held_out, splits) in product((COMPONENTS, 50), folds.items()):
        line = make_pipeline(PCA(count, svd_solver="covariance_eigh"), LinearRegression())
        recovered[f"{count} components, {held_out}"] = cross_val_predict(line, vectors, truth, cv=splits)
    scores = {way: r2_score(truth, values, multioutput="raw_values") for way, values in recovered.items()}
    print(pd.DataFrame(scores, index=["R² of temperature", "R² of time"]).T.round(3))


if __name__ == "__main__":
    main()
