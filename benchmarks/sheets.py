"""CPU time and peak memory from a file to the matrix of inputs, against the number of rows.

python -m benchmarks.sheets
"""

import io
import resource
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import Pool

import numpy as np
import pandas as pd

from benchmarks.descriptors import ELEMENTS, random_alloys, timed
from isopleth.plans import one_blas_thread
from isopleth.tables import TableOptions, TableRules, open_sheet, read_table

SIZES = (30, 300, 3_000, 30_000)


def lab_table(count: int) -> pd.DataFrame:
    """Every alloy differs, which is the worst case."""
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random_alloys(count).percent("at").round(2), columns=[f"{e} (at.%)" for e in ELEMENTS])
    frame["Anneal T (K)"], frame["Time (h)"] = random.integers(700, 1400, count), random.integers(1, 100, count)
    frame["Cooling"], frame["HV"] = random.choice(["air", "water"], count), random.normal(400, 50, count).round(1)
    return frame


def with_names(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.iloc[:, len(ELEMENTS) :].assign(Alloy=random_alloys(len(frame)).names())


def with_text(frame: pd.DataFrame) -> pd.DataFrame:
    steps = zip(frame.pop("Anneal T (K)"), frame.pop("Time (h)"), frame.pop("Cooling"), strict=True)
    return frame.assign(Text=[f"Arc melted, annealed at {T} K for {t} h and cooled in {how}." for T, t, how in steps])


def saved(write: Callable[..., object], **options: object) -> bytes:
    write(file := io.BytesIO(), index=False, **options)
    return file.getvalue()


FORMS: dict[str, Callable[[pd.DataFrame], bytes]] = {
    "CSV": lambda frame: saved(frame.to_csv),
    "CSV, decimal commas": lambda frame: saved(frame.to_csv, sep=";", decimal=","),
    "CSV, alloy names": lambda frame: saved(with_names(frame).to_csv),
    "CSV, processing text": lambda frame: saved(with_text(frame).to_csv),
    "xlsx": lambda frame: saved(frame.to_excel),
    "Parquet": lambda frame: saved(frame.to_parquet),
}


def written(form: str, count: int) -> bytes:
    return FORMS[form](lab_table(count))


def inputs(content: bytes) -> np.ndarray:
    sheet = open_sheet(content)
    reading = read_table(sheet, TableOptions(text=("Text",) if sheet.find("Text") else ()), ["HV"]).settled()
    return TableRules.learn(reading).matrix(reading.samples)


def measure(content: bytes) -> tuple[float, float]:
    """CPU seconds, and the megabytes that the process grew by."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    seconds = timed(partial(inputs, content))[1]
    return seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1e3


def main() -> None:
    print("Form", *(f"{count:,} rows, s" for count in SIZES), "peak MB", sep=" | ")
    with ProcessPoolExecutor(1) as writer:  # so that writing leaves no freed memory here for reading to hide in
        for form in FORMS:
            small, *contents = writer.map(partial(written, form), (20, *SIZES))
            inputs(small)  # imports are not counted
            with Pool(1, maxtasksperchild=1) as fresh:
                results = fresh.map(measure, contents, chunksize=1)
            print(form, *(f"{seconds:.2f}" for seconds, _ in results), f"{results[-1][1]:.0f}", sep=" | ", flush=True)


if __name__ == "__main__":
    with one_blas_thread():
        main()
