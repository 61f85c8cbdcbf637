"""The study job: a fit, and every comparison on its folds, in one report."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from isopleth.jobs.catalog import Files, JobKind, summary_file
from isopleth.jobs.fit import MODEL
from isopleth.jobs.learning import LearningSpec
from isopleth.jobs.uploads import Upload
from isopleth.plans import Plan
from isopleth.reports.page import publish
from isopleth.reports.study import rival_maps, study_report
from isopleth.reports.study_summaries import study_summary
from isopleth.validation.stages import Shares, titled
from isopleth.validation.study import study_target
from isopleth.validation.tuning import TRIALS


class StudySpec(LearningSpec):
    kind: Literal["study"] = "study"
    trials: Annotated[int, Field(ge=0, le=200)] = TRIALS


def plan_study(spec: StudySpec, uploads: Mapping[str, Upload]) -> Plan[Files]:
    problems = spec.problems(uploads)
    procedure = replace(spec.procedure(len(problems)), trials=spec.trials)
    shares, studies, rivals = Shares(*[1, 0.02] * len(problems), 0.06 * len(problems)), {}, {}
    for name, problem in problems.items():
        plan = study_target(problem, procedure, lower_is_better=name in spec.minimise)
        studies[name] = yield from shares.next(titled(plan, name))
        rivals[name] = yield from shares.next(titled(rival_maps(studies[name].rows, procedure.tuning), name))
    model = spec.model(problem.reading, {name: study.model for name, study in studies.items()})
    report = yield from shares.next(publish(study_report(model, studies, rivals)))
    return {MODEL: model.to_bytes(), **report, **summary_file(study_summary(model, studies))}


KIND = JobKind(StudySpec, plan_study)
