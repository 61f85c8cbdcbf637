"""A handle on a named batch of jobs."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from isopleth.client.backend import Backend, JobFilter
from isopleth.client.job import Job
from isopleth.client.status import JobStatus, State, Tally
from isopleth.errors import NotFoundError
from isopleth.files import PathLike, write_file
from isopleth.jobs.catalog import SUMMARY, read_summary

if TYPE_CHECKING:
    import pandas as pd

POLL_SECONDS = 0.5


class Campaign:
    def __init__(self, backend: Backend, name: str) -> None:
        self._backend = backend
        self.name = name

    def __repr__(self) -> str:
        return f"Campaign({self.name!r})"

    def jobs(self, *states: State) -> list[Job]:
        """In the order of submitting: those in the states given, or all."""
        return [Job(self._backend, job_id) for job_id in self._ids(*states)]

    def tally(self) -> Tally:
        if not (tally := self._backend.tally(JobFilter(self.name))).total:
            raise NotFoundError(f"There is no campaign {self.name!r}.")
        return tally

    def watch(self) -> Iterator[Tally]:
        """The joint progress whenever it has changed, until every job has ended."""
        yield (last := self.tally())
        while not last.final:
            time.sleep(POLL_SECONDS)
            if (tally := self.tally()) != last:
                yield (last := tally)

    def wait(self) -> Tally:
        *_, last = self.watch()
        return last

    def table(self) -> pd.DataFrame:
        """Wait for the end, then gather one row a job: its state, the options that differ, and its summary."""
        from isopleth.client.gathering import gather

        self.wait()
        statuses = self._statuses()
        return gather(statuses, [self._summary(status) for status in statuses])

    def save(self, folder: PathLike) -> Path:
        """Write `table()` as results.csv, and each succeeded job's files into a folder named by its id."""
        from isopleth.client.gathering import as_csv

        path = Path(folder, "results.csv")
        content = as_csv(self.table())
        for job in self.jobs(State.SUCCEEDED):
            job.save(Path(folder, job.id))
        write_file(path, content)
        return path

    def retry(self) -> int:
        """Start the failed and the cancelled jobs again, and say how many they are."""
        self._backend.retry(ids := self._ids(State.FAILED, State.CANCELLED))
        return len(ids)

    def cancel(self) -> None:
        # The last first, so that no worker starts a job in the place of one that was just cancelled.
        self._backend.cancel(self._ids(State.QUEUED, State.RUNNING)[::-1])

    def delete(self) -> None:
        self._backend.delete(self._ids()[::-1])

    def _ids(self, *states: State) -> list[str]:
        return [status.id for status in self._statuses(*states)]

    def _statuses(self, *states: State) -> list[JobStatus]:
        self.tally()
        return list(self._backend.statuses(JobFilter(self.name, states=states)))[::-1]

    def _summary(self, status: JobStatus) -> dict:
        return read_summary(self._backend.files(status.id, [SUMMARY])) if status.state is State.SUCCEEDED else {}
