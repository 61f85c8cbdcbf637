"""The layout of the artifact store, format 1.

    INSTALLATION/SHELF/HOLDER-SHA256

The holder is a run of a job, or one upload. Since a key ends with its content's digest, an object never changes, a
repeated write is harmless, and damage shows on reading. The installation's id comes from its database, so a sweep
never touches what another database knows of.
"""

import hashlib
from collections.abc import Iterator
from enum import StrEnum
from io import BytesIO
from typing import BinaryIO

from isopleth_services.settings import Settings
from isopleth_services.storage.directory import DirectoryStore
from isopleth_services.storage.s3 import S3Store
from isopleth_services.storage.store import Entry, LostArtifactError, Store


class Shelf(StrEnum):
    UPLOADS = "uploads"
    CHECKPOINTS = "checkpoints"
    RESULTS = "results"


class Artifacts:
    def __init__(self, store: Store, installation: str) -> None:
        self._store = store
        self._prefix = f"{installation}/"

    def save(self, shelf: Shelf, holder: str, content: bytes) -> str:
        return self.save_file(shelf, holder, BytesIO(content))

    def save_file(self, shelf: Shelf, holder: str, file: BinaryIO) -> str:
        file.seek(0)
        key = f"{shelf}/{holder}-{hashlib.file_digest(file, 'sha256').hexdigest()}"  # type: ignore[call-overload]
        size = file.seek(0, 2)
        file.seek(0)
        self._store.write(self._prefix + key, file, size)
        return key

    def load(self, key: str) -> bytes:
        return b"".join(self.stream(key))

    def stream(self, key: str) -> Iterator[bytes]:
        digest = hashlib.sha256()
        for chunk in self._store.read(self._prefix + key):
            digest.update(chunk)
            yield chunk
        if digest.hexdigest() != digest_of(key):
            raise LostArtifactError(key)

    def entries(self, shelf: Shelf) -> list[Entry]:
        found = self._store.entries(f"{self._prefix}{shelf}/")
        return [Entry(key.removeprefix(self._prefix), modified) for key, modified in found]

    def delete(self, key: str) -> None:
        self._store.delete(self._prefix + key)


def holder_of(key: str) -> str:
    return key.partition("/")[2].partition("-")[0]


def digest_of(key: str) -> str:
    return key.rpartition("-")[2]


def open_store(settings: Settings) -> Store:
    if settings.s3_url is None:
        return DirectoryStore(settings.folder_for("ISOPLETH_S3_URL") / "artifacts")
    keys = settings.s3_access_key.get_secret_value(), settings.s3_secret_key.get_secret_value()
    return S3Store(settings.s3_url, settings.s3_region, *keys)
