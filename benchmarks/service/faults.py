"""A campaign of small fits on a cluster whose parts keep dying: python -m benchmarks.service.faults"""

import argparse
import random
import signal
import sys
import threading
import time
from collections import Counter
from contextlib import suppress

import psutil

from benchmarks.service.setups import scratch
from isopleth import Client
from isopleth.client import Campaign, Job, State
from tests.support import services
from tests.support.processes import Process
from tests.support.quick_fit import small_table
from tests.support.services import ALL_KINDS, Cluster, Worker

LEASE_SECONDS = 6
OUTAGE_SECONDS = 2
LAST_FAULT_AT = 0.8  # of the campaign's progress, which leaves room for faults that have to wait for a victim
DECK = Counter(actor=11, worker=8, frozen_worker=6, gateway=6, postgres=7, garage=7, ray_node=3, ray_head=2)
SMALL_FIT = {"kind": "fit", "target": "HV", "effort": 0.25, "folds": 2, "report": False}


class Saboteur:
    """Each method is a fault, and says whether it found a victim at work. All deaths are by SIGKILL."""

    def __init__(self, cluster: Cluster, chance: random.Random) -> None:
        self._cluster, self._ray, self._chance = cluster, cluster.backing.ray, chance

    def actor(self) -> bool:
        busy = [actor for actor in self._ray.actors() if actor.name().startswith("ray::TaskRunner.run")]
        with suppress(IndexError, psutil.NoSuchProcess):
            self._chance.choice(busy).kill()
            return True
        return False

    def worker(self) -> bool:
        if victim := self._busy_worker():
            victim.kill()
        return bool(victim)

    def frozen_worker(self) -> bool:
        if victim := self._busy_worker():
            victim.send(signal.SIGSTOP)
            threading.Timer(2 * LEASE_SECONDS, victim.send, [signal.SIGCONT]).start()
        return bool(victim)

    def gateway(self) -> bool:
        return _interrupt(self._cluster.gateway)

    def postgres(self) -> bool:
        return _interrupt(self._cluster.backing.postgres)

    def garage(self) -> bool:
        return _interrupt(self._cluster.backing.garage)

    def ray_node(self) -> bool:
        self._ray.replace_second_node()
        return True

    def ray_head(self) -> bool:
        return _interrupt(self._ray)

    def _busy_worker(self) -> Worker | None:
        started = [worker for worker in self._cluster.workers if worker.alive and '"job":' in worker.output()]
        awake = [worker for worker in started if psutil.Process(worker.popen.pid).status() != psutil.STATUS_STOPPED]
        return self._chance.choice(awake) if awake else None


def _interrupt(server: Process) -> bool:
    server.kill_family()
    time.sleep(OUTAGE_SECONDS)
    server.start()
    return True


def harass(cluster: Cluster, campaign: Campaign, count: int, chance: random.Random) -> Counter[str]:
    """Deal out faults as the campaign proceeds, and restart what has died, until it ends. Returns those dealt."""
    saboteur, dealt = Saboteur(cluster, chance), Counter[str]()
    deck = chance.sample(list(DECK.elements()), count)
    while not (tally := campaign.tally()).final:
        if deck and tally.done >= LAST_FAULT_AT * (dealt.total() + 1) / count and getattr(saboteur, deck[0])():
            dealt[fault := deck.pop(0)] += 1
            print(f"{tally.done:4.0%} {fault}", file=sys.stderr)
        cluster.revive()
        time.sleep(0.25)
    return dealt


def outcome(job: Job) -> tuple[bytes, list[tuple[int, str, str]]] | None:
    if job.wait().state is not State.SUCCEEDED:
        print(job.status().failure, file=sys.stderr)
        return None
    return job.files("model.json")["model.json"], [(event.sequence, event.kind, event.message) for event in job.watch()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fits", type=int, default=200)
    parser.add_argument("--faults", type=int, default=DECK.total(), choices=range(1, DECK.total() + 1), metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    jobs = [SMALL_FIT | {"table": small_table(), "each": {"seed": range(options.fits)}}]
    for _ in range(2):  # the first compiles, so that no actor is killed while it does
        start = time.process_time()
        Client().campaign([jobs[0] | {"each": {}}]).wait()
    print(f"{options.fits} fits of about {time.process_time() - start:.1f} CPU-s each")
    in_one_process = Client(n_jobs=1).campaign(jobs)

    with scratch() as folder, services.backing() as backing:
        with services.cluster(backing, folder, LEASE_SECONDS, **ALL_KINDS) as cluster:
            campaign = cluster.gateway.client().campaign(jobs)
            dealt = harass(cluster, campaign, options.faults, random.Random(options.seed))
            survived = list(map(outcome, campaign.jobs()))
        resumed = sum(worker.log.read_text().count('"Resuming"') for worker in cluster.workers)
    print(f"{dealt.total()} faults: {dict(dealt)}; jobs were taken over {resumed} times")

    undisturbed = map(outcome, in_one_process.jobs())
    same = sum(bool(ours) and ours == theirs for ours, theirs in zip(undisturbed, survived, strict=True))
    print(f"{sum(map(bool, survived))} succeeded; {same} have the model and the events of the fit in one process")
    sys.exit(same < options.fits or dealt.total() < options.faults)


if __name__ == "__main__":
    main()
