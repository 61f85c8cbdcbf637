"""Jobs in this process: one at a time, in the background."""

import atexit
import threading
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from isopleth.client.backend import JobFilter, Request, derive_id, name_taken, no_such_job
from isopleth.client.local_job import LocalJob
from isopleth.client.status import Event, JobStatus, State, Tally

EXIT_PATIENCE = 2.0  # seconds: enough for running tasks to end, and not for a kernel's first compiling


class LocalBackend:
    def __init__(self, n_jobs: int | None) -> None:
        self._n_jobs = n_jobs
        self._jobs: dict[str, LocalJob] = {}
        self._lock = threading.RLock()
        self._thread: threading.Thread | None = None

    def submit(self, requests: Sequence[Request], campaign: str) -> list[str]:
        jobs = [LocalJob(derive_id("", campaign, request.name), request, campaign) for request in requests]
        with self._lock:
            for job in jobs:
                if self._jobs.get(job.status.id, job).request != job.request:
                    raise name_taken(job.request.name)
            for job in jobs:
                self._jobs.setdefault(job.status.id, job)
            self._keep_working()
        return [job.status.id for job in jobs]

    def status(self, job_id: str) -> JobStatus:
        return self._job(job_id).status

    def statuses(self, among: JobFilter) -> Iterator[JobStatus]:
        with self._lock:
            statuses = [job.status for job in reversed(self._jobs.values())]
        return (status for status in statuses if _matches(status, among))

    def tally(self, among: JobFilter) -> Tally:
        statuses = list(self.statuses(among))
        shares = [1.0 if status.state.final else status.done for status in statuses]
        return Tally(Counter(status.state for status in statuses), fmean(shares or [1.0]))

    def watch(self, job_id: str, start: int) -> Iterator[Event]:
        return self._job(job_id).watch(start)

    def files(self, job_id: str, names: Collection[str]) -> dict[str, bytes]:
        return {name: content for name, content in self._job(job_id).files.items() if not names or name in names}

    def cancel(self, job_ids: Sequence[str]) -> None:
        for job in list(map(self._job, job_ids)):
            job.cancel()

    def retry(self, job_ids: Sequence[str]) -> None:
        with self._lock:
            for job in list(map(self._job, job_ids)):
                job.requeue()
            self._keep_working()

    def delete(self, job_ids: Sequence[str]) -> None:
        with self._lock:
            self.cancel(job_ids)
            for job_id in set(job_ids):
                del self._jobs[job_id]

    def close(self) -> None:
        with self._lock:
            self.cancel(list(self._jobs))
            thread = self._thread
        if thread:
            thread.join(EXIT_PATIENCE)

    def _job(self, job_id: str) -> LocalJob:
        if job_id not in self._jobs:
            raise no_such_job(job_id)
        return self._jobs[job_id]

    def _keep_working(self) -> None:
        if self._thread is None:
            # A daemon, so that a script which has ended is not kept alive by a job that nobody waits for.
            self._thread = threading.Thread(target=self._work, name="isopleth-jobs", daemon=True)
            atexit.register(self.close)
            self._thread.start()

    def _work(self) -> None:
        while job := self._next_job():
            job.run(self._n_jobs)

    def _next_job(self) -> LocalJob | None:
        with self._lock:
            queued = [job for job in self._jobs.values() if job.status.state is State.QUEUED]
            if not queued:
                self._thread = None
                atexit.unregister(self.close)
            return min(queued, key=lambda job: bool(job.status.campaign), default=None)


def _matches(status: JobStatus, among: JobFilter) -> bool:
    return (
        among.campaign in ("", status.campaign)
        and among.kind in ("", status.kind)
        and (not among.states or status.state in among.states)
    )
