"""A campaign's jobs, from a list or from a TOML or JSON file."""

import json
import os
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod
from pathlib import Path
from typing import Any

from isopleth.client.backend import Request, content_digests
from isopleth.errors import InputError
from isopleth.files import PathLike, read_file
from isopleth.jobs.catalog import parse_spec
from isopleth.jobs.uploads import Upload, numbered

MOST_JOBS = 100_000
_FILE_ROLES = ("table", "model", "elements")

# A job's kind, options and files side by side. "name" is optional; "each" maps options to the values to go through.
type Entry = Mapping[str, Any]


def read_requests(jobs: PathLike | Iterable[Entry]) -> list[Request]:
    """Every job is checked before any is submitted. A file that many jobs share is read once."""
    if isinstance(jobs, str | os.PathLike):
        return _requests(_read_entries(Path(jobs)), _Files(Path(jobs).parent))
    return _requests(jobs, _Files(Path()))


def name_after(jobs: PathLike | Iterable[Entry], requests: Sequence[Request]) -> str:
    """A name that changes with any option or file, so that a changed campaign is a new one."""
    digest = content_digests()
    described = [
        [
            job.name,
            [job.spec.kind, job.spec.model_dump_json(exclude_defaults=True)],
            {role: [file.name, digest(file.content)] for role, file in job.uploads.items()},
        ]
        for job in requests
    ]
    stem = Path(jobs).stem[:100] if isinstance(jobs, str | os.PathLike) else "campaign"
    return f"{stem}-{digest(json.dumps(described).encode())[:12]}"


class _Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen: dict[object, tuple[object, Upload]] = {}

    def read(self, sources: Any) -> list[Upload]:
        return [self._once(source) for source in (sources if isinstance(sources, list | tuple) else [sources])]

    def located(self, source: Any) -> Any:
        return self._folder / Path(source).expanduser() if isinstance(source, str | os.PathLike) else source

    def _once(self, source: Any) -> Upload:
        source = self.located(source)
        key = source if isinstance(source, Path) else id(source)
        if key not in self._seen:
            self._seen[key] = source, Upload.of(source)  # holding the source keeps its id from being reused
        return self._seen[key][1]


def _read_entries(path: Path) -> list[Entry]:
    """What stands at the top of the file holds for each of its `jobs`."""
    content = read_file(path)
    try:
        top = (json.loads if path.suffix.lower() == ".json" else tomllib.loads)(content.decode("utf-8-sig"))
    except ValueError as error:
        raise InputError(f"Cannot read {path.name} as a campaign, in TOML or JSON: {error}.") from None
    shared = top if isinstance(top, dict) else {"jobs": top}
    jobs = shared.pop("jobs", [{}])
    if not isinstance(jobs, list) or not all(isinstance(job, dict) for job in jobs):
        raise InputError(f"In {path.name}, jobs must be a list in which each job has its options by name.")
    return [shared | job | {"each": _choices(shared) | _choices(job)} for job in jobs]


def _requests(entries: Iterable[Entry], files: _Files) -> list[Request]:
    entries = list(islice(entries, MOST_JOBS + 1))
    if not 0 < sum(prod(map(len, _choices(entry).values())) for entry in entries) <= MOST_JOBS:
        raise InputError(f"A campaign needs 1 to {MOST_JOBS:,} jobs.")
    jobs = (job for entry in entries for job in _expand(entry))
    requests = [_request(job, number, files) for number, job in enumerate(jobs, start=1)]
    [(name, uses)] = Counter(request.name for request in requests).most_common(1)
    if uses > 1:
        raise InputError(f"{uses} jobs of the campaign are named {name!r}. Each needs a name of its own.")
    return requests


def _expand(entry: Entry) -> Iterator[dict[str, Any]]:
    choices = _choices(entry)
    fixed = {key: value for key, value in entry.items() if key != "each"}
    for number, values in enumerate(product(*choices.values()), start=1):
        name = {"name": f"{fixed['name']}-{number}"} if choices and "name" in fixed else {}
        yield fixed | name | dict(zip(choices, values, strict=True))


def _choices(entry: Entry) -> dict[str, Sequence[Any]]:
    if not isinstance(entry, Mapping):
        raise InputError(f"A campaign's job is a mapping of its options, unlike {entry!r:.60}.")
    each = entry.get("each", {})
    if not isinstance(each, Mapping) or not all(isinstance(x, list | tuple | range) and x for x in each.values()):
        raise InputError(f"'each' must give a list of values for each option, unlike {each!r:.60}.")
    return dict(each)


def _request(job: dict[str, Any], number: int, files: _Files) -> Request:
    name = str(job.pop("name", number))
    try:
        uploads: dict[str, Upload] = {}
        for role in filter(job.__contains__, _FILE_ROLES):
            uploads |= numbered(role, files.read(job.pop(role)))
        if "space" in job:
            from isopleth.design.space import with_space

            job = with_space(files.located(job.pop("space")), job)
        return Request(parse_spec(job), uploads, name)
    except InputError as error:
        raise InputError(f"Job {name} of the campaign: {error}") from None
