"""A kind of job for testing what runs jobs. It can be held at a round, traced, and made to go wrong."""

import os
import signal
import time
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from isopleth.errors import InputError
from isopleth.jobs import catalog
from isopleth.plans import Round

MODULUS = 1_000_003


class ProbeSpec(catalog.JobSpec):
    kind: Literal["probe"] = "probe"
    seed: int = 0
    rounds: int = 3
    tasks: int = 4
    padding: int = 0  # bytes of an extra output file
    isolated: bool = False
    # Each task notes "ROUND TASK PID" in `folder`/trace. Those of round `at` then do what `then` says.
    folder: str = ""
    at: int = 1
    then: Literal["", "wait", "dawdle", "refuse", "break", "kill_actor", "kill_worker"] = ""


def expected_total(seed=0, rounds=3, tasks=4):
    """The answer in plain integers. Each round feeds the next, so a record lost, doubled or out of place shows."""
    values = [seed + task for task in range(tasks)]
    for round_ in range(rounds):
        carried = sum((place + 1) * value for place, value in enumerate(values))
        values = [(carried * (task + 2) + round_) % MODULUS for task in range(tasks)]
    return sum(values)


def release(folder):
    """Let the job go on from `at`, and go right from now on."""
    Path(folder, "released").touch()


def trace(folder):
    path = Path(folder, "trace")
    return [tuple(map(int, line.split())) for line in path.read_text().splitlines()] if path.exists() else []


def plan_probe(spec, uploads):
    values = spec.seed + np.arange(spec.tasks)
    for round_ in range(spec.rounds):
        if _due(spec, round_) == "kill_worker":
            os.kill(os.getpid(), signal.SIGKILL)
        tasks = [partial(_task, spec, round_, task, values) for task in range(spec.tasks)]
        records = yield Round(tasks, f"Round {round_}", (round_ + 1) / spec.rounds, "epoch", spec.isolated)
        values = np.array([record["value"][0] for record in records], dtype=int)
    echoes = {f"echo/{role}-{upload.name}": upload.content for role, upload in uploads.items()}
    padding = {"padding": np.random.default_rng(spec.seed).bytes(spec.padding)}
    return echoes | padding | catalog.summary_file({"total": int(values.sum())})


def _task(spec, round_, task, values):
    if spec.folder:
        with Path(spec.folder, "trace").open("a") as file:
            file.write(f"{round_} {task} {os.getpid()}\n")
    _misbehave(spec, round_)
    carried = values @ np.arange(1, len(values) + 1)
    return {"value": np.array([(carried * (task + 2) + round_) % MODULUS])}


def _misbehave(spec, round_):
    match _due(spec, round_):
        case "wait":
            while _due(spec, round_) and Path(spec.folder).exists():
                time.sleep(0.05)
        case "dawdle":
            time.sleep(0.1)
        case "refuse":
            raise InputError("Column 'δ\0' is constant.")
        case "break":
            raise ZeroDivisionError("as asked")
        case "kill_actor":
            os.kill(os.getpid(), signal.SIGKILL)


def _due(spec, round_):
    released = spec.folder and Path(spec.folder, "released").exists()
    return spec.then if round_ == spec.at and not released else ""


KIND = catalog.JobKind(ProbeSpec, plan_probe)
catalog._MODULES["probe"] = __name__
