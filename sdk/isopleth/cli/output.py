"""Results go to standard output, everything else to standard error."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import typer

# A cell or a column's name must not be able to move the cursor or retitle the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(text: str = "") -> None:
    typer.echo(plain(text))


def say(text: str) -> None:
    typer.echo(plain(text), err=True)


def show_json(value: Mapping[str, Any]) -> None:
    typer.echo(json.dumps(value, indent=2, allow_nan=False))


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(plain(name), overflow="fold") for name in header), box=None)
    for row in rows:
        table.add_row(*(plain(str(cell)) for cell in row))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 1000  # so that a line in a file or a pipe is never folded
    console.print(table)


def plain(text: str) -> str:
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)
