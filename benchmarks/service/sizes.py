"""A light fit of tables of growing size, in this process and on `isopleth serve`: python -m benchmarks.service.sizes"""

import argparse
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import pandas as pd
import psutil

from benchmarks.planted import plant
from benchmarks.service.setups import embedded, timed_fit
from isopleth import Client

LIGHT = {"target": "y", "effort": 0.1, "folds": 2, "report": False}


def table_of(rows: int) -> pd.DataFrame:
    planted = plant(seed=rows, rows=rows)
    return pd.DataFrame(planted.inputs).add_prefix("x").assign(y=planted.target)


@contextmanager
def memory_of(family: Callable[[], list[psutil.Process]]) -> Iterator[list[int]]:
    """Samples of the bytes that some processes hold together, with shared pages counted once."""
    samples, done, members = [], threading.Event(), family()

    def sample() -> None:
        while not done.wait(0.5):
            with suppress(psutil.NoSuchProcess):
                samples.append(sum(process.memory_full_info().pss for process in members))

    threading.Thread(target=sample).start()
    try:
        yield samples
    finally:
        done.set()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[30, 300, 3000, 30_000])
    sizes = parser.parse_args().rows
    with embedded() as service:
        ways = {
            "in-process": (Client(), lambda: [psutil.Process()]),
            "service": (service.gateway.client(), service.gateway.family),
        }
        for client, _ in ways.values():
            timed_fit(client, table_of(40), **LIGHT)
        for rows in sizes:
            for name, (client, family) in ways.items():
                with memory_of(family) as samples:
                    seconds, _ = timed_fit(client, table_of(rows), **LIGHT)
                print(f"{rows:6,} rows, {name}: {seconds:.1f} s, {max(samples, default=0) / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
