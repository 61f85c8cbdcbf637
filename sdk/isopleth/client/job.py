"""A handle on one job."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from isopleth.client.backend import Backend
from isopleth.client.folders import write_folder
from isopleth.client.status import Event, JobStatus, State
from isopleth.errors import JobCancelledError
from isopleth.files import PathLike
from isopleth.jobs.catalog import SUMMARY, read_result, read_summary


class Job:
    """Whatever returns output waits for the job to end, and raises its error if it did not succeed."""

    def __init__(self, backend: Backend, job_id: str) -> None:
        self._backend = backend
        self.id = job_id

    def __repr__(self) -> str:
        return f"Job({self.id!r})"

    def status(self) -> JobStatus:
        return self._backend.status(self.id)

    def watch(self, start: int = 0) -> Iterator[Event]:
        """Each event once and in order, from sequence `start` until the job ends, across lost connections."""
        return self._backend.watch(self.id, start)

    def wait(self) -> JobStatus:
        """The job's status once it has ended, however it ended."""
        while not (status := self.status()).state.final:
            for _ in self.watch():
                pass
        return status

    def result(self) -> Any:
        """What the job made: for a fit, the model."""
        return read_result(self.status().kind, self.files())

    def summary(self) -> dict[str, Any]:
        """What the command line prints with --json."""
        return read_summary(self.files(SUMMARY))

    def files(self, *names: str) -> dict[str, bytes]:
        """The output files by name: those asked for, or all."""
        status = self.wait()
        if status.failure:
            raise status.failure.exception()
        if status.state is State.CANCELLED:
            raise JobCancelledError(f"Job {self.id} was cancelled.")
        return self._backend.files(self.id, names)

    def save(self, folder: PathLike) -> list[Path]:
        """Write the output files. If that fails, what the folder held before is untouched."""
        return write_folder(Path(folder), self.files())

    def cancel(self) -> None:
        self._backend.cancel([self.id])

    def retry(self) -> None:
        """Start a failed or cancelled job again, under the same id."""
        self._backend.retry([self.id])

    def delete(self) -> None:
        """Stop the job and forget it, with its files."""
        self._backend.delete([self.id])
