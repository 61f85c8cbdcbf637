"""A worker's Ray: its own on this machine, or a cluster that it attaches to."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from isopleth.client.addresses import Address
from isopleth.errors import InputError, UnavailableError
from isopleth_services.workers.ray_environment import LOOPBACK_ONLY, QUIET, one_machine

OBJECT_STORE_BYTES = 1 << 30  # it holds only the batches under way, and spills to disk beyond that


@contextmanager
def ray_session(address: str | None, cores: int) -> Iterator[None]:
    """Enter it on the main thread: the kernel ends Ray's processes when the thread that started them ends."""
    if "ray" in sys.modules:
        raise RuntimeError("Ray reads its environment on import, and it has been imported already.")
    with TemporaryDirectory(prefix="isopleth-", dir="/tmp", ignore_cleanup_errors=True) as folder:
        os.environ.update(_attaching(address) if address else one_machine(Path(folder)))
        import ray

        own = {"num_cpus": cores, "num_gpus": 0, "resources": {"TPU": 0}, "object_store_memory": OBJECT_STORE_BYTES}
        options = {"address": address} if address else {"address": "local", "include_dashboard": False, **own}
        try:
            ray.init(**options, logging_level=logging.ERROR, log_to_driver=False)
        except ConnectionError as error:
            raise UnavailableError(f"Ray does not answer at {address}, or has no node on this host.") from error
        try:
            yield
        finally:
            ray.shutdown()


def own_node_is_alive() -> bool:
    """Ray lets a client live on when its node has died, but never again gives it an actor.

    If it is the head that has died or been replaced, Ray ends this process by itself.
    """
    import ray

    own = ray.get_runtime_context().get_node_id()
    return any(node["Alive"] for node in ray.nodes() if node["NodeID"] == own)


def _attaching(address: str) -> dict[str, str]:
    if not (os.environ.get("RAY_AUTH_TOKEN") or os.environ.get("RAY_AUTH_TOKEN_PATH")):
        raise InputError("Attaching to a Ray cluster needs its token in RAY_AUTH_TOKEN.")
    return QUIET | LOOPBACK_ONLY if Address.parse(address).on_loopback else QUIET
