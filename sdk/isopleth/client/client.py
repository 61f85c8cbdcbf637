"""The way in for programs and notebooks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from isopleth.client.backend import Backend, JobFilter, Request, check_name
from isopleth.client.campaign import Campaign
from isopleth.client.campaign_entries import Entry, name_after, read_requests
from isopleth.client.job import Job
from isopleth.client.local import LocalBackend
from isopleth.client.status import JobStatus, State
from isopleth.errors import unknown_name
from isopleth.files import PathLike
from isopleth.jobs.catalog import JobSpec, parse_spec
from isopleth.jobs.uploads import Source, Upload, numbered, tables


class Client:
    """Runs jobs on the service at `address`, or without one in this process, on `n_jobs` threads.

    The token defaults to ISOPLETH_TOKEN. Beyond loopback the client uses TLS, unless the address starts with
    grpc://. `ca` (or ISOPLETH_CA) is the certificate file of a private authority that signed the service's.
    """

    def __init__(
        self, address: str | None = None, token: str | None = None, n_jobs: int | None = -1, ca: PathLike | None = None
    ) -> None:
        self._backend = LocalBackend(n_jobs) if address is None else _connect(address, token, ca)

    def fit(self, table: Source | Sequence[Source], *, elements: Source | None = None, **options: Any) -> Job:
        """Fit a model to a path or DataFrame. The options are those of `isopleth fit`."""
        return self.submit({"kind": "fit", **options}, tables(table, elements))

    def study(self, table: Source | Sequence[Source], *, elements: Source | None = None, **options: Any) -> Job:
        """A fit, and every comparison on its folds. The result is the summary; `save` writes the report."""
        return self.submit({"kind": "study", **options}, tables(table, elements))

    def transfer(self, model: Source, table: Source, *, elements: Source | None = None, **options: Any) -> Job:
        """Keep a model's formulas and refit its surfaces to another table. The result is the new model."""
        return self.submit({"kind": "transfer", **options}, {"model": model, **tables(table, elements)})

    def screen(self, model: Source | Sequence[Source], *, space: Any = None, **options: Any) -> Job:
        """The best alloys of a grid. `space` is a `Space`, a mapping or a file; the result is the summary."""
        return self._propose("screen", model, space, options)

    def design(self, model: Source | Sequence[Source], *, space: Any = None, **options: Any) -> Job:
        """A varied batch of new alloys, as `screen` otherwise. `save` writes the melt list and the report."""
        return self._propose("design", model, space, options)

    def submit(self, spec: JobSpec | Mapping[str, Any], uploads: Mapping[str, Source], name: str | None = None) -> Job:
        """Start a job of any kind. Submitting the same `name` again gives the same job, not a second one."""
        checked = spec if isinstance(spec, JobSpec) else parse_spec(spec)
        files = {key: Upload.of(source) for key, source in uploads.items()}
        request = Request(checked, files) if name is None else Request(checked, files, name)
        return self.job(*self._backend.submit([request], campaign=""))

    def campaign(self, jobs: PathLike | Iterable[Entry] | None = None, *, name: str | None = None) -> Campaign:
        """Submit many jobs, from a file or as mappings like {"kind": "fit", "table": ..., "target": "HV"}.

        The same jobs give the same campaign, and are not run twice. Under a `name` that is known, new jobs are added
        to it. With only a name, that campaign is returned.
        """
        requests = [] if jobs is None else read_requests(jobs)
        name = name_after(jobs, requests) if name is None and jobs is not None else name or ""
        check_name("campaign", name)
        self._backend.submit(requests, name)
        return Campaign(self._backend, name)

    def job(self, job_id: str) -> Job:
        return Job(self._backend, job_id)

    def jobs(self, *, campaign: str = "", kind: str = "", state: str = "") -> Iterator[JobStatus]:
        """Your jobs, newest first. Pages are fetched as the iterator needs them."""
        if state and state not in list(State):
            raise unknown_name("state", state, map(str, State))
        return self._backend.statuses(JobFilter(campaign, kind, (State(state),) if state else ()))

    def close(self) -> None:
        """Jobs in this process are cancelled. Jobs on a service go on."""
        self._backend.close()

    def _propose(self, kind: str, model: Source | Sequence[Source], space: Any, options: Mapping[str, Any]) -> Job:
        from isopleth.design.space import with_space

        return self.submit(with_space(space, options) | {"kind": kind}, numbered("model", model))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _connect(address: str, token: str | None, ca: PathLike | None) -> Backend:
    from isopleth.client.connection import Connection  # gRPC is loaded only by those who need it
    from isopleth.client.remote import RemoteBackend

    return RemoteBackend(Connection(address, token, ca))
