"""The compose file as Docker Compose reads it, with its containers run as processes."""

import json
import os
import subprocess
from pathlib import Path
from urllib.request import urlopen

import pytest

from isopleth import Client
from tests.support.isolation import LOOPBACK
from tests.support.processes import ROOT, eventually, free_port
from tests.support.quick_fit import QUICK_FIT, model_on_one_thread, small_table
from tests.support.servers import tool
from tests.support.services import started

pytestmark = pytest.mark.cluster
FOLDER = ROOT / "deploy/compose"


@pytest.fixture
def services(backing, tmp_path):
    subprocess.run([FOLDER / "write-secrets"], cwd=tmp_path, check=True)
    ours = {"CORES": "1", "RAY_AUTH_TOKEN": backing.ray.for_workers["RAY_AUTH_TOKEN"], "PATH": os.defpath}
    command = [tool("docker-compose"), "--env-file", tmp_path / ".env", "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=FOLDER, env=ours))["services"]


def test_secrets_are_private_and_never_replaced(tmp_path):
    subprocess.run([FOLDER / "write-secrets"], cwd=tmp_path, check=True)
    secrets = (tmp_path / ".env").read_text()
    assert subprocess.run([FOLDER / "write-secrets"], cwd=tmp_path, capture_output=True).returncode
    assert ((tmp_path / ".env").read_text(), (tmp_path / ".env").stat().st_mode & 0o077) == (secrets, 0)


def test_only_the_gateway_is_published_and_only_on_loopback(services):
    ports = [(name, port["host_ip"]) for name, service in services.items() for port in service.get("ports", [])]
    assert ports == [("gateway", "127.0.0.1")]
    build = services["gateway"]["build"]
    assert Path(build["context"], build["dockerfile"]).samefile(ROOT / "deploy/Dockerfile")


def test_rays_container_gets_healthy_on_loopback(services, machine):
    ray = services["ray"]
    assert machine.try_ray_head(ray["command"], ray["environment"], ray["healthcheck"]["test"][1:]) <= LOOPBACK


def test_the_containers_fit_a_model_together(services, machine, backing):
    ports = {port: free_port() for port in ("3900", "3901", "3903", "9090", "9091", "50051")}
    machine.places |= {f":{port}": f":{free}" for port, free in ports.items()} | {
        "50051": ports["50051"],
        "//garage": "//127.0.0.1",
        "postgres:5432/isopleth": backing.postgres.new_database()["ISOPLETH_DATABASE_URL"].partition("@")[2],
        "127.0.0.1:6379": backing.ray.for_workers["ISOPLETH_RAY_ADDRESS"],
        "/garage": tool("garage"),
        "/var/lib/garage": machine.folder / "garage",
        "/etc/garage.toml": machine.folder / "garage.toml",
        "/make_bucket.py": FOLDER / "make_bucket.py",
    }
    (machine.folder / "garage.toml").write_text(machine.moved((FOLDER / "garage.toml").read_text()))
    garage, bucket, gateway, worker = (
        machine.process(name, services[name]["command"], services[name]["environment"])
        for name in ("garage", "bucket", "gateway", "worker")
    )
    expected = model_on_one_thread()
    with started(garage, gateway, worker):
        eventually(lambda: bucket.start().popen.wait() == 0)
        assert bucket.start().popen.wait() == 0, bucket.output()  # as at each later `docker compose up`
        gateway.await_output('"Listening"')
        worker.await_output('"Working"')
        token = services["gateway"]["environment"]["ISOPLETH_TOKENS"].partition("=")[2]
        job = Client(f"127.0.0.1:{ports['50051']}", token).fit(small_table(), **QUICK_FIT)
        assert job.files()["model.json"] == expected
        assert b'isopleth_jobs{state="succeeded"} 1.0' in urlopen(f"http://127.0.0.1:{ports['9090']}/metrics").read()
