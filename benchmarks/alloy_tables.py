"""Held-out scores from alloy names and process columns alone, on the two tables that ship with Isopleth.

python -m benchmarks.alloy_tables [--seeds N] [--descriptors all|classic|none]
"""

import argparse

import pandas as pd

from benchmarks.folds import held_out
from isopleth.tables import TableOptions, open_sheet, read_table
from isopleth.tables.datasets import hardness_table, phase_table


def tables() -> dict[str, tuple[pd.DataFrame, str]]:
    phases = phase_table()
    phases["phase"] = phases["phase"].where(phases["phase"] == "multi-phase", "single phase")
    return {"Borg, hardness (R²)": (hardness_table(), "HV"), "Pei, one phase or several (accuracy)": (phases, "phase")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="each deals the folds anew, and seeds the search")
    parser.add_argument("--descriptors", choices=["all", "classic", "none"], default="all")
    arguments = parser.parse_args()
    for title, (frame, target) in tables().items():
        reading = read_table(open_sheet(frame), TableOptions(descriptors=arguments.descriptors), [target]).settled()
        scores = pd.DataFrame([held_out(reading, seed) for seed in range(arguments.seeds)]).rename_axis("seed")
        scores.loc["mean"] = scores.mean()
        print(f"{title}: {len(reading)} rows, from {', '.join(reading.used)}\n{scores.round(3)}\n", flush=True)


if __name__ == "__main__":
    main()
