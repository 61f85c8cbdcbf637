"""Logs as one JSON object a line, on standard error."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

_job: ContextVar[str | None] = ContextVar("job", default=None)
_STANDARD = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            "job": _job.get(),
            "error": self.formatException(record.exc_info) if record.exc_info else None,
        } | {name: value for name, value in vars(record).items() if name not in _STANDARD and name[0] != "_"}
        return json.dumps({name: value for name, value in fields.items() if value is not None}, default=str)


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("isopleth_services").setLevel(level)
    logging.getLogger("dbos").addHandler(logging.NullHandler())  # or it would add a handler with its own format


@contextmanager
def about(job_id: str) -> Iterator[None]:
    """Whatever this thread logs within the block carries the job's id."""
    token = _job.set(job_id)
    try:
        yield
    finally:
        _job.reset(token)
