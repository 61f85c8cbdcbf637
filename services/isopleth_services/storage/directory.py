"""An artifact store in a directory."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from isopleth.client.wire import CHUNK_BYTES
from isopleth.errors import UnavailableError
from isopleth_services.storage.store import Entry, LostArtifactError


class DirectoryStore:
    def __init__(self, root: Path) -> None:
        self._root = root

    def write(self, key: str, content: BinaryIO, size: int) -> None:
        path = self._root / key
        draft = path.with_name(f"{path.name}.{uuid4().hex}")
        with _reaching():
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with draft.open("xb") as file:
                    shutil.copyfileobj(content, file)
                _flush(draft)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
            _flush(path.parent)

    def read(self, key: str) -> Iterator[bytes]:
        with _reaching():
            try:
                with (self._root / key).open("rb") as file:
                    yield from iter(lambda: file.read(CHUNK_BYTES), b"")
            except FileNotFoundError:
                raise LostArtifactError(key) from None

    def entries(self, prefix: str) -> Iterator[Entry]:
        with _reaching():
            for folder, _, names in os.walk(self._root / prefix):
                for path in (Path(folder, name) for name in names):
                    with suppress(FileNotFoundError):  # another process deleted it meanwhile
                        yield Entry(path.relative_to(self._root).as_posix(), path.stat().st_mtime)

    def delete(self, key: str) -> None:
        with _reaching():
            (self._root / key).unlink(missing_ok=True)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnavailableError(f"The artifact store cannot be used: {error.strerror}.") from error
