"""`isopleth campaign`: many jobs from one file."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from isopleth.cli.options import Json, Server, Threads
from isopleth.cli.output import say, show, show_json
from isopleth.errors import InputError, JobError
from isopleth.files import check_writable

if TYPE_CHECKING:
    from isopleth.client import Campaign

FAILURES_SHOWN = 5


def campaign(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The jobs, in TOML or JSON.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Wait, and save the results here. Without it, only submit.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="[default: made from the file's name and its jobs]")] = None,
    retry: Annotated[bool, typer.Option("--retry", help="Start its failed and cancelled jobs again.")] = False,
    server: Server = None,
    n_jobs: Threads = -1,
    as_json: Json = False,
) -> None:
    """Run many jobs, and gather their results in one table. On a service, running it again picks up where it was."""
    from isopleth.cli.progress import follow
    from isopleth.client import Client

    if out is not None:
        check_writable(out)
    elif server is None:
        raise InputError("Give --out DIR for the results, or --server ADDRESS to leave the jobs there.")
    batch = Client(server, n_jobs=n_jobs).campaign(file, name=name)
    if retry:
        batch.retry()
    if server:
        rest = shlex.join(["--campaign", batch.name, "--server", server])
        say(f"Submitted. The jobs go on without this command: isopleth jobs watch|fetch|cancel {rest}")
    if out is not None:
        follow(batch.watch())
        say(f"Saved {batch.save(out)}")
    conclude(batch, as_json)


def conclude(batch: Campaign, as_json: bool) -> None:
    """Show where a campaign stands, and end with an error if any of its jobs has failed."""
    from isopleth.client import State

    tally = batch.tally()
    if as_json:
        show_json({"campaign": batch.name, "jobs": {state: tally.counts.get(state, 0) for state in State}})
    else:
        show(f"{batch.name}: {tally.message}")
    if failed := batch.jobs(State.FAILED):
        statuses = [job.status() for job in failed[:FAILURES_SHOWN]]
        causes = "".join(f"\n  {status.name}: {status.failure.message}" for status in statuses if status.failure)
        raise JobError(f"{len(failed)} of {tally.total} jobs failed.{causes}")
