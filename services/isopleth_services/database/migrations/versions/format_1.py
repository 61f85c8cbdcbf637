"""Format 1. A released migration never changes: a change to schema.py gets a new file beside this one."""

from uuid import uuid4

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    installation = op.create_table("installation", sa.Column("id", sa.Text, primary_key=True))
    op.bulk_insert(installation, [{"id": uuid4().hex[:12]}])
    op.create_table(
        "jobs",
        sa.Column("number", sa.Integer, primary_key=True),
        *_required(sa.Text, "id", "owner", "campaign", "name", "kind", "spec", "fingerprint", "run", "state"),
        *_required(sa.Integer, "events", "steps", "restarts", "strikes"),
        *_required(sa.Double, "submitted", "done"),
        *_required(sa.JSON, "uploads"),
        sa.Column("finished", sa.Double),
        sa.Column("error", sa.Text),
        sa.Column("message", sa.Text),
        sa.Column("files", sa.JSON),
        sa.UniqueConstraint("id"),
        sa.UniqueConstraint("run"),
        sqlite_autoincrement=True,
    )
    op.create_index("jobs_by_owner", "jobs", ["owner", "number"])
    op.create_index("jobs_by_campaign", "jobs", ["owner", "campaign", "number"])
    op.create_index("jobs_by_state", "jobs", ["state", "owner"])
    op.create_table(
        "events",
        *_required(sa.Integer, "job", "sequence"),
        *_required(sa.Text, "kind", "message"),
        *_required(sa.Double, "done"),
        sa.PrimaryKeyConstraint("job", "sequence"),
        sa.ForeignKeyConstraint(["job"], ["jobs.number"], ondelete="CASCADE"),
    )
    op.create_table(
        "uploads",
        *_required(sa.Text, "owner", "sha256", "key"),
        *_required(sa.Double, "used"),
        sa.PrimaryKeyConstraint("owner", "sha256"),
    )
    op.create_table("workers", sa.Column("id", sa.Text, primary_key=True), *_required(sa.BigInteger, "beats"))


def _required(kind: type[sa.types.TypeEngine], *names: str) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name in names]
