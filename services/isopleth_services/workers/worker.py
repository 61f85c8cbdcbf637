"""A worker process, from its start until it has drained."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from uuid import uuid4

from dbos import DBOS, DBOSConfig, DBOSPortableJSONSerializer

from isopleth.client.status import Failure
from isopleth.errors import InputError, IsoplethError, UnavailableError
from isopleth.plans import one_blas_thread, thread_count
from isopleth_services.database import queue
from isopleth_services.database.runs import Run
from isopleth_services.logs import about
from isopleth_services.metrics import serve_metrics
from isopleth_services.settings import Settings
from isopleth_services.stopping import Stop
from isopleth_services.stores import Stores, log_outage, patiently
from isopleth_services.sweep import sweep
from isopleth_services.workers.backlog import Backlog
from isopleth_services.workers.execution import Execution, fail
from isopleth_services.workers.heartbeat import BEATS_PER_LEASE, Heartbeat
from isopleth_services.workers.ray_session import own_node_is_alive, ray_session

SWEEP_SECONDS = 3600.0
NODE_CHECK_SECONDS = 2.0
ACTORS_PER_JOB = 4  # a campaign's jobs run side by side, so that actors have work while one is between two rounds
log = logging.getLogger(__name__)


def work(settings: Settings, stop: Stop) -> int:
    """Take runs until told to stop, or until Ray is lost, and return an exit status.

    Threads of unfinished runs remain, so the caller has to end the process.
    """
    if settings.ray_address and settings.actors is None:
        raise InputError("Set ISOPLETH_ACTORS to this worker's share of the Ray cluster's cores.")
    actors = settings.actors or thread_count(-1)
    # Users may name only the text models that the operator offers: any other name would be a download or a path.
    policy = {"ISOPLETH_TEXT_MODELS": settings.text_models}
    os.environ.update(policy)
    stores = patiently(Stores.open, settings)
    with ray_session(settings.ray_address, actors), one_blas_thread():
        from isopleth_services.workers.pool import ActorPool  # imports Ray, which the session has prepared for

        pool = ActorPool(actors, 1 if settings.ray_address else actors, settings.task_seconds, policy)
        serve_metrics(settings.metrics_address)
        stop.on_signals()  # Ray has put in a handler of its own
        worker = Worker(stores, pool.backlog)
        worker.start(settings.lease_seconds, jobs_at_once=2 + actors // ACTORS_PER_JOB)
        stranded = _watch_node(stop)
        stop.wait()
        worker.drain(0 if stranded.is_set() else settings.drain_seconds)
        pool.close()
    return int(stranded.is_set())


class Worker:
    def __init__(self, stores: Stores, backlog: Backlog) -> None:
        self._stores, self._backlog = stores, backlog
        self._id = f"{socket.gethostname()}-{uuid4().hex[:8]}"
        self._heartbeat = Heartbeat(stores, self._id)
        self._draining, self._gone = threading.Event(), threading.Event()

    def start(self, lease_seconds: float, jobs_at_once: int) -> None:
        DBOS(config=self._configuration())

        @DBOS.workflow(name=queue.WORKFLOW, max_recovery_attempts=None)  # Execution counts them, and gives a reason
        def run_job(run_id: str) -> None:
            self._execute(Run(self._stores.database, run_id))

        patiently(self._heartbeat.beat)
        _repeat(self._heartbeat.beat, lease_seconds / BEATS_PER_LEASE, until=self._gone)
        patiently(self._stores.queue.prepare, jobs_at_once)
        DBOS.launch()
        _repeat(self._heartbeat.take_over, lease_seconds / BEATS_PER_LEASE, until=self._draining)
        _repeat(lambda: sweep(self._stores), SWEEP_SECONDS, until=self._draining)
        log.info("Working", extra={"worker": self._id})

    def drain(self, seconds: float) -> None:
        """Take no more runs, give those in hand some time to end, and leave the rest to other workers."""
        log.info("Draining", extra={"worker": self._id})
        self._draining.set()
        DBOS.destroy(workflow_completion_timeout_sec=round(seconds))
        self._gone.set()
        with suppress(UnavailableError):
            self._heartbeat.leave()

    def _execute(self, run: Run) -> None:
        if job := patiently(run.start):
            with about(job.id):
                try:
                    Execution(run, job, self._stores.artifacts, self._backlog).complete()
                except Exception as error:
                    self._blame(run, error)

    def _blame(self, run: Run, error: Exception) -> None:
        if not isinstance(error, IsoplethError):
            if self._draining.is_set():
                # It may be DBOS going away under the run. Left open, the run passes to a worker that can tell.
                threading.Event().wait()
            log.error("The job has a fault", exc_info=error)
        fail(run, Failure.of(error))

    def _configuration(self) -> DBOSConfig:
        return DBOSConfig(
            name=queue.APPLICATION,
            application_version=queue.VERSION,
            executor_id=self._id,
            system_database_url=self._stores.database.url,
            system_database_engine=self._stores.database.engine,
            serializer=DBOSPortableJSONSerializer(),  # its default is pickle
            run_migrations=False,
            use_listen_notify=False,
            log_level="WARNING",
        )


def _watch_node(stop: Stop) -> threading.Event:
    stranded = threading.Event()

    def check_node() -> None:
        if not own_node_is_alive():
            log.error("This worker's Ray node has died")
            stranded.set()
            stop.ask()

    _repeat(check_node, NODE_CHECK_SECONDS, until=stranded)
    return stranded


def _repeat(chore: Callable[[], object], seconds: float, until: threading.Event) -> None:
    def loop() -> None:
        while not until.is_set():
            try:
                chore()
            except UnavailableError as error:
                log_outage(error)
            except Exception:
                log.exception("A chore failed, and will be tried again")
            until.wait(seconds)

    threading.Thread(target=loop, name=chore.__name__, daemon=True).start()
