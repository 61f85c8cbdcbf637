"""Progress on standard error: a bar on a terminal, an occasional line in a log."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Protocol

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn

from isopleth.cli.output import plain, say

SECONDS_BETWEEN_LINES = 5


class Step(Protocol):
    @property
    def message(self) -> str: ...

    @property
    def done(self) -> float: ...


class TimeLeft:
    """Measured from the first finished step, which also pays for loading and compiling."""

    def __init__(self) -> None:
        self._first: tuple[float, float] | None = None

    def at(self, done: float, now: float) -> str:
        if self._first is None and done > 0:
            self._first = (done, now)
        if self._first is None or not self._first[0] < done < 1:
            return ""
        seconds = (now - self._first[1]) * (1 - done) / (done - self._first[0])
        return f"{timedelta(seconds=round(seconds))} left"


def follow(steps: Iterable[Step]) -> None:
    console = Console(stderr=True)
    if console.is_interactive:
        _draw_bar(steps, console)
    else:
        _write_lines(steps)


def _draw_bar(steps: Iterable[Step], console: Console) -> None:
    label, left = TextColumn("{task.description}", markup=False), TextColumn("{task.fields[left]}")
    columns = SpinnerColumn(), label, BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), left
    time_left = TimeLeft()
    with Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task("Starting", total=1, left="")
        for step in steps:
            remaining = time_left.at(step.done, time.monotonic())
            bar.update(task, description=plain(step.message), completed=step.done, left=remaining)


def _write_lines(steps: Iterable[Step]) -> None:
    time_left, due = TimeLeft(), 0.0
    for step in steps:
        now = time.monotonic()
        remaining = time_left.at(step.done, now)
        if now >= due and step.done > 0:
            say(f"{step.done:4.0%}  {step.message}  {remaining}".rstrip())
            due = now + SECONDS_BETWEEN_LINES


@contextmanager
def announcing_compilation() -> Iterator[None]:
    """Say once why a first run is slow. Loading kernels from the cache raises no such event."""
    from numba.core import event

    class Announcer(event.Listener):
        said = False

        def on_start(self, event: object) -> None:
            if not self.said:
                self.said = True
                say("Compiling for this machine, which takes up to a minute. Later runs start at once.")

        def on_end(self, event: object) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        yield
