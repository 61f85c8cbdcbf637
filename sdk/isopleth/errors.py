"""Every error that Isopleth raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType


class IsoplethError(Exception):
    """The root of Isopleth's errors."""


class InputError(IsoplethError, ValueError):
    """A table, option or file that cannot be used. The message names the cause."""


class MissingExtraError(IsoplethError, ImportError):
    """An optional part is not installed. The message gives the install command."""


class AuthenticationError(IsoplethError):
    """The service did not accept the token."""


class NotFoundError(InputError):
    """There is no such job or file, or it is someone else's."""


class BusyError(IsoplethError):
    """The service's limit on calls or on queued jobs is reached. Try again later."""


class UnavailableError(IsoplethError):
    """The service cannot be reached, or cannot answer for now."""


class JobError(IsoplethError):
    """A job failed for a reason other than its input."""


class JobCancelledError(IsoplethError):
    """A job was cancelled, so it has no result."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones, with the likeliest meant."""
    spelling = {option.casefold(): option for option in known}
    folded = name.casefold()
    close = get_close_matches(folded, spelling, n=1) or [option for option in spelling if folded in option]
    if close:
        return InputError(f"There is no {kind} {name!r}. Did you mean {spelling[close[0]]!r}?")
    listed = ", ".join(map(repr, list(spelling.values())[:12])) + (", …" if len(spelling) > 12 else "")
    return InputError(f"There is no {kind} {name!r}. Known: {listed or 'none'}.")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that one of the optional extras brings."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        command = f'pip install ".[{extra}]"'
        raise MissingExtraError(f"{error.name} is not installed. In Isopleth's folder, run: {command}") from error
