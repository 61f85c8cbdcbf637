"""How every command runs its job."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from isopleth.cli.output import say, show_json
from isopleth.files import check_writable
from isopleth.jobs.uploads import Source, Upload


def run_job(
    spec: Mapping[str, Any],
    sources: Mapping[str, Source],
    show: Callable[[dict[str, Any]], None],
    *,
    out: Path | None,
    as_json: bool,
    server: str | None,
    n_jobs: int = -1,
) -> None:
    """Run a job here or on a server, with progress; save its files and print its summary. Ctrl-C cancels it."""
    from isopleth.cli.progress import announcing_compilation, follow
    from isopleth.client import Client
    from isopleth.jobs.catalog import parse_spec

    if out is not None:
        check_writable(out)
    uploads = {key: Upload.of(source) for key, source in sources.items()}
    with nullcontext() if server else announcing_compilation():
        job = Client(server, n_jobs=n_jobs).submit(parse_spec(spec), uploads)
        if server:
            say(f"Job {job.id}")
        try:
            follow(job.watch())
        except KeyboardInterrupt:
            job.cancel()
            raise
    summary = job.summary()
    if out is not None:
        job.save(out)
    (show_json if as_json else show)(summary)
    if out is not None:
        say(f"Saved in {out}")
