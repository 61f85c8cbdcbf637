"""A default fit of the demo's alloys, alone and in a campaign: python -m benchmarks.service.speed [--setup cluster]"""

import argparse
from typing import Any

from benchmarks.service.setups import CORES, SETUPS, Service, timed, timed_fit
from isopleth import Client
from isopleth.tables.datasets import hardness_table
from tests.support.services import metrics_at


def alone(service: Service, options: dict[str, Any], repeats: int) -> None:
    """By turns in this process and on the service, from submitting until the files are here."""
    clients, table = [Client(), service.gateway.client()], hardness_table()
    for client in clients:
        client.fit(table, **options | {"effort": 0.05, "folds": 2}).wait()
    for seed in range(repeats):
        (here, ours), (there, theirs) = (timed_fit(client, table, **options, seed=seed) for client in clients)
        same = "the same files" if ours == theirs else "DIFFERENT FILES"
        print(f"in-process {here:.1f} s, service {there:.1f} s, ratio {there / here:.2f}, {same}")


def in_a_campaign(service: Service, options: dict[str, Any], fits: int) -> None:
    """From submitting until the last job has ended, so the ragged start and end count too."""
    client = service.gateway.client()
    jobs = [{"kind": "fit", "table": hardness_table(), **options, "each": {"seed": range(fits)}}]
    metrics, cpu = metrics_at(service.worker_metrics), service.cpu_seconds()
    seconds, tally = timed(lambda: client.campaign(jobs).wait())
    metrics = metrics_at(service.worker_metrics) - metrics
    share = metrics["isopleth_task_cpu_seconds_total"] / (CORES * seconds)
    print(f"{tally.message} in {seconds:.0f} s: {share:.1%} of {CORES} cores' time went to the jobs' tasks. For each:")
    for name, used in service.cpu_seconds().items():
        print(f"  CPU of {name}: {(used - cpu[name]) / fits:.2f} s")
    for name in "task_cpu_seconds", "tasks", "task_bytes", "rounds", "checkpoint_bytes":
        print(f"  {name}: {metrics[f'isopleth_{name}_total'] / fits:,.1f}")
    print(f"  result_bytes: {sum(map(len, client.campaign(jobs).jobs()[0].files().values())):,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--setup", choices=SETUPS, default="embedded")
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--fits", type=int, default=4)
    parser.add_argument("--effort", type=float, default=1)
    given = parser.parse_args()
    options = {"target": "HV", "effort": given.effort}
    with SETUPS[given.setup]() as service:
        alone(service, options, given.repeats)
        in_a_campaign(service, options, given.fits)


if __name__ == "__main__":
    main()
