"""What the gateway refuses. After each refusal it must go on serving."""

import hashlib
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from grpc import StatusCode

from isopleth.client.v1 import jobs_pb2 as pb
from isopleth.client.wire import RETRY_AFTER
from isopleth.errors import BusyError, InputError
from isopleth.jobs.uploads import Upload
from isopleth_services.gateway.allowance import Allowance, TooFastError
from isopleth_services.settings import Settings
from tests.support import records
from tests.support.processes import eventually
from tests.support.records import bearing

PROBE = {"kind": "probe"}
ALICE = bearing("alice")


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    with records.office(Settings(data=tmp_path_factory.mktemp("limits"), port=0, max_upload_mb=2)) as running:
        yield running


def submitting(count=1, campaign="", **fields):
    job = pb.Submission(**{"name": "refused", "spec_json": '{"kind": "probe"}'} | fields)
    return "SubmitJobs", [pb.SubmitJobsRequest(jobs=[job] * count, campaign=campaign)]


REFUSED = {
    "holds no request": ("GetJob", []),
    "malformed": ("SubmitJobs", [b"\xff\xff\xff"]),
    "Invalid JSON": submitting(spec_json="{"),
    "recursion limit": submitting(spec_json='{"a":' * 5000),
    "needs a kind": submitting(spec_json='{"kind": 1}'),
    "no kind of job": submitting(spec_json='{"kind": "os.system"}'),
    "Did you mean 'seed'": submitting(spec_json='{"kind": "probe", "sead": 1}'),
    "valid integer": submitting(spec_json='{"kind": "probe", "seed": "x"}'),
    "65,536 characters": submitting(spec_json=" " * 70_000),
    "job's name": submitting(name="a\nb"),
    "campaign's name": submitting(campaign="c" * 201),
    "SHA-256 digest": submitting(uploads={"table": {"sha256": "../../token"}}),
    "may read 64 files": submitting(uploads={str(role): {} for role in range(65)}),
    "may name 500 jobs": submitting(count=501),
    "page token": ("ListJobs", [pb.ListJobsRequest(page_token="9" * 10)]),
    "no state number": ("CountJobs", [pb.CountJobsRequest(filter={"states": [77]})]),
    "counted from 0": ("WatchJob", [pb.WatchJobRequest(start=-1)]),
    "takes up to 2 MB": ("Upload", [pb.UploadRequest(size=10**12)]),
    "not of the size": ("Upload", [pb.UploadRequest(size=1), *[pb.UploadRequest(chunk=bytes(10**6))] * 5]),
    "size that it stated": ("Upload", [pb.UploadRequest(size=5, chunk=b"cut")]),
}


def refusal(office, method, messages):
    raw = [message if isinstance(message, bytes) else message.SerializeToString() for message in messages]
    answers = office.channel.stream_stream(f"/isopleth.v1.JobService/{method}")(iter(raw), metadata=ALICE)
    with pytest.raises(grpc.RpcError):
        next(answers)
    assert list(office.client().jobs()) == office.stores.artifacts.entries("uploads") == []
    return answers


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_request_is_refused_with_its_reason(office, reason):
    answer = refusal(office, *REFUSED[reason])
    assert (answer.code(), reason in answer.details()) == (StatusCode.INVALID_ARGUMENT, True), answer.details()


def test_an_oversized_message_is_refused(office):
    assert refusal(office, *submitting(spec_json=" " * 5_000_000)).code() is StatusCode.RESOURCE_EXHAUSTED


def test_the_client_raises_the_upload_limit(office):
    with pytest.raises(InputError, match=r"has 30\.0 MB, and this service takes up to 2 MB"):
        office.client().submit(PROBE, {"table": Upload("large.csv", bytes(30_000_000))})


def test_a_full_queue_refuses_only_its_owners_new_jobs(settings):
    with records.office(settings, max_queued_jobs=3) as office:
        client, jobs = office.client(), [PROBE | {"each": {"seed": range(3)}}]
        first, *_ = client.campaign(jobs).jobs()
        with pytest.raises(BusyError, match="may have 3 unfinished jobs"):
            client.submit(PROBE, {})
        assert client.campaign(jobs).tally().total == office.client("bob").campaign(jobs).tally().total == 3
        first.cancel()
        client.submit(PROBE, {})
        with pytest.raises(BusyError):
            first.retry()


def test_calls_are_allowed_at_their_rate_after_a_burst():
    now = [0.0]
    allowance = Allowance(per_second=10, at_once=1, clock=lambda: now[0])
    for pause, allowed in (0, 20), (0.5, 5), (1000, 20):
        now[0] += pause
        for _ in range(allowed):
            allowance.spend_call()
        with pytest.raises(TooFastError, match="10 calls a second"):
            allowance.spend_call()


def test_a_caller_who_is_too_fast_is_told_when_to_return(tmp_path):
    with records.office(Settings(data=tmp_path, port=0, max_calls_per_second=0.001)) as office:
        office.stub.CountJobs(pb.CountJobsRequest(), metadata=ALICE)
        with pytest.raises(grpc.RpcError) as refused:
            office.stub.CountJobs(pb.CountJobsRequest(), metadata=ALICE)
        assert refused.value.code() is StatusCode.RESOURCE_EXHAUSTED
        assert dict(refused.value.trailing_metadata())[RETRY_AFTER] == "1000000"
        assert list(office.client("bob").jobs()) == []


def test_the_client_slows_down_by_itself(tmp_path):
    with records.office(Settings(data=tmp_path, port=0, max_calls_per_second=10)) as office:
        job = office.client().submit(PROBE, {})
        assert {job.status().id for _ in range(25)} == {job.id}


def test_a_watcher_who_hangs_up_frees_a_place(tmp_path):
    with records.office(Settings(data=tmp_path, port=0, max_streams=1)) as office:
        office.run_of(job := office.client().submit(PROBE, {})).start()
        next(first := office.stub.WatchJob(pb.WatchJobRequest(id=job.id), metadata=ALICE))
        with pytest.raises(grpc.RpcError, match="1 watches and transfers"):
            next(office.stub.WatchJob(pb.WatchJobRequest(id=job.id), metadata=ALICE))
        second = ThreadPoolExecutor(1).submit(next, job.watch())
        first.cancel()
        eventually(second.done)
        assert second.result().kind == "started"


def test_an_upload_is_named_by_its_content(settings):
    with records.office(settings) as office:
        chunks = [pb.UploadRequest(size=2, chunk=b"a"), pb.UploadRequest(chunk=b"b")]
        assert office.stub.Upload(iter(chunks), metadata=ALICE).sha256 == hashlib.sha256(b"ab").hexdigest()
