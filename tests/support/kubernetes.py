"""A real Kubernetes API server on loopback. It checks and keeps objects, and runs no pod."""

import json
import os
import secrets
import subprocess
from contextlib import contextmanager

import trustme

from tests.support.processes import Process, free_port
from tests.support.servers import tool
from tests.support.services import started


class Kubernetes:
    def __init__(self, folder, port, token):
        authority = {"server": f"https://127.0.0.1:{port}", "certificate-authority": str(folder / "ca.pem")}
        config = {
            "clusters": [{"name": "test", "cluster": authority}],
            "users": [{"name": "test", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        (folder / "kubeconfig").write_text(json.dumps(config))
        self._environment = {"KUBECONFIG": str(folder / "kubeconfig"), "HOME": str(folder), "PATH": os.defpath}

    def attempt(self, program, *arguments, objects=()):
        command, given = [tool(program), *arguments], "\n".join(map(json.dumps, objects))
        return subprocess.run(command, input=given, env=self._environment, capture_output=True, text=True)

    def run(self, program, *arguments, objects=()):
        outcome = self.attempt(program, *arguments, objects=objects)
        assert outcome.returncode == 0, outcome.stderr
        return outcome.stdout


@contextmanager
def kubernetes(folder):
    port, token, pem = free_port(), secrets.token_hex(), folder / "server.pem"
    (authority := trustme.CA()).cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    (folder / "tokens.csv").write_text(f"{token},test,test,system:masters\n")
    clients, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    etcd = _command(
        "etcd",
        data_dir=folder / "etcd",
        listen_client_urls=clients,
        advertise_client_urls=clients,
        listen_peer_urls=peers,
        initial_advertise_peer_urls=peers,
        initial_cluster=f"default={peers}",
    )
    api = _command(
        "kube-apiserver",
        etcd_servers=clients,
        bind_address="127.0.0.1",
        advertise_address="127.0.0.1",
        secure_port=port,
        endpoint_reconciler_type="none",
        tls_cert_file=pem,
        tls_private_key_file=pem,
        token_auth_file=folder / "tokens.csv",
        service_account_issuer="test",
        service_account_key_file=pem,
        service_account_signing_key_file=pem,
        service_cluster_ip_range="10.0.0.0/24",
    )
    cluster = Kubernetes(folder, port, token)
    with started(Process(etcd, folder / "etcd.log"), Process(api, folder / "api.log")) as (_, server):
        server.await_ready(lambda: cluster.attempt("kubectl", "get", "--raw=/readyz").returncode == 0)
        yield cluster
        server.kill()  # an orderly stop takes seconds


def _command(program, **flags):
    return [tool(program), *(f"--{name.replace('_', '-')}={value}" for name, value in flags.items())]
