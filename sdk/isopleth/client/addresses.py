"""A service's address, and whether a token may travel to it unencrypted."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from isopleth.errors import InputError

DEFAULT_PORT = 50051


@dataclass(frozen=True)
class Address:
    scheme: str  # "grpcs" asks for TLS, "grpc" for none, "" for whichever is safe
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            parts = urlsplit(text if "://" in text else f"//{text}")
            if parts.scheme in ("", "grpc", "grpcs") and parts.hostname and not parts.path.strip("/"):
                return cls(parts.scheme, parts.hostname, DEFAULT_PORT if parts.port is None else parts.port)
        except ValueError:
            pass
        raise InputError(f"{text!r} is not an address. Write HOST:PORT, grpcs://HOST:PORT or grpc://HOST:PORT.")

    @property
    def on_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def needs_tls(self, authority_given: bool) -> bool:
        return self.scheme == "grpcs" if self.scheme else authority_given or not self.on_loopback

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
