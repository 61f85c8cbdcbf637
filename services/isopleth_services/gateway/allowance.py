"""How much of the gateway one owner may use."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from isopleth.errors import BusyError

BURST_SECONDS = 2


class TooFastError(BusyError):
    """A refusal that passes by itself, so the client is told when to come back."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.milliseconds = math.ceil(1000 * seconds)


class Allowance:
    def __init__(self, per_second: float, at_once: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_second, self._at_once, self._clock = per_second, at_once, clock
        self._most_credit = self._credit = max(1.0, BURST_SECONDS * per_second)
        self._counted = clock()
        self._lock = threading.Lock()
        self._streams = threading.Semaphore(at_once)

    def spend_call(self) -> None:
        with self._lock:
            now = self._clock()
            self._credit = min(self._most_credit, self._credit + (now - self._counted) * self._per_second)
            self._counted = now
            if self._credit < 1:
                raise TooFastError(f"A token may make {self._per_second:g} calls a second.", 1 / self._per_second)
            self._credit -= 1

    @contextmanager
    def stream(self) -> Iterator[None]:
        if not self._streams.acquire(blocking=False):
            raise TooFastError(f"A token may have {self._at_once} watches and transfers open at once.", 1)
        try:
            yield
        finally:
            self._streams.release()
