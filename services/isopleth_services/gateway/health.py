"""What probes and Prometheus ask the database."""

from collections.abc import Iterator
from contextlib import suppress

import sqlalchemy as sa
from grpc import ServicerContext
from grpc_health.v1 import health_pb2_grpc
from grpc_health.v1.health_pb2 import HealthCheckResponse
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from isopleth.client.status import State
from isopleth.errors import UnavailableError
from isopleth_services.database.connection import Database
from isopleth_services.database.schema import installation, jobs, workers


class Health(health_pb2_grpc.HealthServicer):
    """Serving means that the database answers, without which no call can be."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def Check(self, request: None, context: ServicerContext) -> HealthCheckResponse:
        try:
            self._database.run(installation.select())
        except UnavailableError:
            return HealthCheckResponse(status=HealthCheckResponse.NOT_SERVING)
        return HealthCheckResponse(status=HealthCheckResponse.SERVING)


class Census(Collector):
    def __init__(self, database: Database) -> None:
        self._database = database

    def collect(self) -> Iterator[GaugeMetricFamily]:
        with suppress(UnavailableError):
            rows = self._database.run(sa.select(jobs.c.state, sa.func.count()).group_by(jobs.c.state))
            by_state = GaugeMetricFamily("isopleth_jobs", "Jobs on record.", labels=["state"])
            for state in State:
                by_state.add_metric([state], sum(count for found, count in rows if found == state))
            yield by_state
            yield GaugeMetricFamily("isopleth_workers", "Live workers.", len(self._database.run(workers.select())))
