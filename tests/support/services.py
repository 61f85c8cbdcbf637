"""Isopleth's own servers, started by their commands."""

import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

from prometheus_client.parser import text_string_to_metric_families

from isopleth import Client
from isopleth_services.settings import Settings
from tests.support import probe
from tests.support.processes import PROGRAM, Process, eventually, free_port
from tests.support.servers import Garage, Postgres, RayNodes

TOKENS = {"alice": "a-long-token-for-alice", "bob": "a-long-token-for-bob"}
ALL_KINDS = {"TEST_ALL_KINDS": "1"}  # see program.py
NAMED_TOKENS = ",".join(f"{name}={token}" for name, token in TOKENS.items())


class Gateway(Process):
    command_name, ready = "gateway", '"Listening"'

    def __init__(self, folder, environment, prefix=()):
        self.address = f"127.0.0.1:{(port := free_port())}"
        command = [*prefix, *PROGRAM, self.command_name, "--port", port]
        log = folder / f"{self.command_name}-{port}.log"
        super().__init__(command, log, {"ISOPLETH_TOKENS": NAMED_TOKENS} | environment)

    def await_start(self):
        return self.await_output(self.ready)

    def client(self, owner="alice"):
        return Client(self.address, TOKENS[owner])


class Serve(Gateway):
    command_name, ready = "serve", "Serving on"

    def __init__(self, folder, environment=None, prefix=()):
        self.data = folder / "data"
        super().__init__(folder, {"ISOPLETH_ACTORS": "2"} | (environment or {}), prefix)
        self.command += ["--data", str(self.data)]


class Worker(Process):
    def __init__(self, log, environment):
        super().__init__([*PROGRAM, "worker"], log, environment)

    def await_start(self):
        return self.await_output('"Working"')


@contextmanager
def started(*processes):
    with ExitStack() as stack:
        for process in processes:
            stack.callback(process.stop)
            process.start()
        yield [process.await_start() if hasattr(process, "await_start") else process for process in processes]


@dataclass
class Backing:
    """What a cluster's gateways and workers stand on."""

    postgres: Postgres
    garage: Garage
    ray: RayNodes

    def new_installation(self):
        return self.postgres.new_database() | self.garage.new_bucket()


@contextmanager
def backing(cores_per_node=1, **ray_environment):
    with tempfile.TemporaryDirectory(prefix="isopleth-", dir="/tmp") as name:  # short enough for Ray's sockets
        folder = Path(name)
        ray = RayNodes(folder, cores_per_node, ray_environment)
        with started(postgres := Postgres(folder), garage := Garage(folder), ray):
            yield Backing(postgres, garage.prepare(), ray)


@dataclass
class Cluster:
    backing: Backing
    gateway: Gateway
    workers: list[Worker]
    installation: dict[str, str]

    def holder_of(self, job):
        """The worker that last started or resumed a job."""
        lines = [(line, worker) for worker in self.workers for line in worker.output().splitlines() if job.id in line]
        starts = {line: worker for line, worker in lines if '"Started"' in line or '"Resuming"' in line}
        return starts[max(starts)]  # a line begins with its time

    def revive(self):
        """Start whichever of Isopleth's processes has died, as Kubernetes would."""
        return [process.start() for process in (self.gateway, *self.workers) if not process.alive]


@contextmanager
def cluster(backing, folder, lease_seconds=6, **environment):
    """A gateway and two workers, each with one actor, on a database and a bucket of their own."""
    installation = backing.new_installation() | environment
    shares = {"ISOPLETH_ACTORS": "1", "ISOPLETH_LEASE_SECONDS": str(lease_seconds), "ISOPLETH_DRAIN_SECONDS": "1"}
    workers = [Worker(folder / f"worker-{n}.log", installation | backing.ray.for_workers | shares) for n in (1, 2)]
    with started(gateway := Gateway(folder, installation), *workers):
        yield Cluster(backing, gateway, workers, installation)


def settings_from(environment):
    return Settings(**{name.removeprefix("ISOPLETH_").lower(): value for name, value in environment.items()})


def reach(options, round_=1):
    """Wait until a probe has begun a round."""
    eventually(lambda: any(begun == round_ for begun, *_ in probe.trace(options["folder"])))


def metrics_at(port):
    """Each metric's value, summed over its labels."""
    values = Counter()
    with urlopen(f"http://127.0.0.1:{port}/metrics") as page:
        for family in text_string_to_metric_families(page.read().decode()):
            for sample in family.samples:
                values[sample.name] += sample.value
    return values
