"""Write the stored state of a service in mid-work, once for each format: python -m tests.support.format_fixture DIR

The copies are taken while it runs, in the order of a backup: the database first, then the artifacts.
"""

import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.processes import eventually
from tests.support.quick_fit import QUICK_FIT, small_table
from tests.support.servers import Postgres, tool
from tests.support.services import ALL_KINDS, Serve, started

HELD = {"kind": "probe", "folder": ".", "then": "wait", "tasks": 1}  # until the worker's folder has a file "released"


def write(target, scratch, database):
    (scratch := scratch / f"serve-{target.name}").mkdir()
    target.mkdir(parents=True)
    with started(serve := Serve(scratch, ALL_KINDS | database)):
        alice, bob = serve.client("alice"), serve.client("bob")
        fit = alice.submit({"kind": "fit", **QUICK_FIT}, {"table": small_table()}, name="fitted")
        predicted = fit.result().predict(small_table())["HV"]
        alice.submit({"kind": "fit", "target": "HVV"}, {"table": small_table()}, name="misspelt").wait()
        campaign = bob.campaign([HELD | {"each": {"seed": range(4)}}], name="unfinished")
        eventually(lambda: sum(job.status().done > 0 for job in campaign.jobs()) == 2)
        campaign.jobs()[-1].cancel()
        (target / "database.sql").write_text(_dump(serve.data, database))
        shutil.copytree(serve.data / "artifacts", target / "artifacts")
    small_table().assign(predicted=predicted).to_csv(target / "predictions.csv", index=False)


def _dump(folder, database):
    if database:
        return subprocess.check_output([tool("pg_dump"), "--no-owner", *database.values()], text=True)
    with closing(sqlite3.connect(folder / "isopleth.sqlite")) as connection:
        return "\n".join(connection.iterdump())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        scratch = Path(name)
        write(Path(sys.argv[1], "sqlite"), scratch, {})
        with started(postgres := Postgres(scratch)):
            write(Path(sys.argv[1], "postgres"), scratch, postgres.new_database())
