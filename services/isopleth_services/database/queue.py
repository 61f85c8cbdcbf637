"""The DBOS queues that runs wait in."""

from collections.abc import Sequence
from datetime import UTC, datetime

import sqlalchemy as sa
from dbos import DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions

from isopleth_services.database.connection import Database

APPLICATION = "isopleth"
# DBOS gives a worker only the workflows of its own version. Left to change, an upgrade would stall the queue.
VERSION = "1"
WORKFLOW = "run_job"
SINGLE_JOBS = "single-jobs"
CAMPAIGNS = "campaigns"
_ENDED = ["SUCCESS", "ERROR", "CANCELLED"]


class RunQueue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._client = DBOSClient(
            system_database_engine=database.engine,
            serializer=DBOSPortableJSONSerializer(),
            application_name=APPLICATION,
            retry_connection_errors=False,
            lazy=True,
        )

    def prepare(self, jobs_at_once: int) -> None:
        """Single jobs have places of their own on each worker, so that they never wait for a campaign's."""
        for name, most, poll in (SINGLE_JOBS, jobs_at_once + 6, 0.1), (CAMPAIGNS, jobs_at_once, 0.25):
            with self._database.reaching():
                self._client.register_queue(
                    name, worker_concurrency=most, partition_worker_concurrency=most, polling_interval_sec=poll
                )

    def add(self, connection: sa.Connection, run: str, owner: str, campaign: str) -> None:
        """Within the caller's transaction, so that no job is on record without being queued."""
        options = EnqueueOptions(
            workflow_name=WORKFLOW,
            workflow_id=run,
            app_version=VERSION,
            queue_name=CAMPAIGNS if campaign else SINGLE_JOBS,
            queue_partition_key=f"{owner}/{campaign}",  # workers draw from partitions at random, which shares them out
        )
        self._client.enqueue_in_transaction(connection, options, run)

    def withdraw(self, runs: Sequence[str]) -> None:
        """Spares the workers some work, no more: a run whose job has ended stops by itself."""
        with self._database.reaching():
            self._client.cancel_workflows(list(runs))

    def holders(self) -> set[str]:
        """The workers that have taken a run and not ended it."""
        with self._database.reaching():
            taken = self._client.list_workflows(status="PENDING", load_input=False, load_output=False)
        return {workflow.executor_id for workflow in taken if workflow.executor_id}

    def forget_ended(self, before: float) -> None:
        moment = datetime.fromtimestamp(before, UTC).isoformat()
        with self._database.reaching():
            while ended := self._client.list_workflows(
                status=_ENDED, completed_before=moment, limit=1000, load_input=False, load_output=False
            ):
                self._client.delete_workflows([workflow.workflow_id for workflow in ended])
