"""The fit job: tables in; a model, its report and its figures out."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from isopleth.errors import InputError
from isopleth.jobs.catalog import Files, JobKind, summary_file
from isopleth.jobs.learning import MOST_FOLDS, LearningSpec
from isopleth.jobs.uploads import Upload, series
from isopleth.models import Model
from isopleth.plans import Plan
from isopleth.reports.fit_report import fit_report
from isopleth.reports.page import publish
from isopleth.reports.summaries import model_summary
from isopleth.validation.scoring import fit_and_score
from isopleth.validation.stages import Shares, titled

MODEL = "model.json"


def _not_one(folds: int) -> int:
    if folds == 1:
        raise InputError("One fold leaves nothing to learn from. Use 2 or more, or 0 for no held-out score.")
    return folds


class FitSpec(LearningSpec):
    kind: Literal["fit"] = "fit"
    folds: Annotated[int, Field(ge=0, le=MOST_FOLDS), AfterValidator(_not_one)] = 5
    report: bool = True


def plan_fit(spec: FitSpec, uploads: Mapping[str, Upload]) -> Plan[Files]:
    problems = spec.problems(uploads)
    procedure, shares, targets = spec.procedure(len(problems)), Shares(*[1] * len(problems), 0.1), {}
    for name, problem in problems.items():
        plan = fit_and_score(problem, procedure, lower_is_better=name in spec.minimise)
        targets[name] = (yield from shares.next(titled(plan, name))).model
    return (yield from shares.next(model_files(spec.model(problem.reading, targets), spec.report)))


def model_files(model: Model, report: bool = True) -> Plan[Files]:
    """All that a fit leaves in its folder."""
    pages = (yield from publish(fit_report(model))) if report else {}
    return {MODEL: model.to_bytes(), **pages, **summary_file(model_summary(model))}


def read_model(files: Mapping[str, bytes]) -> Model:
    return Model.from_bytes(files[MODEL])


def uploaded_model(uploads: Mapping[str, Upload]) -> Model:
    upload = series(uploads, "model")[0]
    return Model.from_bytes(upload.content, upload.name)


KIND = JobKind(FitSpec, plan_fit, read_model)
