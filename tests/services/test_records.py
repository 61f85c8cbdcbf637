"""Jobs, events and artifacts on record, in either kind of database and store."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from isopleth.client import State
from isopleth.client.status import Failure
from isopleth.errors import InputError, IsoplethError
from isopleth.jobs.uploads import Upload
from isopleth_services.database.schema import installation, metadata
from isopleth_services.storage.artifacts import Artifacts, Shelf, open_store
from isopleth_services.stores import Stores
from isopleth_services.sweep import sweep
from tests.support import records
from tests.support.processes import PATIENCE
from tests.support.records import ROUND

PROBE = {"kind": "probe"}
NO_GRACE = -60  # S3 rounds its times


@pytest.fixture
def office(settings):
    with records.office(settings) as running:
        yield running


def test_two_hundred_watchers_each_get_every_event(office):
    run = office.run_of(job := office.client().submit(PROBE, {}))
    run.start()
    all_watching = Barrier(201, timeout=PATIENCE)

    def watch():
        first = next(events := job.watch())
        all_watching.wait()
        return [event.sequence for event in (first, *events)]

    with ThreadPoolExecutor(200) as watchers:
        seen = [watchers.submit(watch) for _ in range(200)]
        all_watching.wait()
        for step in range(1, 11):
            run.advance(step, ROUND)
        run.succeed({})
    assert [watcher.result() for watcher in seen] == [list(range(12))] * 200


def test_a_replayed_or_superseded_run_tells_nothing_twice(office):
    old = office.run_of(job := office.client().submit(PROBE, {}))
    for step in 1, 2, 1, 2:
        old.start()
        old.advance(step, ROUND)
    job.cancel()
    job.retry()
    assert old.start() is None
    old.advance(3, ROUND)
    old.fail(Failure("JobError", "too late"))
    assert job.status().state is State.QUEUED
    office.finish(job)
    assert [event.kind for event in job.watch()] == ["started", "epoch", "epoch", "cancelled", "started", "succeeded"]


def test_pages_hold_each_job_once_while_more_arrive(office):
    client = office.client()
    client.campaign([PROBE | {"table": Upload("t.csv", b"shared"), "each": {"seed": range(600)}}])
    first = next(listing := client.jobs())
    client.submit(PROBE, {})
    assert [job.name for job in (first, *listing)] == [str(number) for number in range(600, 0, -1)]
    assert len(office.stores.artifacts.entries(Shelf.UPLOADS)) == 1


def test_jobs_with_long_options_fit_into_messages(office):
    client = office.client()
    client.campaign([PROBE | {"folder": "é" * 60_000, "each": {"seed": range(50)}}])
    assert len(list(client.jobs())) == 50


def test_one_name_from_many_threads_is_one_job(office):
    with ThreadPoolExecutor(8) as threads:
        ids = set(threads.map(lambda _: office.client().submit(PROBE, {}, name="once").id, range(8)))
    assert [job.id for job in office.client().jobs()] == list(ids)


def test_a_sweep_removes_just_what_no_job_needs(office, settings):
    client, artifacts = office.client(), office.stores.artifacts
    kept, deleted, running = (client.submit(PROBE, {"table": Upload("t", bytes([n]))}) for n in range(3))
    checkpoints = [artifacts.save(Shelf.CHECKPOINTS, office.run_of(job).id, b"c") for job in (kept, running)]
    office.finish(kept, model=b"same")
    office.finish(deleted, model=b"same").delete()
    neighbour = Artifacts(open_store(settings), "another-installation")
    theirs = neighbour.save(Shelf.RESULTS, "run", b"theirs")

    assert sweep(office.stores) == 2  # the ended job's checkpoint and the deleted one's model; its upload is young
    assert sweep(office.stores, NO_GRACE) == 1
    assert [entry.key for entry in artifacts.entries(Shelf.CHECKPOINTS)] == checkpoints[1:]
    assert sorted(artifacts.load(entry.key) for entry in artifacts.entries(Shelf.UPLOADS)) == [b"\0", b"\2"]
    assert (kept.files(), neighbour.load(theirs)) == ({"model": b"same"}, b"theirs")
    client.submit(PROBE, {"table": Upload("t", b"\1")})
    assert len(artifacts.entries(Shelf.UPLOADS)) == 3


def test_a_lost_result_is_an_error_and_not_an_empty_file(office):
    job = office.finish(office.client().submit(PROBE, {}), model=b"m")
    office.stores.artifacts.delete(office.stores.artifacts.entries(Shelf.RESULTS)[0].key)
    with pytest.raises(IsoplethError, match="store has lost"):
        job.files()


def test_the_migrations_give_the_schema_that_the_code_expects(stores):
    ours = {"include_name": lambda name, kind, _: kind != "table" or name in metadata.tables}
    with stores.database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=ours), metadata) == []


def test_migrating_again_changes_nothing(stores, settings):
    before = stores.database.run(installation.select())
    assert Stores.open(settings).database.run(installation.select()) == before


def test_a_database_from_a_newer_release_is_refused(stores, settings):
    stores.database.run(sa.text("UPDATE format SET version_num = '99'"))
    with pytest.raises(InputError, match="newer release"):
        Stores.open(settings)
