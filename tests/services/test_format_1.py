"""What release 0.1.0 had stored in mid-work. It is never written again: a later release must carry on from it."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

from isopleth.errors import InputError
from tests.support import probe
from tests.support.servers import tool
from tests.support.services import ALL_KINDS, Serve, started

FIXTURES = Path(__file__).parent / "format_1"


def restore(kind, data, request):
    """Returns the settings that name the database."""
    shutil.copytree(FIXTURES / kind / "artifacts", data / "artifacts")
    dump = FIXTURES / kind / "database.sql"
    if kind == "sqlite":
        with closing(sqlite3.connect(data / "isopleth.sqlite")) as connection:
            connection.executescript(dump.read_text())
        return {}
    database = request.getfixturevalue("backing").postgres.new_database()
    subprocess.run([tool("psql"), "--quiet", "--set=ON_ERROR_STOP=1", "--file", dump, *database.values()], check=True)
    return database


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgres", marks=pytest.mark.cluster)])
def test_every_job_is_there_and_the_unfinished_go_on(kind, tmp_path, request):
    probe.release(tmp_path)
    with started(serve := Serve(tmp_path, ALL_KINDS | restore(kind, tmp_path / "data", request))):
        alice, bob = serve.client("alice"), serve.client("bob")
        jobs = {status.name: alice.job(status.id) for status in alice.jobs()}
        table = pd.read_csv(FIXTURES / kind / "predictions.csv")
        assert jobs["fitted"].result().predict(table)["HV"].to_numpy() == pytest.approx(table["predicted"])
        assert [event.sequence for event in jobs["fitted"].watch()] == list(range(17))
        with pytest.raises(InputError, match="Did you mean 'HV'"):
            jobs["misspelt"].result()

        campaign = bob.campaign(name="unfinished")
        assert [job.wait().state for job in campaign.jobs()] == ["succeeded"] * 3 + ["cancelled"]
        assert campaign.retry() == 1
        assert [job.result()["total"] for job in campaign.jobs()] == [probe.expected_total(n, 3, 1) for n in range(4)]
