"""Reading and writing a user's files, so that a failure names the file and loses nothing."""

import csv
import io
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from isopleth.errors import InputError

type PathLike = str | os.PathLike[str]

# What a spreadsheet would run: anything that starts with one of these signs, but for a plain number or a lone dash.
_RUNNABLE = re.compile(r"\s*(?!-$|[-+]?[\d.,]+(?:[eE][-+]?\d+)?$)[-+=@]")


def read_file(path: PathLike) -> bytes:
    with _explaining("read", path):
        return Path(path).expanduser().read_bytes()


def write_file(path: PathLike, content: bytes) -> None:
    """Replace a file in one step: a reader sees the old content or the new, never a part."""
    path = Path(path).expanduser()
    draft = path.parent / f".{uuid4().hex}.part"
    with _explaining("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def check_writable(folder: PathLike) -> None:
    """Refuse an output folder before the work is done, and without creating it."""
    folder = Path(folder).expanduser().absolute()
    with _explaining("write to", folder):
        nearest = next(place for place in (folder, *folder.parents) if place.exists())
        tempfile.TemporaryFile(dir=nearest).close()


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """A CSV file in which a user's text stays text. None and NaN are blank. Excel needs the byte order mark."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_cell, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if _RUNNABLE.match(value) else value
    return None if value != value else value


@contextmanager
def _explaining(action: str, path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot {action} {path}: {error.strerror or error}.") from error
