"""A service without its worker: a gateway in this process, and jobs that a test moves along by hand."""

from contextlib import contextmanager
from dataclasses import dataclass

import grpc
import sqlalchemy as sa
from pydantic import SecretStr

from isopleth import Client
from isopleth.client.v1.jobs_pb2_grpc import JobServiceStub
from isopleth.plans import Round
from isopleth_services.database.runs import Run
from isopleth_services.database.schema import jobs
from isopleth_services.gateway.server import gateway
from isopleth_services.storage.artifacts import Shelf
from isopleth_services.stores import Stores
from tests.support.services import NAMED_TOKENS, TOKENS

ROUND = Round([], "A round", 0.5, "epoch")


@dataclass
class Office:
    address: str
    channel: grpc.Channel
    stores: Stores

    @property
    def stub(self):
        return JobServiceStub(self.channel)

    def client(self, owner="alice"):
        return Client(self.address, TOKENS[owner])

    def run_of(self, job):
        [(run,)] = self.stores.database.run(sa.select(jobs.c.run).where(jobs.c.id == job.id))
        return Run(self.stores.database, run)

    def finish(self, job, **files):
        (run := self.run_of(job)).start()
        run.succeed({name: self.stores.artifacts.save(Shelf.RESULTS, run.id, file) for name, file in files.items()})
        return job


@contextmanager
def office(settings, **changes):
    settings = settings.model_copy(update={"tokens": SecretStr(NAMED_TOKENS)} | changes)
    with gateway(settings) as address, grpc.insecure_channel(str(address), [("grpc.enable_http_proxy", 0)]) as channel:
        yield Office(str(address), channel, stores := Stores.open(settings))
    stores.database.engine.dispose()


def bearing(owner):
    return [("authorization", f"Bearer {TOKENS[owner]}")]
