"""What a new user waits for: the help, the demo with nothing compiled and again, and predictions for 1,000 rows.

python -m benchmarks.startup
"""

import os
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.commands import measure, shown
from isopleth.tables.datasets import hardness_table


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["NUMBA_CACHE_DIR"] = str(folder / "cache")
        hardness_table().sample(1000, replace=True, random_state=0).to_csv(folder / "table.csv", index=False)
        model = folder / "model.json"
        screen = ["screen", model, "--vary=Al=0:30", "--vary=Cr=5:35", "--balance=Ni", "--goal=max:HV"]
        runs = {
            "first demo": (1, ["demo", "--out", folder]),
            "demo": (1, ["demo", "--out", folder]),
            "first screen": (1, screen),
            "screen": (3, screen),
            "predict": (5, ["predict", model, folder / "table.csv", "--out", folder / "predicted.csv"]),
            "describe": (5, ["describe", "AlCoCrFeNi"]),
            "--help": (5, ["--help"]),
        }
        for label, (repeats, arguments) in runs.items():
            medians = pd.DataFrame([measure(*arguments) for _ in range(repeats)]).median()
            print(f"{label:13}{shown(medians.to_dict())}", flush=True)


if __name__ == "__main__":
    main()
