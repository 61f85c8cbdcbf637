"""Runs that keep to a budget of CPU time, and that need not be repeated."""

import json
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from isopleth.files import write_file


def remembered(results: Path | None, name: str, run: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """What `run` returns, with its CPU "seconds": from the folder `results` if it was run before."""
    if results and (results / name).exists():
        return json.loads((results / name).read_bytes())
    start = time.process_time()
    record = run()
    record = {"seconds": time.process_time() - start} | record
    if results:
        write_file(results / name, json.dumps(record).encode())
    return record


def spend(seconds: float, advance: Callable[[int], bool]) -> None:
    """Call `advance` with numbers of generations until it returns False or `seconds` of CPU time are used.

    The peers' own limits are on the wall clock, which would short-change them on a busy machine.
    """
    end, generations = time.process_time() + seconds, 1
    while (start := time.process_time()) < end and advance(generations):
        now = time.process_time()
        affordable = generations * (end - now) / (now - start)
        generations = min(2 * generations, math.ceil(affordable / 2))
