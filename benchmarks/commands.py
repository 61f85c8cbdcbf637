"""Time and peak memory of each command, at default settings, on tables of growing size.

python -m benchmarks.commands [--commands fit predict ...] [--rows 30 300 3000 30000] [--sheet alloys|numbers]
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

ELEMENTS = np.array(["Al", "Co", "Cr", "Cu", "Fe", "Mn", "Mo", "Ni", "Ti", "V"])
SPACE = [f"--vary={element}=5:35" for element in ("Al", "Co", "Cr", "Fe", "Ni", "Ti")] + ["--goal=max:y"]
# Those that read a model need `fit` to have run; `screen` and `design` also need the sheet of alloys.
COMMANDS = {
    "inspect": ["{}/table.csv"],
    "fit": ["{}/table.csv", "--target=y", "--out={}/fit"],
    "predict": ["{}/fit/model.json", "{}/table.csv", "--out={}/predicted.csv"],
    "choose": ["{}/fit/model.json", "--pair=1", "--out={}/choose"],
    "screen": ["{}/fit/model.json", *SPACE],
    "design": ["{}/fit/model.json", *SPACE, "--out={}/design"],
    "transfer": ["{}/fit/model.json", "{}/other.csv", "--out={}/transfer"],
    "study": ["{}/table.csv", "--target=y", "--out={}/study"],
}
PLANTED = ("x3", "x7", "x12", "x18")


def numbers(rows: int) -> pd.DataFrame:
    """Twenty inputs, of which those in PLANTED matter."""
    random = np.random.default_rng(rows)
    table = pd.DataFrame(random.uniform(1, 3, (rows, 20)).round(4)).add_prefix("x")
    a, b, c, d = (table[name] for name in PLANTED)
    return table.assign(y=np.tanh(a * b / 3 - 1) + 0.6 * c / d + random.normal(0, 0.15, rows))


def alloys(rows: int) -> pd.DataFrame:
    """Names of five-element alloys and an annealing temperature: some 130 inputs, with the descriptors."""
    random = np.random.default_rng(rows)
    chosen = random.permuted(np.tile(ELEMENTS, (rows, 1)), axis=1)[:, :5]
    amounts, temperature = random.uniform(0.3, 1.5, (rows, 5)).round(2), random.integers(600, 1300, rows)
    names = ["".join(map("{}{}".format, *parts, strict=True)) for parts in zip(chosen, amounts, strict=True)]
    hardening = (amounts * np.isin(chosen, ["Al", "Ti", "Mo"])).sum(axis=1) / amounts.sum(axis=1)
    hardness = 200 + 500 * np.tanh(3 * hardening) * (1.5 - temperature / 1500) + random.normal(0, 40, rows)
    return pd.DataFrame({"alloy": names, "anneal_T (K)": temperature, "y": hardness})


def measure(*arguments: object) -> dict[str, float]:
    """Memory is the sum over the command's processes, or the largest one's peak if the sampling missed that."""
    start, peak = time.monotonic(), 0
    process = psutil.Popen(["isopleth", *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(0.02 if time.monotonic() < start + 3 else 0.5)
    _, status, usage = ended
    if status:
        raise SystemExit(f"This failed: isopleth {' '.join(map(str, arguments))}")
    cpu, megabytes = usage.ru_utime + usage.ru_stime, max(peak / 1e6, usage.ru_maxrss / 1e3)
    return {"wall s": time.monotonic() - start, "CPU s": cpu, "peak MB": megabytes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=list(COMMANDS))
    parser.add_argument("--rows", nargs="+", type=int, default=[30, 300, 3000, 30000])
    parser.add_argument("--sheet", choices=["numbers", "alloys"], default="alloys")
    parser.add_argument("--keep", type=Path, help="a folder for the tables and results")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for rows in options.rows:
            folder = (options.keep or Path(scratch)) / f"{options.sheet}-{rows}"
            folder.mkdir(parents=True, exist_ok=True)
            make = {"numbers": numbers, "alloys": alloys}[options.sheet]
            make(rows).to_csv(folder / "table.csv", index=False)
            make(rows + 1).to_csv(folder / "other.csv", index=False)
            for command in options.commands:
                print(f"{command:9}{rows:6} rows  {_run(command, folder)}", flush=True)


def _run(command: str, folder: Path) -> str:
    figures = shown(measure(command, *(word.format(folder) for word in COMMANDS[command])))
    if command not in ("fit", "study"):
        return figures
    summary = json.loads((folder / command / "summary.json").read_text())["targets"]["y"]
    return f"{figures}  held-out R² {summary['held_out']['map']:.2f}"


def shown(figures: dict[str, float]) -> str:
    return "  ".join(f"{value:7.2f} {unit}" for unit, value in figures.items())


if __name__ == "__main__":
    main()
