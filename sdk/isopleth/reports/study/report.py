"""The conclusion, and the sections in their order."""

from collections.abc import Mapping

from isopleth.models import Model
from isopleth.reports import fit_report, wording
from isopleth.reports.page import Finding, Section, file_stems
from isopleth.reports.study import data, dimensions, learners, learning_curve, selection, shap_values, text
from isopleth.reports.study.dimensions import RivalMaps
from isopleth.reports.study.procedure import methods_section
from isopleth.validation.study import Study


def study_report(model: Model, studies: Mapping[str, Study], rivals: Mapping[str, RivalMaps]) -> Section:
    stems = file_stems(studies)
    findings: list[Finding] = [
        fit_report.finding(study.model, conclusion(study), titled=len(studies) > 1) for study in studies.values()
    ]
    targets = [_target_section(study, rivals[name], stems[name]) for name, study in studies.items()]
    closing = [methods_section(model, next(iter(studies.values()))), fit_report.reading_section(model)]
    return Section(f"A study of {wording.listing(studies)}", findings, [*targets, *closing])


def conclusion(study: Study) -> list[str]:
    """Where nothing predicts, rankings of methods and of inputs are noise, and are left unsaid."""
    sentences = [wording.skill(study.held_out), learners.conclusion(study)]
    if study.any_skill:
        parts = (dimensions, selection, shap_values, learning_curve, text)
        sentences += [learners.formulas_conclusion(study), *(part.conclusion(study) for part in parts)]
    return list(filter(None, [*sentences, data.conclusion(study), _gaps(study)]))


def _target_section(study: Study, rivals: RivalMaps, stem: str) -> Section:
    parts = [
        data.section(study, stem),
        learners.section(study, stem),
        dimensions.section(study, rivals, stem),
        learning_curve.section(study, stem),
        selection.section(study, stem),
        shap_values.section(study, stem),
        *([text.section(study.texts, study.held_out.metric, stem)] if study.texts else []),
        *fit_report.details(study.model, stem),
    ]
    return Section(study.model.title, fit_report.map_blocks(study.model, stem), parts)


def _gaps(study: Study) -> str:
    missing = [
        f"{wording.in_prose(method)} {'was skipped' if failure.skipped else 'failed'}"
        for method, failure in study.methods.failures.items()
    ]
    return f"Not every method ran: {wording.listing(missing)}." if missing else ""
