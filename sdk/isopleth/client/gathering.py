"""Many jobs' results as one table."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from isopleth.client.status import JobStatus
from isopleth.files import csv_bytes


def gather(statuses: Sequence[JobStatus], summaries: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    jobs = pd.DataFrame(map(_identity, statuses))
    options = pd.DataFrame(dict(_cells(json.loads(status.spec_json))) for status in statuses)
    differing = options.loc[:, options.nunique(dropna=False) > 1]
    table = pd.concat([jobs, differing, pd.DataFrame(dict(_cells(summary)) for summary in summaries)], axis="columns")
    return table.loc[:, ~table.columns.duplicated()]


def as_csv(table: pd.DataFrame) -> bytes:
    return csv_bytes([table.columns, *table.itertuples(index=False)])


def _identity(status: JobStatus) -> dict[str, str]:
    error = status.failure.message if status.failure else ""
    return {"name": status.name, "id": status.id, "kind": status.kind, "state": str(status.state), "error": error}


def _cells(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Nested keys are joined by dots. Of a ranked list, such as a screen's candidates, only the first is kept."""
    if isinstance(value, Mapping):
        for key, part in value.items():
            yield from _cells(part, f"{path}.{key}" if path else key)
    elif isinstance(value, list) and value and isinstance(value[0], Mapping):
        yield from _cells(value[0], f"{path}.0")
    elif isinstance(value, list):
        yield path, "; ".join(map(str, value))
    else:
        yield path, value
