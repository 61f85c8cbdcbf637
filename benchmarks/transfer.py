"""Whether formulas carry over: from Cu-Ni-Si to other copper alloys, and from 3d-metal to refractory alloys.

python -m benchmarks.transfer --data DIR [--out DIR]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from isopleth import Client
from isopleth.tables import TableOptions, open_sheet, read_table
from isopleth.tables.datasets import hardness_table

THIRD_ROW = ["Cr", "Mn", "Fe", "Co", "Ni", "Cu"]
REFRACTORY = ["Ti", "Zr", "Hf", "V", "Nb", "Ta", "Mo", "W"]
HARDNESS = "Hardness (HV)"


def copper(data: Path) -> pd.DataFrame:
    return pd.read_csv(data / "messy/copper_alloys.csv", sep=";", encoding="cp1252").dropna(subset=HARDNESS)


def peak_aged_copper(data: Path) -> pd.DataFrame:
    """The hardest point of each alloy and cold reduction."""
    table = copper(data)
    return table.loc[table.groupby(["Alloy formula", "DOI", "CR reduction (%)"], dropna=False)[HARDNESS].idxmax()]


def families(data: Path) -> Iterator[tuple[str, pd.DataFrame, pd.DataFrame, dict[str, str]]]:
    table = peak_aged_copper(data)
    source = table.pop("Alloy class").str.contains("Ni-Si")
    yield "copper", table[source], table[~source], {"target": HARDNESS, "basis": "wt"}

    table = hardness_table()
    alloys = read_table(open_sheet(table), TableOptions()).samples.compositions
    contents = pd.DataFrame(alloys.at, columns=alloys.elements)
    source, other = (contents[family].sum(axis=1) > 0.5 + 1e-9 for family in (THIRD_ROW, REFRACTORY))
    yield "high-entropy", table[source], table[other], {"target": "HV"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, help="a folder for the reports")
    arguments, client = parser.parse_args(), Client()
    for name, source, other, options in families(arguments.data):
        model = client.fit(source, folds=0, report=False, **options).result()
        job = client.transfer(model, other, **options)
        [target] = job.summary()["targets"].values()
        scores = pd.DataFrame(
            {m: {n: each["held_out"] for n, each in own.items()} for m, own in target["by_size"].items()}
        )
        scores["keeping is"] = [each.get("standing") for each in target["by_size"]["transferred"].values()]
        print(f"{name}: from {len(source)} rows to {target['rows']}", *target["formulas"], sep="\n")
        print(scores.round(2), *target["conclusion"], "", sep="\n", flush=True)
        if arguments.out:
            job.save(arguments.out / name)


if __name__ == "__main__":
    main()
