"""How a server learns that it should stop."""

import signal
import time

LOOK_SECONDS = 0.2


class Stop:
    """A plain flag, because a signal handler that takes a lock can deadlock the thread that it interrupts."""

    def __init__(self) -> None:
        self.asked = False

    def ask(self, *_: object) -> None:
        self.asked = True

    def on_signals(self) -> None:
        for number in signal.SIGTERM, signal.SIGINT:
            signal.signal(number, self.ask)

    def wait(self) -> None:
        while not self.asked:
            time.sleep(LOOK_SECONDS)
