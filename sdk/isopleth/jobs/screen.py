"""The screen job: the best alloys of a whole grid."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from isopleth.design.proposing import best_of_grid
from isopleth.jobs.catalog import Files, JobKind
from isopleth.jobs.proposing import ProposingSpec, plan_proposals
from isopleth.jobs.uploads import Upload
from isopleth.plans import Plan


class ScreenSpec(ProposingSpec):
    kind: Literal["screen"] = "screen"
    top: Annotated[int, Field(ge=1, le=100_000)] = 10
    skip: bool = True


def plan_screen(spec: ScreenSpec, uploads: Mapping[str, Upload]) -> Plan[Files]:
    return plan_proposals(spec, uploads, spec.top, lambda brief: best_of_grid(brief, spec.top, spec.skip))


KIND = JobKind(ScreenSpec, plan_screen)
