"""Who gets in, and what they see."""

import grpc
import pytest
import trustme
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha import reflection_pb2
from grpc_reflection.v1alpha.reflection_pb2_grpc import ServerReflectionStub
from pydantic import SecretStr

from isopleth import Client
from isopleth.client import State, connection
from isopleth.client.v1 import jobs_pb2 as pb
from isopleth.errors import AuthenticationError, InputError, NotFoundError, UnavailableError
from isopleth.jobs.uploads import Upload
from isopleth_services.gateway.tokens import Tokens
from isopleth_services.settings import Settings
from tests.support import records
from tests.support.records import bearing
from tests.support.services import TOKENS

PROBE = {"kind": "probe"}
SERVICE = pb.DESCRIPTOR.services_by_name["JobService"]
GUARDED = [
    *(f"/{SERVICE.full_name}/{method.name}" for method in SERVICE.methods),
    "/grpc.health.v1.Health/Watch",
    "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
]


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    with records.office(Settings(data=tmp_path_factory.mktemp("access"), port=0)) as running:
        yield running


@pytest.mark.parametrize("method", GUARDED)
def test_no_call_is_answered_without_a_right_token(office, method):
    token = TOKENS["alice"]
    for header in None, "", "Bearer ", "Bearer wrong", token, f"Bearer {token[:-1]}", f"Bearer {token}x":
        answers = office.channel.stream_stream(method)(
            iter([b""]), metadata=[] if header is None else [("authorization", header)]
        )
        with pytest.raises(grpc.RpcError):
            next(answers)
        assert answers.code() is grpc.StatusCode.UNAUTHENTICATED


def test_the_client_says_what_is_wrong_with_its_token(office):
    with pytest.raises(AuthenticationError, match="does not accept"):
        Client(office.address, "wrong").submit(PROBE, {})
    with pytest.raises(AuthenticationError, match="Set ISOPLETH_TOKEN"):
        Client(office.address)
    with pytest.raises(AuthenticationError, match="Copy it again"):
        Client(office.address, "“pasted”")


def test_the_health_check_needs_no_token_and_reflection_lists_the_service(office):
    assert HealthStub(office.channel).Check(HealthCheckRequest()).status == HealthCheckResponse.SERVING
    question = reflection_pb2.ServerReflectionRequest(list_services="")
    [answer] = ServerReflectionStub(office.channel).ServerReflectionInfo(iter([question]), metadata=bearing("bob"))
    assert SERVICE.full_name in [service.name for service in answer.list_services_response.service]


def test_another_users_jobs_look_like_none(office):
    alice, bob = office.client("alice"), office.client("bob")
    campaign = alice.campaign([PROBE | {"each": {"seed": [1, 2, 3]}}], name="hers")
    queued, succeeded, cancelled = campaign.jobs()
    office.finish(succeeded, secret=b"hers")
    cancelled.cancel()
    for job in map(bob.job, [queued.id, succeeded.id, cancelled.id]):
        for call in job.status, job.cancel, job.retry, job.delete, job.watch().__next__:
            with pytest.raises(NotFoundError, match=f"There is no job '{job.id}'"):
                call()
    with pytest.raises(grpc.RpcError, match="There is no job"):
        next(office.stub.FetchFiles(pb.FetchFilesRequest(id=succeeded.id), metadata=bearing("bob")))
    with pytest.raises(NotFoundError, match="no campaign"):
        bob.campaign(name="hers").tally()
    assert list(bob.jobs(campaign="hers")) == []

    [his] = bob.campaign([PROBE | {"seed": 9}], name="hers").jobs()
    assert his.id != queued.id
    assert campaign.tally().counts == {State.QUEUED: 1, State.SUCCEEDED: 1, State.CANCELLED: 1}
    assert succeeded.files() == {"secret": b"hers"}


def test_knowing_a_digest_does_not_give_another_users_upload(office):
    chunks = [pb.UploadRequest(size=4, chunk=b"hers")]
    digest = office.stub.Upload(iter(chunks), metadata=bearing("alice")).sha256
    job = pb.Submission(name="x", spec_json='{"kind": "probe"}', uploads={"table": {"name": "t", "sha256": digest}})
    request = pb.SubmitJobsRequest(jobs=[job])
    assert office.stub.SubmitJobs(request, metadata=bearing("bob")) == pb.SubmitJobsResponse(missing_sha256=[digest])
    assert office.stub.SubmitJobs(request, metadata=bearing("alice")).ids


def test_a_clients_text_is_never_a_path_or_a_query(settings):
    text = "../../x'; DROP TABLE jobs; --%"
    with records.office(settings) as office:
        [job] = office.client().campaign([PROBE | {"name": text, "table": Upload(text, b"t")}], name=text).jobs()
        assert (job.status().name, job.status().campaign) == (text, text)
        assert list(office.client().jobs(campaign="%")) == []
        for job_id in text, "\0", "":
            with pytest.raises(NotFoundError):
                office.client().job(job_id).status()
        [upload] = office.stores.artifacts.entries("uploads")
        assert set(upload.key.removeprefix("uploads/")) <= set("0123456789abcdef-")


def test_tls_lets_in_those_who_trust_its_authority(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "FIRST_PATIENCE", 0)
    for name in "ours", "stranger":
        (authority := trustme.CA()).cert_pem.write_to_path(tmp_path / name)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / f"{name}.pem")
    pem = tmp_path / "ours.pem"
    with records.office(Settings(data=tmp_path / "data", port=0, tls_certificate=pem, tls_key=pem)) as office:
        assert list(Client(office.address, TOKENS["alice"], ca=tmp_path / "ours").jobs()) == []
        for authority in None, tmp_path / "stranger":
            with pytest.raises(UnavailableError, match="No answer"):
                list(Client(office.address, TOKENS["alice"], ca=authority).jobs())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"host": "0.0.0.0"}, "would cross the network unencrypted"),
        ({"host": "::", "allow_plaintext": True, "tokens": SecretStr("a=short")}, "at least 16 characters"),
        ({"tls_key": "key.pem"}, "TLS needs both"),
        ({"tokens": SecretStr("")}, "needs a token"),
        ({"tokens": SecretStr("a=one bare-secret")}, r"^Entry 2 of ISOPLETH_TOKENS is not NAME=TOKEN\.$"),
        ({"tokens": SecretStr("a=one b=one")}, "repeats the token"),
    ],
)
def test_unsafe_settings_are_refused_before_listening(tmp_path, monkeypatch, changes, message):
    monkeypatch.setattr(grpc, "server", None)
    with pytest.raises(InputError, match=message), records.office(Settings(data=tmp_path), **changes):
        pass


def test_a_second_gateway_cannot_share_the_port(office, tmp_path):
    taken = Settings(data=tmp_path, port=office.address.rpartition(":")[2])
    with pytest.raises(InputError, match="the port is taken"), records.office(taken):
        pass


def test_a_name_may_have_an_old_and_a_new_token():
    tokens = Tokens(Settings(token="single", tokens="lab=old\nlab=new=="), exposed=False)
    assert [tokens.owner_of(f"Bearer {token}") for token in ("old", "new==", "single")] == ["lab", "lab", "default"]
