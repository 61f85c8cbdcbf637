"""A cluster loses one part after another in the middle of a job. The job goes on from its checkpoint."""

import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from isopleth.errors import JobError
from tests.support import probe, services
from tests.support.processes import eventually
from tests.support.servers import tool
from tests.support.services import reach

pytestmark = pytest.mark.cluster


@pytest.fixture(scope="module")
def running(backing, tmp_path_factory):
    with services.cluster(backing, tmp_path_factory.mktemp("faults")) as cluster:
        yield cluster


@pytest.fixture
def cluster(running):
    running.revive()
    for process in running.gateway, *running.workers:
        process.await_start()
    return running


@pytest.fixture
def mid_job(cluster, held):
    """Within the block a job is in its second round. Afterwards it must end as if nothing had happened."""

    @contextmanager
    def hold():
        job = cluster.gateway.client().submit(options := held(seed=9), {})
        watched = ThreadPoolExecutor(1).submit(list, job.watch())
        reach(options)
        yield job, options["folder"]
        probe.release(options["folder"])
        assert job.result() == {"total": probe.expected_total(9)}
        kinds = ["started", "epoch", "epoch", "epoch", "succeeded"]
        assert [(event.sequence, event.kind) for event in watched.result()] == list(enumerate(kinds))
        assert sorted(task for round_, task, _ in probe.trace(options["folder"]) if round_ == 0) == [0, 1, 2, 3]

    return hold


def actor_in(folder):
    return psutil.Process(probe.trace(folder)[-1][2])


def test_an_actor_dies(mid_job):
    with mid_job() as (_, folder):
        actor_in(folder).kill()


def test_a_ray_node_dies(cluster, held):
    ray, client = cluster.backing.ray, cluster.gateway.client()
    eventually(lambda: len(ray.actors()) == 2)
    # More jobs than one worker takes, so that both actors are at work, and one of them is on the second node.
    options = held(at=0)
    campaign = client.campaign([options | {"each": {"seed": range(4)}}])
    before = eventually(lambda: len(pids := {pid for *_, pid in probe.trace(options["folder"])}) == 2 and pids)
    ray.replace_second_node()
    eventually(lambda: {pid for *_, pid in probe.trace(options["folder"])} - before)
    probe.release(options["folder"])
    assert list(campaign.table().total) == [probe.expected_total(seed) for seed in range(4)]


def test_a_worker_dies(cluster, mid_job):
    with mid_job() as (job, _):
        cluster.holder_of(job).kill()


def test_a_frozen_worker_is_relieved_and_does_no_harm_when_it_wakes(cluster, mid_job):
    with mid_job() as (job, _):
        (frozen := cluster.holder_of(job)).send(signal.SIGSTOP)
    events, files = list(job.watch()), job.files()
    frozen.send(signal.SIGCONT)
    eventually(lambda: "no longer owned" in frozen.output() or "cancelled during" in frozen.output())
    assert (list(job.watch()), job.files()) == (events, files)


def test_a_worker_drains_on_sigterm(cluster, mid_job):
    with mid_job() as (job, _):
        (worker := cluster.holder_of(job)).send(signal.SIGTERM)
        assert worker.popen.wait(60) == 0


def test_the_gateway_dies(cluster, mid_job):
    with mid_job():
        cluster.gateway.kill()
        cluster.gateway.start()


@pytest.mark.parametrize(("name", "complaint"), [("postgres", "database does not"), ("garage", "store does not")])
def test_a_server_dies_and_comes_back(cluster, mid_job, name, complaint):
    server = getattr(cluster.backing, name)
    with mid_job() as (job, folder):
        seen = (worker := cluster.holder_of(job)).output().count(complaint)
        server.kill_family()
        probe.release(folder)
        eventually(lambda: worker.output().count(complaint) > seen + 1)
        server.start()


def test_cancelling_ends_a_task_that_would_never_end(cluster, held):
    job = cluster.gateway.client().submit(options := held(), {})
    reach(options)
    actor = actor_in(options["folder"])
    job.cancel()
    actor.wait(60)


def test_a_task_that_keeps_killing_its_actor_fails_only_its_own_job(cluster, held):
    client = cluster.gateway.client()
    poison = client.submit(held(then="kill_actor", tasks=1), {})
    assert client.submit({"kind": "probe", "rounds": 30}, {}).result() == {"total": probe.expected_total(rounds=30)}
    with pytest.raises(JobError, match=r"ended its process 4 times.*crashed"):
        poison.result()


def test_a_job_that_keeps_killing_its_worker_fails_and_spares_the_others(cluster, held):
    client = cluster.gateway.client()
    poison = held(then="kill_worker")
    innocent = held(then="dawdle", at=0, tasks=1, rounds=40)
    campaign = client.campaign([poison, innocent | {"each": {"seed": range(3)}}])
    deaths = []
    eventually(lambda: deaths.extend(cluster.revive()) or campaign.tally().final, seconds=300)
    with pytest.raises(JobError, match="worker died 3 times"):
        campaign.jobs()[0].result()
    assert len(deaths) == 3
    assert list(campaign.table().total[1:]) == [probe.expected_total(seed, 40, 1) for seed in range(3)]


def test_a_backup_taken_mid_job_restores_to_a_service_that_finishes_it(cluster, held, tmp_path):
    """As docs/operations.md has it: the database first, then the bucket, and both into empty ones."""
    backing, client = cluster.backing, cluster.gateway.client()
    (finished := client.submit({"kind": "probe", "padding": 1000}, {})).wait()
    unfinished = client.submit(options := held(seed=2), {})
    reach(options)
    old, new = cluster.installation, backing.new_installation()
    dump = tmp_path / "isopleth.dump"
    subprocess.run([tool("pg_dump"), "--format=custom", "--file", dump, old["ISOPLETH_DATABASE_URL"]], check=True)
    backing.garage.copy(old["ISOPLETH_S3_URL"], new["ISOPLETH_S3_URL"])
    subprocess.run([tool("pg_restore"), "--no-owner", "--dbname", new["ISOPLETH_DATABASE_URL"], dump], check=True)
    files = finished.files()
    for process in cluster.gateway, *cluster.workers:
        process.kill()

    probe.release(options["folder"])
    with services.cluster(backing, tmp_path, **new) as restored:
        client = restored.gateway.client()
        assert client.job(finished.id).files() == files
        assert client.job(unfinished.id).result() == {"total": probe.expected_total(2)}
    assert sum(round_ == 0 for round_, *_ in probe.trace(options["folder"])) == 4
