"""Many jobs and many watchers: python -m benchmarks.service.load [--setup cluster]"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from threading import Barrier
from time import perf_counter

from benchmarks.service.setups import SETUPS, Service, scratch, timed
from isopleth.client import Event
from isopleth.tables.datasets import hardness_table
from tests.support import probe


def first_event(service: Service, repeats: int) -> None:
    """From the call that submits a fit, with its table, until the worker's first event is here."""
    client, table, seconds = service.gateway.client(), hardness_table(), []
    for repeat in range(repeats):
        start = perf_counter()
        job = client.fit(table.iloc[repeat:], target="HV")  # a table that the service has not seen
        next(job.watch())
        seconds.append(perf_counter() - start)
        job.cancel()
        client.submit({"kind": "probe", "then": "dawdle", "tasks": 8}, {}).wait()  # so that the service is idle again
    print(f"first event: median {median(seconds):.2f} s, slowest of {repeats} {max(seconds):.2f} s")


def watchers(service: Service, count: int) -> None:
    """Each on a connection of its own, and all watching before the job goes on."""
    all_watching = Barrier(count + 1)

    def watch(job_id: str) -> tuple[list[Event], float]:
        with service.gateway.client() as client:
            first = next(events := client.job(job_id).watch())
            all_watching.wait()
            return [first, *events], perf_counter()

    with scratch() as folder, ThreadPoolExecutor(count) as threads:
        held = {"kind": "probe", "rounds": 100, "at": 0, "then": "wait", "folder": str(folder)}
        job = service.gateway.client().submit(held, {})
        watching = threads.map(watch, [job.id] * count)
        all_watching.wait()
        probe.release(folder)
        seen, ends = zip(*watching, strict=True)
    events = list(job.watch())
    print(
        f"{seen.count(events)} of {count} watchers got all {len(events)} events,"
        f" and the last ended {max(ends) - min(ends):.2f} s after the first"
    )


def many_jobs(service: Service, count: int) -> None:
    """The worker starts on them at once, so the cores are busy throughout."""
    client = service.gateway.client()
    jobs = [{"kind": "fit", "table": hardness_table(), "target": "HV", "each": {"seed": range(count)}}]
    seconds, campaign = timed(lambda: client.campaign(jobs))
    print(f"{campaign.tally().total:,} jobs accepted in {seconds:.1f} s")
    for label, action in {
        "first page": lambda: next(client.jobs()),
        "the running ones": lambda: list(client.jobs(state="running")),
        "joint progress": campaign.tally,
        "every page": lambda: list(client.jobs()),
    }.items():
        print(f"  {label}: {median(timed(action)[0] for _ in range(5)):.3f} s")
    single = {"kind": "probe", "rounds": 1}
    print(f"  a single job's first event: {timed(lambda: next(client.submit(single, {}).watch()))[0]:.2f} s")
    print(f"  cancelling all: {timed(campaign.cancel)[0]:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--setup", choices=SETUPS, default="embedded")
    parser.add_argument("--jobs", type=int, default=10_000)
    parser.add_argument("--watchers", type=int, default=200)
    parser.add_argument("--repeats", type=int, default=20)
    options = parser.parse_args()
    with SETUPS[options.setup]() as service:
        service.gateway.client().fit(hardness_table(), target="HV", effort=0.05, folds=0, report=False).wait()
        first_event(service, options.repeats)
        watchers(service, options.watchers)
        many_jobs(service, options.jobs)


if __name__ == "__main__":
    main()
