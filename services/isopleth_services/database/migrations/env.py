"""Alembic runs this file to migrate, on the connection that `migrate` hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="format")
context.run_migrations()
