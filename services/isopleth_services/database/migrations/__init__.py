"""Bringing a database up to this release's format."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from dbos import DBOS

from isopleth.errors import InputError
from isopleth_services.database.connection import Database

_LOCK = 0x150_91E7  # any number that no other program uses on this database


def migrate(database: Database) -> None:
    """Safe to run again, and from several processes at once."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with database.transaction() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise InputError("The database was written by a newer release of Isopleth. Upgrade this one.") from error
    with database.reaching():
        DBOS.migrate(database.url)
