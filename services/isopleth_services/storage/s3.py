"""An artifact store in an S3 bucket."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO
from urllib.parse import urlsplit

import urllib3
from minio import Minio
from minio.error import MinioException, S3Error

from isopleth.client.wire import CHUNK_BYTES
from isopleth.errors import InputError, UnavailableError
from isopleth_services.storage.store import Entry, LostArtifactError


class S3Store:
    def __init__(self, url: str, region: str, access_key: str, secret_key: str) -> None:
        parts = urlsplit(url)
        self._bucket = parts.path.strip("/")
        if parts.scheme not in ("http", "https") or not self._bucket or "/" in self._bucket or "@" in parts.netloc:
            raise InputError("ISOPLETH_S3_URL must look like https://HOST[:PORT]/BUCKET.")
        if not (access_key and secret_key):
            raise InputError("S3 needs ISOPLETH_S3_ACCESS_KEY and ISOPLETH_S3_SECRET_KEY.")
        # The client's own pool waits five minutes for a silent server. Here, callers do the retrying.
        http = urllib3.PoolManager(maxsize=32, timeout=urllib3.Timeout(connect=5, read=60), retries=1)
        secure = parts.scheme == "https"
        self._client = Minio(parts.netloc, access_key, secret_key, secure=secure, region=region, http_client=http)

    def write(self, key: str, content: BinaryIO, size: int) -> None:
        with _reaching(key):
            self._client.put_object(self._bucket, key, content, size)

    def read(self, key: str) -> Iterator[bytes]:
        with _reaching(key), self._client.get_object(self._bucket, key) as response:
            yield from response.stream(CHUNK_BYTES)

    def entries(self, prefix: str) -> Iterator[Entry]:
        with _reaching(prefix):
            for found in self._client.list_objects(self._bucket, prefix, recursive=True):
                if found.object_name and found.last_modified:
                    yield Entry(found.object_name, found.last_modified.timestamp())

    def delete(self, key: str) -> None:
        with _reaching(key):
            self._client.remove_object(self._bucket, key)


@contextmanager
def _reaching(key: str) -> Iterator[None]:
    try:
        yield
    except S3Error as error:
        if error.code == "NoSuchKey":
            raise LostArtifactError(key) from error
        raise UnavailableError(f"The artifact store refuses: {error.code}.") from error
    except (MinioException, urllib3.exceptions.HTTPError) as error:
        raise UnavailableError("The artifact store does not answer.") from error
