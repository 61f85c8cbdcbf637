"""Serving Prometheus metrics. Each is defined beside the code that it counts."""

from prometheus_client import start_http_server

from isopleth.client.addresses import Address
from isopleth.errors import InputError


def serve_metrics(address: str | None) -> None:
    if address:
        place = Address.parse(address)
        try:
            start_http_server(place.port, place.host)
        except OSError as error:
            raise InputError(f"Cannot serve metrics on {place}: {error.strerror}.") from error
