"""One client for jobs, whether they run in this process or on a service."""

from isopleth.client.client import Client
from isopleth.client.job import Job
from isopleth.client.status import Event, JobStatus, State

__all__ = ["Client", "Event", "Job", "JobStatus", "State"]
