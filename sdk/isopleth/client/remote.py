"""Jobs on a service."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from isopleth.client import wire
from isopleth.client.backend import JobFilter, Request, content_digests
from isopleth.client.connection import Connection
from isopleth.client.status import Event, JobStatus, Tally
from isopleth.client.v1 import jobs_pb2 as pb
from isopleth.client.v1.jobs_pb2_grpc import JobServiceStub


class RemoteBackend:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._call = connection.call
        self._stub = JobServiceStub(connection.channel)

    def submit(self, requests: Sequence[Request], campaign: str) -> list[str]:
        digest = content_digests()
        contents = {digest(file.content): file.content for request in requests for file in request.uploads.values()}
        ids: list[str] = []
        for batch in _batches([_submission(request, digest) for request in requests]):
            message = pb.SubmitJobsRequest(jobs=batch, campaign=campaign)
            while missing := (response := self._call(self._stub.SubmitJobs, message)).missing_sha256:
                for sha256 in missing:
                    self._upload(contents[sha256])
            ids += response.ids
        return ids

    def status(self, job_id: str) -> JobStatus:
        return wire.read_status(self._call(self._stub.GetJob, pb.GetJobRequest(id=job_id)).job)

    def statuses(self, among: JobFilter) -> Iterator[JobStatus]:
        request = pb.ListJobsRequest(filter=wire.write_filter(among))
        while True:
            page = self._call(self._stub.ListJobs, request)
            yield from map(wire.read_status, page.jobs)
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def tally(self, among: JobFilter) -> Tally:
        return wire.read_tally(self._call(self._stub.CountJobs, pb.CountJobsRequest(filter=wire.write_filter(among))))

    def watch(self, job_id: str, start: int) -> Iterator[Event]:
        request = pb.WatchJobRequest(id=job_id, start=start)
        for response in self._connection.resume(lambda metadata: self._stub.WatchJob(request, metadata=metadata)):
            request.start = response.event.sequence + 1
            yield wire.read_event(response.event)

    def files(self, job_id: str, names: Collection[str]) -> dict[str, bytes]:
        def fetch(metadata: Any) -> dict[str, bytes]:
            chunks = defaultdict(list)
            for response in self._stub.FetchFiles(pb.FetchFilesRequest(id=job_id, names=names), metadata=metadata):
                chunks[response.name].append(response.chunk)
            return {name: b"".join(parts) for name, parts in chunks.items()}

        return self._connection.repeat(fetch)

    def cancel(self, job_ids: Sequence[str]) -> None:
        self._change(self._stub.CancelJobs, pb.CancelJobsRequest, job_ids)

    def retry(self, job_ids: Sequence[str]) -> None:
        self._change(self._stub.RetryJobs, pb.RetryJobsRequest, job_ids)

    def delete(self, job_ids: Sequence[str]) -> None:
        self._change(self._stub.DeleteJobs, pb.DeleteJobsRequest, job_ids)

    def close(self) -> None:
        self._connection.channel.close()

    def _change(self, method: Callable[..., Any], request_type: type, job_ids: Sequence[str]) -> None:
        for batch in wire.pieces(job_ids, wire.JOBS_PER_CALL):
            self._call(method, request_type(ids=batch))

    def _upload(self, content: bytes) -> None:
        def messages() -> Iterator[pb.UploadRequest]:
            yield pb.UploadRequest(size=len(content))
            yield from (pb.UploadRequest(chunk=chunk) for chunk in wire.pieces(content, wire.CHUNK_BYTES))

        self._connection.repeat(lambda metadata: self._stub.Upload(messages(), metadata=metadata))


def _submission(request: Request, digest: Callable[[bytes], str]) -> pb.Submission:
    files = {
        role: pb.FileReference(name=upload.name, sha256=digest(upload.content))
        for role, upload in request.uploads.items()
    }
    return pb.Submission(name=request.name, spec_json=request.spec.model_dump_json(), uploads=files)


def _batches(submissions: Sequence[pb.Submission]) -> Iterator[Sequence[pb.Submission]]:
    largest = max((submission.ByteSize() for submission in submissions), default=1)
    return wire.pieces(submissions, max(1, min(wire.JOBS_PER_CALL, wire.CHUNK_BYTES // largest)))
