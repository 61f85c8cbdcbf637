"""`isopleth serve`: a gateway in this process, and a worker with its own Ray in a child that dies with it."""

import fcntl
import logging
import multiprocessing
import os
import secrets
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from pathlib import Path

from pydantic import SecretStr

from isopleth.cli.output import say
from isopleth.client.addresses import Address
from isopleth.errors import InputError
from isopleth.files import check_writable
from isopleth_services.database.schema import workers
from isopleth_services.gateway.server import gateway
from isopleth_services.logs import start_logging
from isopleth_services.processes import run_worker
from isopleth_services.settings import Settings
from isopleth_services.stopping import LOOK_SECONDS, Stop
from isopleth_services.stores import Stores, patiently

EXIT_SECONDS = 10.0  # for the worker to stop its Ray, before all of it is killed
_BAD_SETTINGS = 2
log = logging.getLogger(__name__)


def serve(settings: Settings) -> None:
    start_logging(settings.log_level)
    folder = settings.folder_for("--data")
    with _sole_use_of(folder):
        kept_token = not (settings.token or settings.tokens)
        if kept_token:
            settings = settings.model_copy(update={"token": _token_in(folder)})
        with gateway(settings) as address, _Child(settings) as child:
            stop = Stop()
            stop.on_signals()
            say(f"Serving on {address}" + (f". The token is in {folder / 'token'}" if kept_token else ""))
            while not stop.asked:
                child.revive()
                time.sleep(LOOK_SECONDS)


class _Child:
    def __init__(self, settings: Settings) -> None:
        self._stores = patiently(Stores.open, settings)
        # No other worker could take a run over, and the next start resumes it, so there is nothing to drain for.
        changes = {"drain_seconds": 0, "metrics_address": _next_port(settings.metrics_address)}
        self._settings = settings.model_copy(update=changes)

    def __enter__(self) -> _Child:
        self._process = self._start()
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self._process.join(EXIT_SECONDS)
        self._kill_remains()

    def revive(self) -> None:
        if self._process.exitcode is not None:
            self._kill_remains()
            if self._process.exitcode == _BAD_SETTINGS:
                raise InputError("The worker cannot start with these settings.")
            log.warning("The worker died, and is started again", extra={"status": self._process.exitcode})
            self._process = self._start()

    def _start(self) -> BaseProcess:
        if self._settings.database_url is None:
            # Whoever worked on this folder before is dead, so their leases need not run out first.
            patiently(self._stores.database.run, workers.delete())
        process = multiprocessing.get_context("spawn").Process(target=_work_for_parent, args=[self._settings])
        process.start()
        return process

    def _kill_remains(self) -> None:
        self._process.kill()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)  # type: ignore[arg-type]


def _work_for_parent(settings: Settings) -> None:
    os.setsid()  # Ray's processes join this group, so that all can be ended at once, and Ctrl-C reaches none of them
    stop = Stop()
    threading.Thread(target=_die_with_parent, args=[stop], daemon=True).start()
    try:
        run_worker(settings, stop)
    except InputError as error:
        say(f"Error: {error}")
        os._exit(_BAD_SETTINGS)
    except BaseException:
        log.exception("The worker failed")
        os._exit(1)


def _die_with_parent(stop: Stop) -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    stop.ask()
    time.sleep(EXIT_SECONDS)
    os.killpg(0, signal.SIGKILL)


def _next_port(address: str | None) -> str | None:
    return address and str(Address("", (place := Address.parse(address)).host, place.port + 1))


@contextmanager
def _sole_use_of(folder: Path) -> Iterator[None]:
    check_writable(folder)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / "lock").open("w") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"Another `isopleth serve` is using {folder}.") from None
        yield


def _token_in(folder: Path) -> SecretStr:
    path = folder / "token"
    path.touch(mode=0o600)
    if not path.read_text().strip():
        path.write_text(secrets.token_urlsafe(32) + "\n")
    return SecretStr(path.read_text().strip())
