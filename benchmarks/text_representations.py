"""Held-out R² under each representation of processing text, with each source paper's rows kept in one fold.

python -m benchmarks.text_representations --data DIR [--seeds N] [--method map] [--way quantities]
"""

import argparse
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from benchmarks.folds import held_out
from isopleth.tables import TableOptions, open_sheet, read_table
from isopleth.tables.options import Representation

WAYS = ("none", *get_args(Representation.__value__))
STEEL = {"basis": "wt", "balance": "Fe"}
# The table of high-entropy alloys also has a code for each route, which would say much of what the text says.
TASKS: dict[str, tuple[str, dict[str, Any]]] = {
    "YS_MPa": ("steel_processing.csv", STEEL),
    "UTS_MPa": ("steel_processing.csv", STEEL),
    "elongation_pct": ("steel_processing.csv", STEEL),
    "hardness_GPa": ("hea_hardness_processing.csv", {"ignore": "processing_code"}),
}


def score(data: Path, target: str, way: str, method: str, seeds: int) -> float:
    file, settings = TASKS[target]
    text = {} if way == "none" else {"text": "processing_text", "text_as": way}
    reading = read_table(open_sheet(data / "text" / file), TableOptions(group="doi", **settings, **text), [target])
    return float(np.mean([held_out(reading.settled(), seed, [method])[method] for seed in range(seeds)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of reference data, which holds text/")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--method", choices=["extra_trees", "map"], default="extra_trees")
    parser.add_argument("--way", choices=WAYS, action="append")
    arguments = parser.parse_args()
    scores = pd.DataFrame(
        {
            way: {target: score(arguments.data, target, way, arguments.method, arguments.seeds) for target in TASKS}
            for way in arguments.way or WAYS
        }
    ).T
    print(scores.assign(mean=scores.mean(axis=1)).round(3))


if __name__ == "__main__":
    main()
