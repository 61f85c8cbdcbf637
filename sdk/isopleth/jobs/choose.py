"""The choose job: a model with another pair of its front, and the report of that."""

from collections.abc import Mapping
from typing import Literal

from isopleth.jobs.catalog import Files, JobKind, JobSpec
from isopleth.jobs.fit import model_files, read_model, uploaded_model
from isopleth.jobs.uploads import Upload
from isopleth.plans import Plan


class ChooseSpec(JobSpec):
    kind: Literal["choose"] = "choose"
    pair: int
    target: str | None = None


def plan_choose(spec: ChooseSpec, uploads: Mapping[str, Upload]) -> Plan[Files]:
    return (yield from model_files(uploaded_model(uploads).choose(spec.pair, spec.target)))


KIND = JobKind(ChooseSpec, plan_choose, read_model)
