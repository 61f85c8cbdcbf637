"""The calls of proto/isopleth/v1/jobs.proto."""

import logging
import threading
from collections.abc import Iterator
from tempfile import TemporaryFile
from uuid import uuid4

from grpc import ServicerContext

from isopleth.client import wire
from isopleth.client.v1 import jobs_pb2 as pb
from isopleth.client.v1.jobs_pb2_grpc import JobServiceServicer
from isopleth.errors import InputError
from isopleth_services.database.intake import Intake, MissingUploadsError
from isopleth_services.database.ledger import Ledger
from isopleth_services.gateway import requests
from isopleth_services.gateway.feed import Feed
from isopleth_services.gateway.guard import owner
from isopleth_services.settings import Settings
from isopleth_services.storage.artifacts import Shelf, digest_of
from isopleth_services.stores import Stores

log = logging.getLogger(__name__)


class JobService(JobServiceServicer):
    def __init__(self, stores: Stores, settings: Settings) -> None:
        self._stores, self._settings = stores, settings
        self._feed = Feed(stores.database)

    @property
    def _ledger(self) -> Ledger:
        return Ledger(self._stores.database, self._stores.queue, owner.get())

    @property
    def _intake(self) -> Intake:
        return Intake(self._stores.database, self._stores.queue, owner.get(), self._settings.max_queued_jobs)

    def Upload(self, messages: Iterator[pb.UploadRequest], _: ServicerContext) -> pb.UploadResponse:
        with TemporaryFile() as file:
            requests.receive(messages, file, self._settings.max_upload_mb)
            key = self._stores.artifacts.save_file(Shelf.UPLOADS, uuid4().hex, file)
        self._intake.add_upload(digest_of(key), key)
        return pb.UploadResponse(sha256=digest_of(key))

    def SubmitJobs(self, request: pb.SubmitJobsRequest, _: ServicerContext) -> pb.SubmitJobsResponse:
        submissions = [requests.submission(job) for job in requests.batch(request.jobs)]
        try:
            ids = self._intake.add_jobs(submissions, requests.campaign(request.campaign))
        except MissingUploadsError as missing:
            return pb.SubmitJobsResponse(missing_sha256=missing.digests)
        log.info("Accepted", extra={"owner": owner.get(), "campaign": request.campaign or None, "jobs": len(ids)})
        return pb.SubmitJobsResponse(ids=ids)

    def GetJob(self, request: pb.GetJobRequest, _: ServicerContext) -> pb.GetJobResponse:
        return pb.GetJobResponse(job=wire.write_status(self._ledger.status(request.id)))

    def ListJobs(self, request: pb.ListJobsRequest, _: ServicerContext) -> pb.ListJobsResponse:
        size = request.page_size if 0 < request.page_size < wire.JOBS_PER_CALL else wire.JOBS_PER_CALL
        found = self._ledger.page(
            requests.job_filter(request.filter), requests.page_start(request.page_token), size + 1
        )
        page, filled = pb.ListJobsResponse(), 0
        for number, status in found:
            if len(page.jobs) == size or filled > wire.CHUNK_BYTES:
                page.next_page_token = str(number + 1)
                break
            page.jobs.append(wire.write_status(status))
            filled += page.jobs[-1].ByteSize()
        return page

    def CountJobs(self, request: pb.CountJobsRequest, _: ServicerContext) -> pb.CountJobsResponse:
        return wire.write_tally(self._ledger.tally(requests.job_filter(request.filter)))

    def WatchJob(self, request: pb.WatchJobRequest, context: ServicerContext) -> Iterator[pb.WatchJobResponse]:
        if request.start < 0:
            raise InputError("Events are counted from 0.")
        sequence, bell = request.start, threading.Event()
        context.add_callback(bell.set)  # a watcher that hangs up frees its thread at once
        while context.is_active():
            events, last = self._ledger.news(request.id, sequence)
            yield from (pb.WatchJobResponse(event=wire.write_event(event)) for event in events)
            if last:
                return
            sequence += len(events)
            self._feed.wait(request.id, sequence, bell)
            bell.clear()

    def FetchFiles(self, request: pb.FetchFilesRequest, _: ServicerContext) -> Iterator[pb.FetchFilesResponse]:
        for name, key in self._ledger.files(request.id).items():
            if not request.names or name in request.names:
                yield pb.FetchFilesResponse(name=name)  # even an empty file arrives
                yield from (pb.FetchFilesResponse(name=name, chunk=part) for part in self._stores.artifacts.stream(key))

    def CancelJobs(self, request: pb.CancelJobsRequest, _: ServicerContext) -> pb.CancelJobsResponse:
        self._ledger.cancel(requests.batch(request.ids))
        return pb.CancelJobsResponse()

    def RetryJobs(self, request: pb.RetryJobsRequest, _: ServicerContext) -> pb.RetryJobsResponse:
        self._ledger.check_known(ids := requests.batch(request.ids))
        self._intake.retry(ids)
        return pb.RetryJobsResponse()

    def DeleteJobs(self, request: pb.DeleteJobsRequest, _: ServicerContext) -> pb.DeleteJobsResponse:
        self._ledger.delete(requests.batch(request.ids))
        log.info("Deleted", extra={"owner": owner.get(), "jobs": len(request.ids)})
        return pb.DeleteJobsResponse()
