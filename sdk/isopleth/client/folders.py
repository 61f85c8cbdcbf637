"""Writing a job's files into a folder, all or none."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from isopleth.errors import InputError, JobError
from isopleth.files import write_file


def write_folder(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Every file is written aside first, and only then moved into place."""
    folder = folder.expanduser()
    paths = [_inside(folder, name) for name in files]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".isopleth-", dir=folder) as aside:
            drafts = [Path(aside, str(number)) for number in range(len(files))]
            for draft, path, content in zip(drafts, paths, files.values(), strict=True):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(draft, content)
            for draft, path in zip(drafts, paths, strict=True):
                draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error
    return paths


def _inside(folder: Path, name: str) -> Path:
    if Path(name).anchor or ".." in Path(name).parts:
        raise JobError(f"The job's file {name!r} would lie outside {folder}.")
    if (folder / name).is_dir():
        raise InputError(f"Cannot write {folder / name}: a folder has that name.")
    return folder / name
