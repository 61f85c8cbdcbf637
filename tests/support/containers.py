"""A container's own command and environment, as a process. Only its addresses and paths are moved."""

import os
import re
import shlex
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from isopleth.compiled import cache_root
from isopleth_services.workers.ray_environment import LOOPBACK_ONLY, QUIET
from tests.support.isolation import run_cut_off
from tests.support.processes import ROOT, Process, clean_environment

DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text()
IMAGE_ENVIRONMENT = dict(re.findall(r"^ENV (\w+)=(.*)", DOCKERFILE, re.MULTILINE))


class Machine:
    """`places` maps what a container knows to what stands for it here."""

    def __init__(self, folder):
        self.folder = folder
        self.places = {"/home/isopleth": folder, "/tmp": folder, "0.0.0.0": "127.0.0.1"}
        [(content, path)] = re.findall(r"echo '(.*)' > (\S+)", DOCKERFILE)
        Path(self.moved(path)).write_text(content)

    def moved(self, text):
        known = "|".join(map(re.escape, sorted(self.places, key=len, reverse=True)))
        return re.sub(known, lambda place: str(self.places[place[0]]), text)

    def environment(self, stated):
        installed = {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "PYTHONPATH": clean_environment()["PYTHONPATH"],
            "NUMBA_CACHE_DIR": str(cache_root()),
            "RAY_TMPDIR": str(self.folder),
        }
        # They choose BLAS's kernels, and so are part of the kind of CPU.
        installed |= {name: value for name, value in os.environ.items() if name.startswith("OPENBLAS_")}
        return {name: self.moved(value) for name, value in (IMAGE_ENVIRONMENT | stated).items()} | installed

    def process(self, name, command, environment):
        process = Process(map(self.moved, command), self.folder / f"{name}.log")
        process.environment = self.environment(environment)
        return process

    def try_ray_head(self, command, environment, check):
        """Start it, wait until `check` passes, and stop it. Returns the addresses that it used."""
        environment = self.environment(environment)
        assert (QUIET | LOOPBACK_ONLY).items() <= environment.items()
        assert Path(environment["HOME"], "ray_bootstrap_config.yaml").exists()
        script = f"""
            {shlex.join(map(self.moved, command))} & head=$!
            until grep -q "will now block" cut-off.log; do kill -0 $head || exit; sleep 0.2; done
            {shlex.join(check)}; healthy=$?
            kill $head; wait; exit $healthy
        """
        return run_cut_off(["sh", "-c", script], environment | {"PYTHONUNBUFFERED": "1"}, self.folder)[1]


@contextmanager
def machine():
    with tempfile.TemporaryDirectory(prefix="isopleth-", dir="/tmp") as folder:  # short enough for Ray's sockets
        yield Machine(Path(folder))
