"""A study's and a transfer's results as plain values. Each holds all that a fit's summary does."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from isopleth.models import Model
from isopleth.reports import transfer_report
from isopleth.reports.study.report import conclusion
from isopleth.reports.summaries import model_summary
from isopleth.validation.comparison import Importance
from isopleth.validation.curves import Curve
from isopleth.validation.explanation import Attribution
from isopleth.validation.importance import MEASURES
from isopleth.validation.results import Result
from isopleth.validation.stages import Failure
from isopleth.validation.study import Study
from isopleth.validation.texts import TextResults
from isopleth.validation.transfer import Transfer

type Summary = dict[str, Any]


def study_summary(model: Model, studies: Mapping[str, Study]) -> Summary:
    return _extended(model, {name: _study(study) for name, study in studies.items()})


def transfer_summary(model: Model, transfers: Mapping[str, Transfer]) -> Summary:
    return _extended(model, {name: _transfer(transfer) for name, transfer in transfers.items()})


def _extended(model: Model, additions: Mapping[str, Summary]) -> Summary:
    summary = model_summary(model)
    return summary | {"targets": {name: own | additions[name] for name, own in summary["targets"].items()}}


def _study(study: Study) -> Summary:
    results = study.methods.results
    methods = {
        method: _result(result, None if method == "map" else results["map"])
        | {"scores": result.scores}
        | ({"confusion": study.confusions[method].tolist()} if study.confusions else {})
        for method, result in results.items()
    }
    return {
        "conclusion": conclusion(study),
        "methods": methods | {method: _failure(failure) for method, failure in study.methods.failures.items()},
        "repeats": study.repeats and asdict(study.repeats),
        "selection": _selection(study.importance),
        "shap": {view: _shap(found) for view, found in study.explanations.items()},
        "learning_curve": _curve(study.curve, {}),
        "text": study.texts and _texts(study.texts),
    }


def _transfer(transfer: Transfer) -> Summary:
    return {
        "conclusion": transfer_report.conclusion(transfer),
        "by_size": _curve(transfer.curve, transfer.curve.of("scratch")),
        "unchanged": transfer.unchanged and _result(transfer.unchanged, None),
        "known_rows": transfer.known,
        "undefined_rows": transfer.undefined,
    }


def _result(result: Result, reference: Result | None) -> Summary:
    score = result.headline
    own = {"status": "ok", "held_out": score.value, "interval": (score.low, score.high), "skill": result.skill}
    if reference is None or reference is result:
        return own
    return own | {"lead": result.lead(reference), "standing": result.standing(reference)}


def _failure(failure: Failure) -> Summary:
    return {"status": failure.status, "held_out": None, "reason": failure.reason}


def _selection(found: Importance | Failure) -> Summary:
    if isinstance(found, Failure):
        return _failure(found)
    ranking = [
        {"input": found.names[index], "folds_kept": int(found.times_kept[index])}
        | dict(zip(MEASURES, found.measures[index].tolist(), strict=True))
        for index in found.order
    ]
    return {"status": "ok", "keep": found.keep, "ranking": ranking}


def _shap(found: Mapping[str, Attribution] | Failure) -> Summary:
    if isinstance(found, Failure):
        return _failure(found)
    strengths = {which: {each.names[i]: float(each.strengths[i]) for i in each.order} for which, each in found.items()}
    return {"status": "ok", **strengths}


def _curve(curve: Curve, references: Mapping[int, Result]) -> Summary:
    return {
        method: {str(size): _result(result, references.get(size)) for size, result in curve.of(method).items()}
        for method in curve.methods
    }


def _texts(texts: TextResults) -> Summary:
    ways: dict[str, Summary] = {}
    for (way, learner), result in texts.results.items():
        ways.setdefault(way, {})[learner] = _result(result, texts.results.get(("none", learner)))
    for (way, learner), failure in texts.failures.items():
        ways.setdefault(way, {})[learner] = _failure(failure)
    return ways
