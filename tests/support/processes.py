"""Servers as processes that a test can kill, freeze and start again."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import psutil

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, "-m", "tests.support.program"]
PATIENCE = 180  # seconds. Only a failing test waits this long, so it can be generous to a loaded machine.
BRISK_RAY = {
    "RAY_health_check_period_ms": "500",  # a killed node is found sooner; a slow one has as long to answer as ever
    "RAY_worker_niceness": "0",  # at Ray's 15, other tests would starve the actors
}


def eventually(condition, seconds=PATIENCE):
    due = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < due, f"Waited {seconds} s in vain"
        time.sleep(0.1)
    return value


def free_port(count=1):
    """The first of `count` in a row. Below those that the kernel deals out, so it stays free while a server is down."""
    while True:
        first = 20_000 + uuid4().int % 12_000
        with suppress(OSError):
            for port in range(first, first + count):
                socket.create_server(("127.0.0.1", port)).close()
            return first


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def clean_environment():
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("ISOPLETH_", "RAY_"))}
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return kept | {"PYTHONPATH": path} | BRISK_RAY


class Process:
    """Whatever it starts is known as its own, also once orphaned, by a mark that they all inherit."""

    def __init__(self, command, log, environment=None, **options):
        self.command, self.log, self._options = list(map(str, command)), Path(log), options
        self.environment = clean_environment() | (environment or {})
        self._mark = uuid4().hex
        self.popen = None

    def start(self):
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, "cwd": self.log.parent}
            # Ray overwrites part of the environment with its processes' titles, unless told not to.
            environment = self.environment | {"TEST_FAMILY": self._mark, "SPT_NOENV": "1"}
            self.popen = subprocess.Popen(
                self.command, env=environment, start_new_session=True, **options | self._options
            )
        return self

    @property
    def alive(self):
        return self.popen is not None and self.popen.poll() is None

    def output(self):
        """Since the last start."""
        return self.log.read_bytes()[self._log_start :].decode(errors="replace")

    def await_ready(self, condition):
        eventually(lambda: not self.alive or condition())
        assert self.alive, self.output()
        return self

    def await_output(self, text):
        return self.await_ready(lambda: text in self.output())

    def send(self, number):
        self.popen.send_signal(number)

    def kill(self):
        self.send(signal.SIGKILL)
        self.popen.wait()

    def family(self):
        members = set()
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("TEST_FAMILY") == self._mark:
                    members |= {process, *process.children(recursive=True)}
        if self.alive:
            members |= {(leader := psutil.Process(self.popen.pid)), *leader.children(recursive=True)}
        return list(filter(running, members))

    def kill_family(self):
        while members := self.family():
            for member in members:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            time.sleep(0.05)
        if self.popen:
            self.popen.wait()

    def stop(self, number=signal.SIGTERM):
        if self.alive:
            self.send(number)
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(20)
        self.kill_family()


def running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
