"""Real PostgreSQL, Garage and a two-node Ray, on loopback."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
from uuid import uuid4

import psycopg
from minio import Minio
from minio.commonconfig import CopySource

from isopleth_services.workers.ray_environment import one_machine
from tests.support.processes import Process, accepts, free_port


def tool(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH. scripts/with-servers installs it."
    return path


class Postgres(Process):
    def __init__(self, folder):
        self.port, data = free_port(), folder / "postgres"
        # PostgreSQL refuses to run as root, and no other user may be able to reach the clone that it is installed in.
        as_user = ["unshare", "--map-user=nobody"] if os.geteuid() == 0 else []
        initdb = [tool("initdb"), "--username=isopleth", "--auth=trust", "--no-sync", "--no-locale", "-EUTF8", data]
        subprocess.run([*as_user, *initdb], check=True, stdout=subprocess.DEVNULL)
        command = [tool("postgres"), "-D", data, "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        super().__init__([*as_user, *command], folder / "postgres.log")

    def start(self):
        return super().start().await_output("ready to accept connections")

    def stop(self):
        super().stop(signal.SIGINT)

    def new_database(self):
        name, server = f"test_{uuid4().hex}", f"postgresql://isopleth@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return {"ISOPLETH_DATABASE_URL": f"{server}/{name}"}


class Garage(Process):
    def __init__(self, folder):
        self.port, self._config = free_port(), folder / "garage.toml"
        self._key, self._secret = f"GK{secrets.token_hex(12)}", secrets.token_hex(32)
        self._config.write_text(f"""
            metadata_dir = "{folder}/garage/meta"
            data_dir = "{folder}/garage/data"
            db_engine = "sqlite"
            replication_factor = 1
            rpc_bind_addr = "127.0.0.1:{(rpc_port := free_port())}"
            rpc_public_addr = "127.0.0.1:{rpc_port}"
            rpc_secret = "{secrets.token_hex(32)}"
            [s3_api]
            s3_region = "garage"
            api_bind_addr = "127.0.0.1:{self.port}"
        """)
        super().__init__([tool("garage"), "-c", self._config, "server"], folder / "garage.log")

    def start(self):
        return super().start().await_ready(lambda: accepts(self.port) and self._run("status", check=False))

    def stop(self):
        self.kill_family()  # it would wait for its clients to hang up

    def prepare(self):
        self._run("layout", "assign", "-z", "here", "-c", "1G", self._run("node", "id", "-q").partition("@")[0])
        self._run("layout", "apply", "--version", "1")
        self._run("key", "import", "--yes", self._key, self._secret)
        self._run("key", "allow", "--create-bucket", self._key)
        return self

    def client(self):
        return Minio(f"127.0.0.1:{self.port}", self._key, self._secret, secure=False, region="garage")

    def new_bucket(self):
        self.client().make_bucket(name := f"test-{uuid4().hex}")
        return {
            "ISOPLETH_S3_URL": f"http://127.0.0.1:{self.port}/{name}",
            "ISOPLETH_S3_REGION": "garage",
            "ISOPLETH_S3_ACCESS_KEY": self._key,
            "ISOPLETH_S3_SECRET_KEY": self._secret,
        }

    def copy(self, source_url, target_url):
        client, (source, target) = self.client(), (url.rpartition("/")[2] for url in (source_url, target_url))
        for found in client.list_objects(source, recursive=True):
            client.copy_object(target, found.object_name, CopySource(source, found.object_name))

    def _run(self, *arguments, check=True):
        command = ["garage", "-c", self._config, *arguments]
        return subprocess.run(command, check=check, capture_output=True, text=True).stdout


class RayNodes(Process):
    """A head and one more node, with `cores` each."""

    def __init__(self, folder, cores, environment):
        port, confined = free_port(), one_machine(folder)
        command = [sys.executable, "-m", "tests.support.ray_nodes", port, cores]
        super().__init__(command, folder / "ray.log", environment | confined, stdin=subprocess.PIPE)
        self.for_workers = confined | {"ISOPLETH_RAY_ADDRESS": f"127.0.0.1:{port}"}

    def start(self):
        return super().start().await_output("second node is up")

    def replace_second_node(self):
        """Kill its processes, then add a new node, as Kubernetes would."""
        before = self.output().count("second node is up")
        self.popen.stdin.write(b"\n")
        self.popen.stdin.flush()
        self.await_ready(lambda: self.output().count("second node is up") > before)

    def actors(self):
        return [process for process in self.family() if process.name().startswith("ray::TaskRunner")]

    def stop(self):
        self.kill_family()
