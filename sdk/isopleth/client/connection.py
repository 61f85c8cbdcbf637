"""A channel to a gateway that rides out its restarts."""

import os
import random
import re
import time
from collections.abc import Callable, Iterator
from typing import Any

import grpc

from isopleth.client.addresses import Address
from isopleth.client.wire import CODES, KEEPALIVE_MS, RETRY_AFTER
from isopleth.errors import AuthenticationError, IsoplethError, UnavailableError
from isopleth.files import PathLike, read_file

# Seconds without an answer before a call gives up. A mistyped address should not take minutes to show.
FIRST_PATIENCE = 3.0
PATIENCE = 600.0
_PASSING = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)  # the second is what a stopping server may send


class Connection:
    def __init__(self, address: str, token: str | None, ca: PathLike | None) -> None:
        self._address = Address.parse(address)
        self._metadata = [("authorization", f"Bearer {_checked(token or os.environ.get('ISOPLETH_TOKEN', ''))}")]
        self._patience = FIRST_PATIENCE
        self.channel = _open_channel(self._address, ca or os.environ.get("ISOPLETH_CA"))

    def call[T](self, method: Callable[..., T], request: Any) -> T:
        return self.repeat(lambda metadata: method(request, metadata=metadata))

    def repeat[T](self, attempt: Callable[[Any], T]) -> T:
        """Run an exchange again from its start until it is through. It is handed the call's metadata."""
        [result] = self.resume(lambda metadata: iter([attempt(metadata)]))
        return result

    def resume[T](self, open_stream: Callable[[Any], Iterator[T]]) -> Iterator[T]:
        """Yield from a stream, which is opened again whenever it breaks."""
        broken_since = None
        while True:
            opened = time.monotonic()
            try:
                for item in open_stream(self._metadata):
                    self._patience, broken_since = PATIENCE, None
                    yield item
                return
            except grpc.RpcError as error:
                # A stream that stayed open was answered, even if a queued job had nothing to tell.
                if broken_since is None or time.monotonic() - opened > 3 * KEEPALIVE_MS / 1000:
                    broken_since = time.monotonic()
                time.sleep(self._pause_after(error, time.monotonic() - broken_since))

    def _pause_after(self, error: Any, waited: float) -> float:
        if asked := dict(error.trailing_metadata() or ()).get(RETRY_AFTER):
            return int(asked) / 1000 * random.SystemRandom().uniform(1, 2)
        if error.code() not in _PASSING:
            kind = next((kind for kind, code in CODES.items() if code is error.code()), IsoplethError)
            raise kind(error.details()) from None
        if waited > self._patience:
            raise UnavailableError(f"No answer from the service at {self._address}: {error.details()}") from None
        return min(0.1 + waited / 4, 2.0)


def _checked(token: str) -> str:
    if not (token := token.strip()):
        raise AuthenticationError("The service needs a token. Set ISOPLETH_TOKEN, or pass token= to the client.")
    if not re.fullmatch(r"[ -~]+", token):
        raise AuthenticationError("The token holds a character that no token has. Copy it again.")
    return token


def _open_channel(address: Address, ca: PathLike | None) -> grpc.Channel:
    options = [
        ("grpc.keepalive_time_ms", KEEPALIVE_MS),  # finds out that a gateway is frozen, or its machine gone
        ("grpc.http2.max_pings_without_data", 0),
        ("grpc.initial_reconnect_backoff_ms", 200),
        ("grpc.max_reconnect_backoff_ms", 2000),
        ("grpc.enable_http_proxy", not address.on_loopback),
        ("grpc.use_local_subchannel_pool", 1),
    ]
    if address.needs_tls(authority_given=bool(ca)):
        return grpc.secure_channel(str(address), grpc.ssl_channel_credentials(read_file(ca) if ca else None), options)
    return grpc.insecure_channel(str(address), options)
