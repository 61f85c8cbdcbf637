import os

import pytest

from isopleth import Client
from isopleth_services.settings import Settings
from isopleth_services.stores import Stores
from tests.support import probe, services
from tests.support.processes import free_port
from tests.support.services import ALL_KINDS


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("ISOPLETH_")]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    environment = ALL_KINDS | {"ISOPLETH_METRICS_ADDRESS": f"127.0.0.1:{free_port(count=2)}"}
    with services.started(server := services.Serve(tmp_path_factory.mktemp("serve"), environment)):
        yield server


@pytest.fixture(scope="module")
def cluster(backing, tmp_path_factory):
    with services.cluster(backing, tmp_path_factory.mktemp("cluster"), lease_seconds=30, **ALL_KINDS) as running:
        yield running


@pytest.fixture(params=["in-process", "embedded", pytest.param("cluster", marks=pytest.mark.cluster)])
def client(request):
    """The same tests run over every set-up."""
    connect = {
        "in-process": lambda: Client(n_jobs=2),
        "embedded": lambda: request.getfixturevalue("serve").client(),
        "cluster": lambda: request.getfixturevalue("cluster").gateway.client(),
    }
    with connect[request.param]() as connected:
        yield connected


@pytest.fixture(params=["sqlite-directory", pytest.param("postgres-s3", marks=pytest.mark.cluster)])
def settings(request, tmp_path):
    """An empty database and store, of either kind."""
    if request.param == "sqlite-directory":
        return Settings(data=tmp_path / "data", port=0)
    return services.settings_from(request.getfixturevalue("backing").new_installation() | {"ISOPLETH_PORT": "0"})


@pytest.fixture
def stores(settings):
    stores = Stores.open(settings)
    yield stores
    stores.database.engine.dispose()


@pytest.fixture
def held(tmp_path_factory):
    """Makes the options of a probe that is held in its second round."""
    folders = []

    def options(**more):
        folders.append(tmp_path_factory.mktemp("probe"))
        return {"kind": "probe", "folder": str(folders[-1]), "then": "wait"} | more

    yield options
    for folder in folders:
        probe.release(folder)
