"""The service's tables as they are today. DBOS keeps its own beside them. Times are seconds since 1970."""

import sqlalchemy as sa

metadata = sa.MetaData()

# One row.
installation = sa.Table("installation", metadata, sa.Column("id", sa.Text, primary_key=True))

jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),  # the order of submitting
    sa.Column("id", sa.Text, nullable=False, unique=True),
    sa.Column("owner", sa.Text, nullable=False),
    sa.Column("campaign", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("spec", sa.Text, nullable=False),
    sa.Column("uploads", sa.JSON, nullable=False),  # role: [name, key]
    sa.Column("fingerprint", sa.Text, nullable=False),  # tells a repeated request from another of the same name
    sa.Column("submitted", sa.Double, nullable=False),
    sa.Column("events", sa.Integer, nullable=False),
    # The rest belongs to the current run. A retry begins a new one.
    sa.Column("run", sa.Text, nullable=False, unique=True),  # also the id of its DBOS workflow
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("done", sa.Double, nullable=False),
    sa.Column("steps", sa.Integer, nullable=False),  # those that watchers have been told of
    sa.Column("restarts", sa.Integer, nullable=False),  # since the last step
    sa.Column("strikes", sa.Integer, nullable=False),  # since the last step: workers that died in this job's code
    sa.Column("finished", sa.Double),
    sa.Column("error", sa.Text),
    sa.Column("message", sa.Text),
    sa.Column("files", sa.JSON),  # name: key
    sa.Index("jobs_by_owner", "owner", "number"),
    sa.Index("jobs_by_campaign", "owner", "campaign", "number"),
    sa.Index("jobs_by_state", "state", "owner"),
    sqlite_autoincrement=True,
)

events = sa.Table(
    "events",
    metadata,
    sa.Column("job", sa.Integer, sa.ForeignKey("jobs.number", ondelete="CASCADE"), primary_key=True),
    sa.Column("sequence", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("message", sa.Text, nullable=False),
    sa.Column("done", sa.Double, nullable=False),
)

uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("owner", sa.Text, primary_key=True),
    sa.Column("sha256", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("used", sa.Double, nullable=False),
)

workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("beats", sa.BigInteger, nullable=False),
)
