"""Opening the database, and telling an outage from a fault."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from isopleth.errors import InputError, UnavailableError
from isopleth.files import check_writable
from isopleth_services.settings import Settings

POOL_SIZE = 10


class Database:
    def __init__(self, settings: Settings) -> None:
        self.engine = (
            _open_postgres(settings.database_url.get_secret_value())
            if settings.database_url
            else _open_sqlite(settings)
        )
        self.url = self.engine.url.render_as_string(hide_password=False)

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """On SQLite it begins at its first write, so a transaction that reads and writes starts with a write."""
        with self.reaching(), self.engine.begin() as connection:
            yield connection

    def run(self, statement: sa.Executable) -> Sequence[sa.Row]:
        with self.transaction() as connection:
            result = connection.execute(statement)
            return result.all() if result.returns_rows else []

    def upsert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        return sqlite.insert(table) if self.engine.dialect.name == "sqlite" else postgresql.insert(table)

    @contextmanager
    def reaching(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            lost = isinstance(error, sa.exc.OperationalError | sa.exc.TimeoutError) or error.connection_invalidated
            if lost:
                raise UnavailableError("The service's database does not answer.") from error
            raise


def _open_postgres(url: str) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
    except sa.exc.ArgumentError, ValueError:
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise InputError("ISOPLETH_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE.")
    connecting = {
        "connect_timeout": 5,
        # These two notice a server whose machine has gone, and the last frees the locks of a frozen process.
        "keepalives_idle": 15,
        "tcp_user_timeout": 30_000,
        "options": "-c idle_in_transaction_session_timeout=15s",
    }
    return _engine(parsed.set(drivername="postgresql+psycopg"), connect_args=connecting, pool_pre_ping=True)


def _open_sqlite(settings: Settings) -> sa.Engine:
    folder = settings.folder_for("ISOPLETH_DATABASE_URL")
    check_writable(folder)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    engine = _engine(sa.URL.create("sqlite", database=str(folder / "isopleth.sqlite")), connect_args={"timeout": 30})

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = "IMMEDIATE"
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON")

    return engine


def _engine(url: sa.URL, **options: Any) -> sa.Engine:
    return sa.create_engine(url, pool_size=POOL_SIZE, max_overflow=0, hide_parameters=True, **options)
