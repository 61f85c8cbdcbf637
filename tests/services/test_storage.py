from io import BytesIO

import numpy as np
import pytest

from isopleth.client.wire import CHUNK_BYTES
from isopleth.errors import InputError, UnavailableError
from isopleth_services.settings import Settings
from isopleth_services.storage.artifacts import Artifacts, Shelf, open_store
from isopleth_services.storage.store import LostArtifactError
from tests.support.processes import free_port

KEYS = {"s3_access_key": "access", "s3_secret_key": "secret"}


@pytest.mark.parametrize("size", [0, 1, 11_000_000])  # S3 takes the last in several parts
def test_an_artifact_comes_back_whole_in_small_chunks(settings, size):
    artifacts, content = Artifacts(open_store(settings), "here"), np.random.default_rng(0).bytes(size)
    key = artifacts.save(Shelf.RESULTS, "run", content)
    assert artifacts.save(Shelf.RESULTS, "run", content) == key
    chunks = list(artifacts.stream(key))
    assert b"".join(chunks) == content
    assert max(map(len, chunks), default=0) <= CHUNK_BYTES
    assert [entry.key for entry in artifacts.entries(Shelf.RESULTS)] == [key]
    assert artifacts.entries(Shelf.UPLOADS) == []


def test_a_damaged_or_deleted_artifact_is_lost(settings):
    artifacts = Artifacts(store := open_store(settings), "here")
    key = artifacts.save(Shelf.RESULTS, "run", b"right")
    store.write(f"here/{key}", BytesIO(b"wrong"), 5)
    for _ in range(2):
        with pytest.raises(LostArtifactError):
            artifacts.load(key)
        artifacts.delete(key)


def test_a_store_that_is_away_has_lost_nothing(tmp_path):
    (tmp_path / "artifacts").touch()
    for settings in Settings(data=tmp_path), Settings(s3_url=f"http://127.0.0.1:{free_port()}/bucket", **KEYS):
        artifacts = Artifacts(open_store(settings), "here")
        with pytest.raises(UnavailableError):
            artifacts.save(Shelf.RESULTS, "run", b"")
        with pytest.raises(UnavailableError):
            artifacts.load("results/run-0")


@pytest.mark.parametrize("url", ["s3://bucket", "http://127.0.0.1", "http://127.0.0.1/a/b", "http://k:s@127.0.0.1/b"])
def test_a_malformed_s3_address_is_refused(url):
    with pytest.raises(InputError, match="must look like"):
        open_store(Settings(s3_url=url, **KEYS))
