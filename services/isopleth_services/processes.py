"""The gateway and the worker, each as a process of its own."""

import os

from isopleth_services.logs import start_logging
from isopleth_services.settings import Settings
from isopleth_services.stopping import Stop


def run_gateway(settings: Settings) -> None:
    from isopleth_services.gateway.server import gateway

    start_logging(settings.log_level)
    with gateway(settings):
        stop = Stop()
        stop.on_signals()
        stop.wait()


def run_worker(settings: Settings, stop: Stop) -> None:
    from isopleth_services.workers.worker import work

    start_logging(settings.log_level)
    os._exit(work(settings, stop))  # an orderly exit would wait for the threads of runs that other workers now hold
