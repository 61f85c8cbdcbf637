"""`isopleth jobs`: the jobs that your token has on a service."""

import json
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from isopleth.cli.options import Json, Out
from isopleth.cli.output import say, show, show_json, show_table
from isopleth.errors import InputError
from isopleth.files import check_writable

if TYPE_CHECKING:
    from isopleth.client import Campaign, Client, Job, JobStatus

HERE = "127.0.0.1:50051"

Server = Annotated[
    str, typer.Option(metavar="ADDRESS", envvar="ISOPLETH_SERVER", help="With the token in ISOPLETH_TOKEN.")
]
Id = Annotated[str | None, typer.Argument(metavar="[ID]", help="As `isopleth jobs list` shows it.")]
Whole = Annotated[str | None, typer.Option("--campaign", metavar="NAME", help="A whole campaign, in place of one job.")]

jobs = typer.Typer(help="List, watch, cancel and fetch jobs on a service.", no_args_is_help=True)


@jobs.command("list")
def list_jobs(
    state: Annotated[str, typer.Option(help="queued, running, succeeded, failed or cancelled.")] = "",
    kind: Annotated[str, typer.Option(help="fit, screen, design and so on.")] = "",
    campaign: Annotated[str, typer.Option(metavar="NAME", help="Only this campaign's jobs.")] = "",
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=10**6, help="Jobs on a page.")] = 50,
    page: Annotated[int, typer.Option(metavar="N", min=1, max=10**6)] = 1,
    server: Server = HERE,
    as_json: Json = False,
) -> None:
    """List your jobs, newest first."""
    matching = _client(server).jobs(campaign=campaign, kind=kind, state=state)
    found = list(islice(matching, (page - 1) * limit, page * limit + 1))
    shown, more = found[:limit], len(found) > limit
    if as_json:
        show_json({"jobs": list(map(_fields, shown)), "more": more})
        return
    show_table(["id", "kind", "state", "done", "submitted", "campaign", "name", "error"], map(_row, shown))
    if more:
        say(f"There are more: add --page {page + 1}")


@jobs.command()
def watch(job_id: Id = None, campaign: Whole = None, server: Server = HERE) -> None:
    """Show progress until the end. Ctrl-C stops the watching, not the work."""
    from isopleth.cli.campaign import conclude

    subject = _followed(_subject(server, job_id, campaign))
    if campaign:
        conclude(subject, as_json=False)
    else:
        subject.summary()  # raises the job's error, if it has one
        show("succeeded")


@jobs.command()
def fetch(out: Out, job_id: Id = None, campaign: Whole = None, server: Server = HERE) -> None:
    """Wait for the end, and save the files."""
    check_writable(out)
    _followed(_subject(server, job_id, campaign)).save(out)
    say(f"Saved in {out}")


@jobs.command()
def cancel(job_id: Id = None, campaign: Whole = None, server: Server = HERE) -> None:
    """Stop what has not ended yet."""
    (subject := _subject(server, job_id, campaign)).cancel()
    show(_standing(subject))


@jobs.command()
def retry(job_id: Id = None, campaign: Whole = None, server: Server = HERE) -> None:
    """Start again what has failed or was cancelled."""
    (subject := _subject(server, job_id, campaign)).retry()
    show(_standing(subject))


@jobs.command()
def delete(job_id: Id = None, campaign: Whole = None, server: Server = HERE) -> None:
    """Stop and forget, with all files."""
    _subject(server, job_id, campaign).delete()
    show("deleted")


def _client(server: str) -> Client:
    from isopleth.client import Client

    return Client(server)


def _subject(server: str, job_id: str | None, campaign: str | None) -> Job | Campaign:
    if bool(job_id) == bool(campaign):
        raise InputError("Give either a job's id or --campaign NAME.")
    return _client(server).job(job_id) if job_id else _client(server).campaign(name=campaign)


def _followed(subject: Job | Campaign) -> Any:
    from isopleth.cli.progress import follow

    follow(subject.watch())
    return subject


def _standing(subject: Job | Campaign) -> str:
    from isopleth.client import Job

    return subject.status().state if isinstance(subject, Job) else subject.tally().message


def _row(job: JobStatus) -> list[str]:
    submitted = f"{job.submitted.astimezone():%Y-%m-%d %H:%M}"
    error = job.failure.message if job.failure else ""
    return [job.id, job.kind, job.state, f"{job.done:.0%}", submitted, job.campaign, job.name, error]


def _fields(job: JobStatus) -> dict[str, Any]:
    return {name: getattr(job, name) for name in ("id", "kind", "name", "campaign", "state", "done")} | {
        "spec": json.loads(job.spec_json),
        "submitted": job.submitted.isoformat(),
        "finished": job.finished and job.finished.isoformat(),
        "error": job.failure and job.failure.message,
    }
