"""What screen and design share: their options, and the way from proposals to files."""

import time
from collections.abc import Callable, Mapping
from typing import Annotated

from pydantic import Field

from isopleth.design import Space
from isopleth.design.brief import Brief
from isopleth.design.melts import melt_files
from isopleth.design.outcome import summary
from isopleth.design.proposing import Proposals
from isopleth.design.space import Positive
from isopleth.errors import InputError
from isopleth.jobs.catalog import Files, JobSpec, summary_file
from isopleth.jobs.uploads import Upload, series
from isopleth.models import Model
from isopleth.plans import Plan, spanning
from isopleth.tables.options import Headers


class ProposingSpec(JobSpec, Space):
    goal: Annotated[Headers, Field(max_length=20)] = ()
    anywhere: bool = False
    ingot: Positive = 50.0  # grams
    report: bool = True  # without it: no figures and no page
    melts: bool = True  # without it: no melt list


def plan_proposals(
    spec: ProposingSpec, uploads: Mapping[str, Upload], wanted: int, propose: Callable[[Brief], Plan[Proposals]]
) -> Plan[Files]:
    started = time.perf_counter()
    if not spec.goal:
        raise InputError("Say what is wanted, as in --goal max:HV.")
    models = [Model.from_bytes(upload.content, upload.name) for upload in series(uploads, "model")]
    brief = Brief.of(models, spec, spec.goal, spec.anywhere)
    proposals = yield from spanning(propose(brief), 0, 0.95 if spec.report else 1)
    found = summary(proposals, wanted, time.perf_counter() - started)
    files = summary_file(found) | (melt_files(brief, found["candidates"], spec.ingot) if spec.melts else {})
    if spec.report:
        from isopleth.reports.design_report import design_report  # matplotlib takes longer to load than most screens
        from isopleth.reports.page import publish

        files |= yield from spanning(publish(design_report(proposals, found, spec.ingot)), 0.95, 1)
    return files
