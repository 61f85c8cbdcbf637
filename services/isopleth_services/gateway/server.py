"""Starting and stopping the gateway."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import grpc
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import REGISTRY

from isopleth.client.addresses import Address
from isopleth.client.v1 import jobs_pb2, jobs_pb2_grpc
from isopleth.client.wire import KEEPALIVE_MS
from isopleth.errors import InputError
from isopleth.files import read_file
from isopleth.jobs.catalog import load_kinds
from isopleth_services.gateway.guard import Guard
from isopleth_services.gateway.health import Census, Health
from isopleth_services.gateway.service import JobService
from isopleth_services.gateway.tokens import Tokens
from isopleth_services.metrics import serve_metrics
from isopleth_services.settings import Settings
from isopleth_services.stores import Stores, patiently

SPARE_THREADS = 64  # for calls that are not streams
GRACE_SECONDS = 1.0  # for calls under way at a stop; clients repeat whatever is cut off
_OPTIONS = [
    ("grpc.so_reuseport", 0),  # or a second gateway would share the port without a word
    ("grpc.keepalive_time_ms", 3 * KEEPALIVE_MS),  # frees the thread of a watcher whose machine has gone
    ("grpc.http2.min_ping_interval_without_data_ms", KEEPALIVE_MS // 2),
    ("grpc.http2.max_pings_without_data", 0),
]
log = logging.getLogger(__name__)


@contextmanager
def gateway(settings: Settings) -> Iterator[Address]:
    """Serve within the block, at the address that it is given."""
    address = Address("", settings.host.strip("[]"), settings.port)
    credentials = _credentials(settings, address)
    tokens = Tokens(settings, exposed=not address.on_loopback)
    stores = patiently(Stores.open, settings)
    server = _assemble(stores, tokens, settings)
    address = replace(address, port=_bind(server, address, credentials))
    if settings.metrics_address:
        REGISTRY.register(Census(stores.database))
        serve_metrics(settings.metrics_address)
    load_kinds()
    server.start()
    log.info("Listening", extra={"address": address, "tls": credentials is not None})
    try:
        yield address
    finally:
        server.stop(GRACE_SECONDS).wait()
        stores.database.engine.dispose()


def _assemble(stores: Stores, tokens: Tokens, settings: Settings) -> grpc.Server:
    # Threads are made as they are needed. There may be so many that no owner's streams can keep another waiting.
    most = len(tokens.owners) * settings.max_streams + SPARE_THREADS
    guard = Guard(tokens, settings)
    server = grpc.server(ThreadPoolExecutor(most, "call"), interceptors=[guard], options=_OPTIONS)
    jobs_pb2_grpc.add_JobServiceServicer_to_server(JobService(stores, settings), server)
    health_pb2_grpc.add_HealthServicer_to_server(Health(stores.database), server)
    names = jobs_pb2.DESCRIPTOR.services_by_name["JobService"].full_name, health.SERVICE_NAME, reflection.SERVICE_NAME
    reflection.enable_server_reflection(names, server)
    return server


def _credentials(settings: Settings, address: Address) -> grpc.ServerCredentials | None:
    if settings.tls_key and settings.tls_certificate:
        return grpc.ssl_server_credentials([(read_file(settings.tls_key), read_file(settings.tls_certificate))])
    if settings.tls_key or settings.tls_certificate:
        raise InputError("TLS needs both ISOPLETH_TLS_CERTIFICATE and ISOPLETH_TLS_KEY.")
    if not (address.on_loopback or settings.allow_plaintext):
        raise InputError(
            f"On {address.host}, tokens and tables would cross the network unencrypted. "
            "Set ISOPLETH_TLS_CERTIFICATE and ISOPLETH_TLS_KEY, or pass --allow-plaintext."
        )
    return None


def _bind(server: grpc.Server, address: Address, credentials: grpc.ServerCredentials | None) -> int:
    try:
        if credentials:
            return server.add_secure_port(str(address), credentials)
        return server.add_insecure_port(str(address))
    except RuntimeError:
        also = ", or the certificate and key are unusable" if credentials else ""
        raise InputError(f"Cannot listen on {address}: the port is taken, or the host is not this one{also}.") from None
