"""What an artifact store can do."""

from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, Protocol

from isopleth.errors import IsoplethError


class LostArtifactError(IsoplethError):
    """The store answers, but has no such object or a damaged one."""

    def __init__(self, key: str) -> None:
        super().__init__(f"The service's store has lost {key}.")


class Entry(NamedTuple):
    key: str
    modified: float  # seconds since 1970


class Store(Protocol):
    """Keys are made by the service, never from a client's text. An outage raises UnavailableError."""

    def write(self, key: str, content: BinaryIO, size: int) -> None:
        """Durable on return. A reader sees all of the content or none."""

    def read(self, key: str) -> Iterator[bytes]:
        """In chunks that fit a gRPC message."""

    def entries(self, prefix: str) -> Iterator[Entry]:
        """Everything below a prefix, which ends with a slash."""

    def delete(self, key: str) -> None:
        """A key that is not there is no error."""
