"""`isopleth serve` as a process: its death, its restart and its refusals."""

import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from isopleth import Client
from isopleth.errors import JobError
from tests.support import probe
from tests.support.isolation import LOOPBACK, run_cut_off
from tests.support.processes import PROGRAM, clean_environment, eventually
from tests.support.services import Serve, reach, started


def test_after_kill_9_nothing_is_left_and_a_restart_finishes_the_jobs(tmp_path, held):
    with started(serve := Serve(tmp_path, {"ISOPLETH_TOKENS": ""})), ThreadPoolExecutor() as background:
        token = serve.data / "token"
        assert token.stat().st_mode & 0o077 == 0
        assert token.read_text().strip() not in serve.output()
        client = Client(serve.address, token.read_text())
        first, second = held(tasks=1), held(tasks=1)
        whole, damaged = client.submit(first, {}), client.submit(second, {})
        reach(first), reach(second)
        watched = background.submit(list, whole.watch())
        rival = subprocess.run([*PROGRAM, "serve", "--data", serve.data], env=clean_environment(), capture_output=True)
        assert (rival.returncode, b"Another" in rival.stderr) == (2, True)
        assert len(serve.family()) > 5

        serve.kill()
        eventually(lambda: not serve.family())
        [checkpoint] = serve.data.glob(f"artifacts/*/checkpoints/{_run_of(serve, damaged)}-*")
        checkpoint.write_bytes(b"?")
        probe.release(first["folder"]), probe.release(second["folder"])
        serve.start()

        assert whole.result() == damaged.result() == {"total": probe.expected_total(tasks=1)}
        assert [event.kind for event in watched.result()] == ["started", "epoch", "epoch", "epoch", "succeeded"]
        assert _times_begun(first) == {0: 1, 1: 2, 2: 1}  # it went on from its checkpoint
        assert _times_begun(second) == {0: 2, 1: 2, 2: 1}  # it had to begin again
        eventually(lambda: not list(serve.data.glob("artifacts/*/checkpoints/*")))

        serve.send(signal.SIGINT)
        assert serve.popen.wait(60) == 0
        eventually(lambda: not serve.family())


@pytest.mark.cluster
def test_the_worker_comes_back_and_a_task_that_hangs_is_stopped(tmp_path, held):
    with started(serve := Serve(tmp_path, {"ISOPLETH_TASK_SECONDS": "2"})):
        job = serve.client().submit(options := held(then="dawdle", tasks=100), {})
        reach(options)
        next(process for process in serve.family() if process.name() == "raylet").kill()
        eventually(lambda: "The worker died" in serve.output())
        probe.release(options["folder"])
        assert job.result() == {"total": probe.expected_total(tasks=100)}
        with pytest.raises(JobError, match="stopped after 2 s"):
            serve.client().submit(held(tasks=1), {}).result()


SESSION = """
import pathlib, sys
from tests.support.services import Serve, started
with started(serve := Serve(pathlib.Path(sys.argv[1]))):
    print(serve.client().submit({"kind": "probe"}, {}).result())
"""


@pytest.mark.cluster
def test_no_system_call_names_an_address_beyond_loopback(tmp_path):
    output, addresses = run_cut_off([sys.executable, "-c", SESSION, tmp_path], clean_environment(), tmp_path)
    assert str(probe.expected_total()) in output
    assert "127.0.0.1" in addresses
    assert addresses <= LOOPBACK


def _times_begun(options):
    return Counter(round_ for round_, *_ in probe.trace(options["folder"]))


def _run_of(serve, job):
    with closing(sqlite3.connect(serve.data / "isopleth.sqlite")) as database:
        return database.execute("SELECT run FROM jobs WHERE id = ?", [job.id]).fetchone()[0]
