"""What a client may rely on, whether its jobs run in its own process, on `isopleth serve` or on a cluster."""

import json
import re
from uuid import uuid4

import numpy as np
import pandas as pd
import psutil
import pytest
from typer.testing import CliRunner

from isopleth import Client
from isopleth.cli.app import build
from isopleth.client import State
from isopleth.errors import InputError, JobCancelledError, JobError, NotFoundError
from isopleth.jobs.uploads import Upload
from isopleth.tables.datasets import hardness_table
from tests.support import probe
from tests.support.processes import ROOT
from tests.support.quick_fit import QUICK_FIT, model_on_one_thread, small_table
from tests.support.services import TOKENS, metrics_at, reach

PROBE = {"kind": "probe"}


def test_a_job_tells_of_each_round_and_gives_its_result(client):
    job = client.submit(PROBE | {"seed": 5, "rounds": 2, "tasks": 40}, {})
    assert [(event.sequence, event.kind, event.message, event.done) for event in client.job(job.id).watch()] == [
        (0, "started", "Started", 0),
        (1, "epoch", "Round 0", 0.5),
        (2, "epoch", "Round 1", 1),
        (3, "succeeded", "Finished", 1),
    ]
    assert job.result() == job.summary() == {"total": probe.expected_total(5, rounds=2, tasks=40)}
    assert [event.sequence for event in job.watch(start=2)] == [2, 3]
    assert list(job.watch(start=9)) == []
    status = job.status()
    assert (status.kind, status.state, status.done, status.failure) == ("probe", State.SUCCEEDED, 1, None)
    assert status.submitted <= status.finished


def test_a_round_may_be_empty(client):
    assert client.submit(PROBE | {"tasks": 0}, {}).result() == {"total": 0}


def test_files_larger_than_a_message_and_empty_ones_travel_whole(client, tmp_path):
    large = np.random.default_rng(0).bytes(9_000_001)
    job = client.submit(PROBE, {"table": Upload("热滞后.csv", large), "model": Upload("empty", b"")})
    job.save(tmp_path)
    assert (tmp_path / "echo/table-热滞后.csv").read_bytes() == large
    assert (tmp_path / "echo/model-empty").read_bytes() == b""
    assert list(job.files("padding")) == ["padding"]


def test_submitting_a_name_again_gives_the_same_job(client, held):
    options, name = held(then=""), uuid4().hex
    first = client.submit(options, {}, name=name)
    first.wait()
    again = client.submit(options, {}, name=name)
    assert (again.id, again.wait().state) == (first.id, State.SUCCEEDED)
    assert len(probe.trace(options["folder"])) == 3 * 4
    with pytest.raises(InputError, match="other options or files"):
        client.submit(options | {"seed": 1}, {}, name=name)
    with pytest.raises(InputError, match="other options or files"):
        client.submit(options, {"table": Upload("a.csv", b"a")}, name=name)


@pytest.mark.parametrize(
    ("fault", "error", "message"),
    [("refuse", InputError, "Column 'δ.' is constant"), ("break", JobError, "ZeroDivisionError: as asked")],
)
def test_a_failed_job_raises_its_error_and_can_be_retried(client, held, fault, error, message):
    job = client.submit(options := held(then=fault), {})
    with pytest.raises(error, match=message):
        job.result()
    probe.release(options["folder"])
    job.retry()
    assert job.result() == {"total": probe.expected_total()}
    kinds = ["started", "epoch", "failed", "started", "epoch", "epoch", "epoch", "succeeded"]
    assert [(event.sequence, event.kind) for event in job.watch()] == list(enumerate(kinds))


def test_cancelling_stops_the_work_within_a_round(client, held):
    job = client.submit(options := held(then="dawdle", tasks=2000, at=0), {})
    reach(options, round_=0)
    job.cancel()
    with pytest.raises(JobCancelledError):
        job.result()
    assert [event.kind for event in job.watch()] == ["started", "cancelled"]
    # Were the cancelled round still taking turns, it would get through many tasks beside this job.
    client.submit(held(then="dawdle", tasks=60, rounds=1, at=0), {}).wait()
    begun = len(probe.trace(options["folder"]))
    client.submit(held(then="dawdle", tasks=20, rounds=1, at=0), {}).wait()
    assert len(probe.trace(options["folder"])) == begun < 2000


def test_a_job_that_has_succeeded_stays_so(client):
    job = client.submit(PROBE, {})
    events = list(job.watch())
    job.cancel()
    job.retry()
    assert (job.status().state, list(job.watch())) == (State.SUCCEEDED, events)


def test_a_deleted_job_is_gone_and_its_name_is_free(client):
    job = client.submit(PROBE, {}, name=(name := uuid4().hex))
    job.wait()
    job.delete()
    for call in job.status, job.result, job.cancel, job.retry, job.delete, lambda: list(job.watch()):
        with pytest.raises(NotFoundError, match=job.id):
            call()
    assert client.submit(PROBE | {"seed": 1}, {}, name=name).result() == {"total": probe.expected_total(1)}


def test_a_campaign_gathers_its_results_and_retries_the_failed(client, held, tmp_path):
    failing = held(then="refuse", name="unlucky", seed=7)
    jobs = [PROBE | {"each": {"seed": [1, 2, 3]}, "table": Upload("t.csv", b"shared")}, failing]
    campaign = client.campaign(jobs)
    assert campaign.wait().counts == {State.SUCCEEDED: 3, State.FAILED: 1}
    assert [job.name for job in client.jobs(campaign=campaign.name, state="failed")] == ["unlucky"]
    assert list(client.jobs(campaign=campaign.name, kind="fit")) == []
    assert "is constant" in campaign.table().error[3]

    probe.release(failing["folder"])
    assert client.campaign(jobs).retry() == 1
    table = pd.read_csv(client.campaign(name=campaign.name).save(tmp_path))
    assert list(table.name) == ["1", "2", "3", "unlucky"]
    assert list(table.total) == [probe.expected_total(seed) for seed in table.seed]
    assert "rounds" not in table
    assert (tmp_path / table.id[0] / "echo/table-t.csv").read_bytes() == b"shared"
    campaign.delete()
    with pytest.raises(NotFoundError, match="no campaign"):
        campaign.tally()


def test_a_single_job_does_not_wait_behind_a_campaign(client, held):
    options = held(then="dawdle", at=0, rounds=1, tasks=20)
    campaign = client.campaign([options | {"each": {"seed": range(200)}}])
    reach(options, round_=0)
    assert client.submit(PROBE, {}).result() == {"total": probe.expected_total()}
    assert campaign.tally().counts[State.QUEUED] > 100
    campaign.cancel()
    assert set(campaign.wait().counts) <= {State.SUCCEEDED, State.CANCELLED}


def test_one_seed_gives_one_model(client):
    expected = model_on_one_thread()
    job = client.fit(small_table(), **QUICK_FIT)
    assert job.files()["model.json"] == expected
    assert "epoch" in {event.kind for event in job.watch()}
    assert job.result().transform(small_table(), "HV").shape == (40, 2)


LEARNING = {"target": "HV", "effort": 0.05, "folds": 2}
SPACE = {"vary": ["Al=0:30", "Co=5:35", "Cr=5:35", "Fe=5:35"], "balance": "Ni", "goal": "max:HV"}
BARE = {"report": False, "melts": False}  # these files tell how long the job took, and when
KINDS = {  # options, and the roles of the files that it reads
    "choose": ({"pair": 1}, ["model"]),
    "screen": (SPACE | BARE, ["model"]),
    "design": (SPACE | BARE | {"batch": 3}, ["model"]),
    "transfer": (LEARNING, ["model", "table"]),
    "study": (LEARNING | {"trials": 0}, ["table"]),
}


@pytest.fixture(scope="module")
def alloys():
    table = hardness_table()[["alloy", "HV"]]
    return {"table": table[40:80], "model": Client().fit(table[:40], **QUICK_FIT).result()}


@pytest.mark.cluster
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_job_gives_the_same_files_as_in_one_process(cluster, alloys, kind):
    options, roles = KINDS[kind]
    spec, uploads = {"kind": kind, **options}, {role: alloys[role] for role in roles}
    jobs = [client.submit(spec, uploads) for client in (Client(n_jobs=1), cluster.gateway.client())]
    ours, theirs = (job.files() | {"summary.json": job.summary() | {"seconds": None}} for job in jobs)
    assert ours["summary.json"] == theirs["summary.json"]
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []


def test_a_misspelt_target_is_named(client):
    with pytest.raises(InputError, match="Did you mean 'HV'"):
        client.fit(small_table(), target="HVV").result()


# The rest is about `isopleth serve` alone, and stands here to share its start.


def test_serve_listens_and_connects_on_loopback_only(serve):
    serve.client().submit(PROBE, {}).result()
    sockets = [socket for process in serve.family() for socket in process.net_connections("inet")]
    assert sum(socket.status == psutil.CONN_LISTEN for socket in sockets) >= 4  # the gateway, and Ray's
    hosts = {end.ip.removeprefix("::ffff:") for socket in sockets for end in (socket.laddr, socket.raddr) if end}
    assert hosts <= {"127.0.0.1", "::1"}


def test_logs_are_json_with_the_job_and_without_tokens(serve):
    (job := serve.client().submit(PROBE, {})).result()
    lines = [json.loads(line) for line in serve.output().splitlines() if job.id in line]
    assert (lines[0]["message"], lines[0]["job"], lines[0]["owner"]) == ("Started", job.id, "alice")
    assert not any(token in serve.output() for token in TOKENS.values())


def test_the_gateway_and_the_worker_serve_metrics(serve):
    serve.client().submit(PROBE, {}).result()
    first = int(serve.environment["ISOPLETH_METRICS_ADDRESS"].rpartition(":")[2])
    gateway, worker = metrics_at(first), metrics_at(first + 1)
    assert gateway["isopleth_workers"] == 1
    assert min(gateway["isopleth_jobs"], gateway["isopleth_calls_total"], worker["isopleth_actors"]) >= 1
    assert worker["isopleth_tasks_total"] >= 12


def test_the_commands_manage_jobs_and_campaigns(serve, held, tmp_path):
    def run(*arguments, code=0):
        environment = {"ISOPLETH_TOKEN": TOKENS["bob"], "ISOPLETH_SERVER": serve.address}
        result = CliRunner().invoke(build(), list(map(str, arguments)), env=environment)
        assert result.exit_code == code, result.output
        return result

    (file := tmp_path / "seeds.toml").write_text('kind = "probe"\neach.seed = [1, 2, 3]')
    name = json.loads(run("campaign", file, "--server", serve.address, "--json").stdout)["campaign"]
    assert run("jobs", "watch", "--campaign", name).stdout == f"{name}: 3 succeeded\n"
    run("jobs", "fetch", "--campaign", name, "--out", tmp_path / "all")
    assert list(pd.read_csv(tmp_path / "all/results.csv").seed) == [1, 2, 3]
    pages = [json.loads(run("jobs", "list", "--limit", 2, "--page", page, "--json").stdout) for page in (1, 2)]
    assert [([job["name"] for job in page["jobs"]], page["more"]) for page in pages] == [
        (["3", "2"], True),
        (["1"], False),
    ]

    job = serve.client("bob").submit(options := held(), {})
    assert run("jobs", "cancel", job.id).stdout == "cancelled\n"
    assert "was cancelled" in run("jobs", "watch", job.id, code=1).stderr
    assert job.id in run("jobs", "list", "--state", "cancelled").stdout
    probe.release(options["folder"])
    run("jobs", "retry", job.id)
    run("jobs", "fetch", job.id, "--out", tmp_path / "one")
    assert json.loads((tmp_path / "one/summary.json").read_text()) == {"total": probe.expected_total()}
    run("jobs", "delete", job.id)
    assert "no job" in run("jobs", "watch", job.id, code=2).stderr
    assert "Did you mean 'failed'" in run("jobs", "list", "--state", "faild", code=2).stderr


def test_the_examples_of_the_clients_page_run(serve, tmp_path, monkeypatch):
    page = (ROOT / "docs/sdk.md").read_text().replace("127.0.0.1:50051", serve.address)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ISOPLETH_TOKEN", TOKENS["alice"])
    (tmp_path / "campaign.toml").write_text(*re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    results = pd.read_csv("results/results.csv")
    assert dict(zip(results.name, results.state, strict=True)) == dict.fromkeys(
        ["short-1", "short-2", "arithmetic"], "succeeded"
    )
