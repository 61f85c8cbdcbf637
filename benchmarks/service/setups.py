"""A warm service on this machine: `isopleth serve`, or the processes of a cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import psutil

from isopleth import Client
from isopleth.jobs.uploads import Source
from isopleth.plans import thread_count
from tests.support import services
from tests.support.processes import Process, eventually, free_port
from tests.support.services import ALL_KINDS, Gateway, Serve, Worker, metrics_at, started

CORES = thread_count(-1)
USUAL_RAY = {"RAY_worker_niceness": "15"}  # its default, which the tests change


@dataclass
class Service:
    gateway: Gateway
    worker_metrics: int  # a port
    parts: dict[str, Process]

    def await_actors(self) -> Service:
        def ready() -> bool:
            with suppress(OSError):
                return metrics_at(self.worker_metrics)["isopleth_actors"] > 0
            return False

        eventually(ready)
        return self

    def cpu_seconds(self) -> dict[str, float]:
        return {name: sum(_cpu_seconds(each) for each in part.family()) for name, part in self.parts.items()}


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder)


@contextmanager
def embedded() -> Iterator[Service]:
    port = free_port(count=2)
    settings = ALL_KINDS | {"ISOPLETH_ACTORS": str(CORES), "ISOPLETH_METRICS_ADDRESS": f"127.0.0.1:{port}"}
    with scratch() as folder, started(serve := Serve(folder, settings | USUAL_RAY)):
        yield Service(serve, port + 1, {"serve": serve}).await_actors()


@contextmanager
def cluster() -> Iterator[Service]:
    """PostgreSQL, Garage, two Ray nodes that share the cores, a gateway and a worker."""
    with scratch() as folder, services.backing(cores_per_node=-(-CORES // 2), **USUAL_RAY) as backing:
        stores, port = backing.new_installation() | ALL_KINDS, free_port()
        own = {"ISOPLETH_ACTORS": str(CORES), "ISOPLETH_METRICS_ADDRESS": f"127.0.0.1:{port}"}
        gateway, worker = Gateway(folder, stores), Worker(folder / "worker.log", stores | backing.ray.for_workers | own)
        with started(gateway, worker):
            yield Service(gateway, port, {"gateway": gateway, "worker": worker, **vars(backing)}).await_actors()


SETUPS = {"embedded": embedded, "cluster": cluster}


def timed[T](action: Callable[[], T]) -> tuple[float, T]:
    start = perf_counter()
    result = action()
    return perf_counter() - start, result


def timed_fit(client: Client, table: Source, **options: Any) -> tuple[float, dict[str, bytes]]:
    return timed(lambda: client.fit(table, **options).files())


def _cpu_seconds(process: psutil.Process) -> float:
    with suppress(psutil.NoSuchProcess):
        return sum(process.cpu_times()[:4])  # with the children that have ended
    return 0.0
