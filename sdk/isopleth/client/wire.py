"""How statuses, events and errors travel over gRPC. The client and the gateway both use this."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import UTC

from grpc import StatusCode

from isopleth.client.backend import JobFilter
from isopleth.client.status import Event, Failure, JobStatus, State, Tally
from isopleth.client.v1 import jobs_pb2 as pb
from isopleth.errors import AuthenticationError, BusyError, InputError, IsoplethError, NotFoundError, UnavailableError

CHUNK_BYTES = 1 << 20  # well below gRPC's limit of 4 MiB a message
JOBS_PER_CALL = 500
RETRY_AFTER = "retry-after-ms"
KEEPALIVE_MS = 20_000

# A subclass stands before its base.
CODES: dict[type[IsoplethError], StatusCode] = {
    NotFoundError: StatusCode.NOT_FOUND,
    InputError: StatusCode.INVALID_ARGUMENT,
    AuthenticationError: StatusCode.UNAUTHENTICATED,
    BusyError: StatusCode.RESOURCE_EXHAUSTED,
    UnavailableError: StatusCode.UNAVAILABLE,
    IsoplethError: StatusCode.INTERNAL,
}
_NAMES = {state: f"STATE_{state.name}" for state in State}
_STATES = {pb.State.Value(name): state for state, name in _NAMES.items()}


def pieces[Sliceable: Sequence](whole: Sliceable, size: int) -> Iterator[Sliceable]:
    return (whole[start : start + size] for start in range(0, len(whole), size))  # type: ignore[misc]


def write_status(status: JobStatus) -> pb.Job:
    fields = asdict(status)
    fields["state"] = _NAMES[status.state]
    return pb.Job(**fields)


def read_status(job: pb.Job) -> JobStatus:
    return JobStatus(
        id=job.id,
        kind=job.kind,
        name=job.name,
        campaign=job.campaign,
        spec_json=job.spec_json,
        state=_read_state(job.state),
        done=job.done,
        submitted=job.submitted.ToDatetime(UTC),
        finished=job.finished.ToDatetime(UTC) if job.HasField("finished") else None,
        failure=Failure(job.failure.error, job.failure.message) if job.HasField("failure") else None,
    )


def write_event(event: Event) -> pb.Event:
    return pb.Event(**asdict(event))


def read_event(event: pb.Event) -> Event:
    return Event(event.sequence, event.kind, event.message, event.done)


def write_filter(among: JobFilter) -> pb.Filter:
    return pb.Filter(campaign=among.campaign, kind=among.kind, states=[_NAMES[state] for state in among.states])


def read_filter(among: pb.Filter) -> JobFilter:
    return JobFilter(among.campaign, among.kind, tuple(map(_read_state, among.states)))


def write_tally(tally: Tally) -> pb.CountJobsResponse:
    counts = [pb.CountJobsResponse.Count(state=_NAMES[state], jobs=jobs) for state, jobs in tally.counts.items()]
    return pb.CountJobsResponse(counts=counts, done=tally.done)


def read_tally(tally: pb.CountJobsResponse) -> Tally:
    return Tally({_read_state(count.state): count.jobs for count in tally.counts}, tally.done)


def _read_state(number: int) -> State:
    if number not in _STATES:
        raise InputError(f"There is no state number {number}.")
    return _STATES[number]
