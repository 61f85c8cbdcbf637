"""What a job reads: named bytes, the same in one process and across the network."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from isopleth.errors import InputError
from isopleth.files import PathLike, read_file

if TYPE_CHECKING:
    import pandas as pd

    from isopleth.models import Model

type Source = PathLike | pd.DataFrame | Model | Upload


@dataclass(frozen=True)
class Upload:
    name: str  # serves for its suffix and in messages, never as a path
    content: bytes = field(repr=False)

    @classmethod
    def of(cls, source: Source) -> Upload:
        if isinstance(source, Upload):
            return source
        if isinstance(source, str | os.PathLike):
            return cls(Path(source).name, read_file(source))
        import pandas as pd

        if isinstance(source, pd.DataFrame):
            return cls("table.parquet", _parquet(source))
        from isopleth.models import Model

        if isinstance(source, Model):
            return cls("model.json", source.to_bytes())
        raise InputError(f"Expected a path, a DataFrame or a model, but got {type(source).__name__}.")


def numbered(key: str, sources: Source | Sequence[Source]) -> dict[str, Upload]:
    """One or several uploads of a kind, under "table", "table.1", "table.2" and so on."""
    several = sources if isinstance(sources, list | tuple) else [sources]
    return {_key(key, index): Upload.of(source) for index, source in enumerate(several)}


def tables(table: Source | Sequence[Source], elements: Source | None = None) -> dict[str, Upload]:
    """What a job that learns reads: one or several tables, and perhaps the user's own element table."""
    return numbered("table", table) | ({} if elements is None else {"elements": Upload.of(elements)})


def series(uploads: Mapping[str, Upload], key: str) -> list[Upload]:
    """The uploads that `numbered` named, in order. There must be at least one."""
    if key not in uploads:
        raise InputError(f"The job needs a {key}, and none was given.")
    return [uploads[name] for index in range(len(uploads)) if (name := _key(key, index)) in uploads]


def _key(key: str, index: int) -> str:
    return f"{key}.{index}" if index else key


def _parquet(frame: pd.DataFrame) -> bytes:
    frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)
    names = [" ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name) for name in frame.columns]
    frame = frame.set_axis(names, axis="columns").infer_objects()
    if frame.columns.has_duplicates:
        raise InputError(f"Two columns are named {frame.columns[frame.columns.duplicated()][0]!r}. Rename one.")
    # Parquet wants one type a column, and a lab's column may hold both 12.5 and "Bal.".
    mixed = [name for name, dtype in frame.dtypes.items() if dtype.kind == "O"]
    return frame.astype(dict.fromkeys(mixed, "string")).to_parquet(index=False)
