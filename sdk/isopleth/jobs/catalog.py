"""The kinds of job, and the one way to run each."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from isopleth.errors import InputError, unknown_name
from isopleth.jobs.uploads import Upload
from isopleth.plans import Plan
from isopleth.stored import Stored, validating

# Each module has a `KIND`. It is imported on first use, so that listing jobs does not load the science.
_MODULES = {
    "fit": "isopleth.jobs.fit",
    "choose": "isopleth.jobs.choose",
    "study": "isopleth.jobs.study",
    "transfer": "isopleth.jobs.transfer",
    "screen": "isopleth.jobs.screen",
    "design": "isopleth.jobs.design",
}
SUMMARY = "summary.json"

type Files = dict[str, bytes]


class JobSpec(Stored):
    """A job's options. Whatever it reads comes as uploads, so a spec holds no path."""

    kind: str


def read_summary(files: Mapping[str, bytes]) -> dict[str, Any]:
    return json.loads(files[SUMMARY])


def summary_file(summary: Mapping[str, Any]) -> Files:
    return {SUMMARY: to_json(summary, indent=2, inf_nan_mode="null")}


@dataclass(frozen=True)
class JobKind[Spec: JobSpec]:
    spec: type[Spec]
    plan: Callable[[Spec, Mapping[str, Upload]], Plan[Files]]
    read_result: Callable[[Mapping[str, bytes]], Any] = read_summary


def parse_spec(spec: Mapping[str, Any] | str | bytes) -> JobSpec:
    """A checked spec from its fields or its JSON."""
    with validating("The job"):
        fields = TypeAdapter(dict[str, Any]).validate_json(spec) if isinstance(spec, str | bytes) else dict(spec)
    if not isinstance(kind := fields.get("kind"), str):
        raise InputError(f"The job needs a kind: one of {', '.join(_MODULES)}.")
    spec_type = _kind(kind).spec
    if unknown := [name for name in fields if name not in spec_type.model_fields]:
        raise unknown_name(f"{kind} option", unknown[0], spec_type.model_fields)
    with validating(f"The {kind} job"):
        return spec_type.model_validate(fields)


def plan_job(spec: JobSpec, uploads: Mapping[str, Upload]) -> Plan[Files]:
    """The plan that returns a job's output files, among them always summary.json."""
    return _kind(spec.kind).plan(spec, uploads)


def read_result(kind: str, files: Mapping[str, bytes]) -> Any:
    """What a finished job gives to Python: for a fit, the model."""
    return _kind(kind).read_result(files)


def load_kinds() -> list[JobKind]:
    """Import every kind now, so that a service's first job does not wait for it."""
    return [_kind(name) for name in _MODULES]


def _kind(name: str) -> JobKind:
    if name not in _MODULES:
        raise unknown_name("kind of job", name, _MODULES)
    return import_module(_MODULES[name]).KIND
