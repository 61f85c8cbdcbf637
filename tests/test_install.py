"""The package as a stranger gets it: in a fresh environment, away from the checkout, with nothing compiled."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import ROOT, Process, free_port
from tests.support.services import started

pytestmark = pytest.mark.install
LATEST_PYTHON = "python3.15"


class Installation:
    def __init__(self, folder, requirement, python=sys.executable):
        self.folder, self.home = folder, folder / "environment"
        self.variables = {"PYTHONPATH": "", "NUMBA_CACHE_DIR": str(folder / "cache"), "ISOPLETH_TOKEN": "a-token"}
        subprocess.run([python, "-m", "venv", self.home], cwd=folder, check=True)
        self.run("pip", "install", "--constraint", ROOT / "constraints.txt", requirement)

    def run(self, program, *arguments, status=0):
        command, variables = [self.home / "bin" / program, *arguments], os.environ | self.variables
        ended = subprocess.run(command, cwd=self.folder, env=variables, capture_output=True, text=True)
        assert ended.returncode == status, ended.stderr
        return ended

    def files(self):
        """With their times. Permissions would not stop root, so a read-only folder is one that stays as it was."""
        return {path: path.stat().st_mtime_ns for path in self.home.rglob("*")}

    def demo(self, out, *options):
        ended = self.run("isopleth", "demo", "--effort", "0.2", "--folds", "2", "--json", "--out", out, *options)
        assert json.loads(ended.stdout)["targets"]["HV"]["held_out"]["map"] > 0.5
        assert (self.folder / out / "report.html").is_file()
        return ended


def wheel(folder):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl")).as_uri()


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_demo_runs_alone_and_with_the_extra_on_a_service(source, tmp_path):
    address = source(tmp_path)
    installed = Installation(tmp_path, f"isopleth @ {address}")
    assert "ray" not in installed.run("pip", "list").stdout.split()
    assert 'pip install ".[server]"' in installed.run("isopleth", "serve", "--data", "data", status=2).stderr

    before = installed.files()
    assert "Compiling" in installed.demo("alone").stderr
    assert installed.files() == before

    installed.run("pip", "install", "--constraint", ROOT / "constraints.txt", f"isopleth[server] @ {address}")
    command = [installed.home / "bin/isopleth", "serve", "--data", "data", "--port", port := free_port()]
    with started(serve := Process(command, tmp_path / "serve.log", installed.variables)):
        serve.await_output("Serving on")
        installed.demo("served", "--server", f"127.0.0.1:{port}")
    # One came from kernels that were just compiled, the other from their cache.
    assert (tmp_path / "served/model.json").read_bytes() == (tmp_path / "alone/model.json").read_bytes()


@pytest.mark.skipif(not shutil.which(LATEST_PYTHON), reason=f"needs {LATEST_PYTHON}")
def test_the_demo_runs_on_the_python_that_ray_has_no_build_for(tmp_path):
    Installation(tmp_path, f"isopleth[study] @ {wheel(tmp_path)}", LATEST_PYTHON).demo("latest")
