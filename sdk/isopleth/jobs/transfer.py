"""The transfer job: a model's formulas on another family of alloys, beside learning from scratch."""

from collections.abc import Mapping
from typing import Literal, Self

from isopleth.errors import InputError
from isopleth.jobs.catalog import Files, JobKind, summary_file
from isopleth.jobs.fit import MODEL, read_model, uploaded_model
from isopleth.jobs.learning import LearningSpec
from isopleth.jobs.uploads import Upload, series
from isopleth.models import Model, TargetModel
from isopleth.plans import Plan
from isopleth.reports.page import publish
from isopleth.reports.study_summaries import transfer_summary
from isopleth.reports.transfer_report import transfer_report
from isopleth.tables import Sheet, open_sheet
from isopleth.tables.options import Headers
from isopleth.validation.stages import Shares, titled
from isopleth.validation.transfer import transfer_target

# Learning from scratch is a fair rival only if it is offered what the model was.
_CARRIED = ("descriptors", "task", "text_as", "text_model", "effort", "operators", "max_mentions", "surface")
_CARRIED_COLUMNS = ("also_input", "ignore", "group", "text")


class TransferSpec(LearningSpec):
    kind: Literal["transfer"] = "transfer"
    target: Headers = ()  # by default, those of the model's targets that the table has
    source_target: str | None = None

    def completed(self, model: Model, sheet: Sheet) -> Self:
        """With the model's own options, where the user gave none and the new sheet has the columns."""
        theirs = model.origin.options
        carried = {name: theirs[name] for name in _CARRIED if name in theirs}
        carried |= {name: list(filter(sheet.find, theirs.get(name, ()))) for name in _CARRIED_COLUMNS}
        offered = [self.source_target] if self.source_target else list(model.targets)
        carried["target"] = list(filter(sheet.find, offered)) or offered
        return self.model_validate(carried | self.model_dump(exclude_defaults=True))

    def source(self, model: Model, target: str) -> TargetModel:
        if self.source_target or len(model.targets) == 1:
            return model.target(self.source_target)
        if target not in model.targets:
            known = ", ".join(map(repr, model.targets))
            raise InputError(f"Whose formulas should serve for {target!r}? Give --source-target one of {known}.")
        return model.targets[target]


def plan_transfer(spec: TransferSpec, uploads: Mapping[str, Upload]) -> Plan[Files]:
    source, (table, *others) = uploaded_model(uploads), series(uploads, "table")
    if others:
        raise InputError(f"A transfer takes one table, and {1 + len(others)} were given.")
    spec = spec.completed(source, open_sheet(table.content, table.name, spec.sheet))
    problems = spec.problems(uploads)
    sources = {name: spec.source(source, name) for name in problems}
    procedure, shares, transfers = spec.procedure(len(problems)), Shares(*[1] * len(problems), 0.04), {}
    for name, problem in problems.items():
        plan = transfer_target(sources[name], problem, procedure, lower_is_better=name in spec.minimise)
        transfers[name] = yield from shares.next(titled(plan, name))
    model = spec.model(problem.reading, {name: transfer.model for name, transfer in transfers.items()})
    report = yield from shares.next(publish(transfer_report(model, transfers)))
    return {MODEL: model.to_bytes(), **report, **summary_file(transfer_summary(model, transfers))}


KIND = JobKind(TransferSpec, plan_transfer, read_model)
