"""The design job: a varied batch to melt next."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from isopleth.design.proposing import Method, varied_batch
from isopleth.jobs.catalog import Files, JobKind
from isopleth.jobs.proposing import ProposingSpec, plan_proposals
from isopleth.jobs.uploads import Upload
from isopleth.plans import Plan


class DesignSpec(ProposingSpec):
    kind: Literal["design"] = "design"
    batch: Annotated[int, Field(ge=1, le=200)] = 6
    method: Method = "auto"
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0


def plan_design(spec: DesignSpec, uploads: Mapping[str, Upload]) -> Plan[Files]:
    return plan_proposals(
        spec, uploads, spec.batch, lambda brief: varied_batch(brief, spec.batch, spec.method, spec.seed)
    )


KIND = JobKind(DesignSpec, plan_design)
