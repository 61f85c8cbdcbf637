"""One client for jobs, whether they run in this process or on a service."""

from isopleth.client.campaign import Campaign
from isopleth.client.client import Client
from isopleth.client.job import Job
from isopleth.client.status import Event, JobStatus, State, Tally

__all__ = ["Campaign", "Client", "Event", "Job", "JobStatus", "State", "Tally"]
