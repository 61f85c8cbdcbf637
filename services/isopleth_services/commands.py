"""The commands that run a service. `isopleth --help` imports this module, so each loads its parts when called."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from isopleth.cli.options import given
from isopleth.cli.output import show
from isopleth.errors import import_extra

if TYPE_CHECKING:
    from isopleth_services.settings import Settings

Data = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder for the database and the artifacts.")]
Host = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Where to listen.  [default: 127.0.0.1]")]
Port = Annotated[int | None, typer.Option(metavar="N", help="0 takes a free one.  [default: 50051]")]
Plaintext = Annotated[bool, typer.Option("--allow-plaintext", help="Listen beyond loopback without TLS.")]
Actors = Annotated[int | None, typer.Option(metavar="N", help="Cores to compute on.  [default: all]")]

admin = typer.Typer(help="Look after a service's database and artifacts.", no_args_is_help=True)


def serve(
    data: Data = None, host: Host = None, port: Port = None, actors: Actors = None, allow_plaintext: Plaintext = False
) -> None:
    """Run a gateway, a worker and Ray on this machine."""
    settings = _settings(data=data, host=host, port=port, actors=actors, allow_plaintext=allow_plaintext or None)
    from isopleth_services import embedded

    embedded.serve(settings)


def gateway(data: Data = None, host: Host = None, port: Port = None, allow_plaintext: Plaintext = False) -> None:
    """Run a cluster's gateway, with settings from the environment."""
    settings = _settings(data=data, host=host, port=port, allow_plaintext=allow_plaintext or None)
    from isopleth_services.processes import run_gateway

    run_gateway(settings)


def worker(data: Data = None, actors: Actors = None) -> None:
    """Run a cluster's worker, with settings from the environment."""
    settings = _settings(data=data, actors=actors)
    from isopleth_services.processes import run_worker
    from isopleth_services.stopping import Stop

    run_worker(settings, Stop())


@admin.command()
def migrate(data: Data = None) -> None:
    """Bring the database up to this release's format. Gateways and workers also do so when they start."""
    settings = _settings(data=data)
    from isopleth_services.stores import Stores

    Stores.open(settings)
    show("The database is up to date.")


@admin.command()
def sweep(data: Data = None) -> None:
    """Remove the artifacts that no job needs. Workers also do so every hour."""
    settings = _settings(data=data)
    from isopleth_services.stores import Stores
    from isopleth_services.sweep import sweep

    show(f"Removed {sweep(Stores.open(settings)):,} artifacts.")


def _settings(**options: Any) -> Settings:
    import_extra("dbos", "server")
    return import_extra("isopleth_services.settings", "server").Settings.read(**given(**options))
