"""The `isopleth` program: its commands, and how it ends."""

import atexit
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import entry_points, version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from isopleth.cli.output import say
from isopleth.errors import InputError, IsoplethError, MissingExtraError

# In the order of `--help`. Each names a module here that holds a function, or a `typer.Typer`, of the same name.
COMMANDS: list[str] = [
    "demo",
    "fit",
    "predict",
    "screen",
    "design",
    "choose",
    "study",
    "transfer",
    "inspect",
    "describe",
    "campaign",
    "jobs",
]


class _Program(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with _exit_codes():
            return super().invoke(ctx)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)  # a Windows pipe's code page has no δ or X₁
    build()(prog_name="isopleth")


def build() -> typer.Typer:
    app = typer.Typer(cls=_Program, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_program)
    own = {name: getattr(import_module(f"isopleth.cli.{name}"), name) for name in COMMANDS}
    added = {entry.name: entry.load() for entry in entry_points(group="isopleth.commands")}
    for name, command in (own | added).items():
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(version("isopleth"))
        raise typer.Exit


def _program(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")] = False,
) -> None:
    """Two short formulas and a map from a sheet of measured alloys, and the next ones to melt."""


@contextmanager
def _exit_codes() -> Iterator[None]:
    try:
        yield
    except IsoplethError as error:
        say(f"Error: {error}")
        raise typer.Exit(2 if isinstance(error, InputError | MissingExtraError) else 1) from None
    except KeyboardInterrupt:
        say("Stopped.")
        sys.stdout.flush()
        atexit._run_exitfuncs()  # frees the pools' semaphores, which Python would report as leaked
        os._exit(130)  # an orderly exit would wait for threads that are inside compiled code, or compiling it
