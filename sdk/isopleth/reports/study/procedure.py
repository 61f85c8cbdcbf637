"""The methods paragraph: what a reader needs to repeat the study."""

import platform
from importlib.metadata import PackageNotFoundError, version

from isopleth.maps import SearchSettings
from isopleth.models import Model
from isopleth.reports import wording
from isopleth.reports.page import Section
from isopleth.validation import explanation, learners, reductions, tuning
from isopleth.validation.study import Study

_LIBRARIES = ("isopleth", "numpy", "scipy", "numba", "scikit-learn", "optuna", "xgboost", "xgboost-cpu", "shap")


def methods_section(model: Model, study: Study) -> Section:
    return Section("Methods", [_scoring(model, study), _search(model), _rivals(study), _explaining(), _versions()])


def _scoring(model: Model, study: Study) -> str:
    named = model.origin.options.get("group")
    also = f", or with one value of {wording.listing(named)}," if named else ""
    return (
        f"Rows of one composition, or without a composition of equal inputs,{also} formed a group. The groups were "
        f"dealt at random (seed {model.seed}) into {len(study.held_out.folds)} folds, with any classes spread evenly. "
        "Every method met the same folds, and learned its descriptors, filling of gaps, scaling, selection, settings "
        "and formulas from the training rows alone. Scores are over the pooled held-out predictions. Their 95 % "
        f"intervals come from {study.resamples:,} resamples of whole groups, the same for every method; a difference "
        "is within noise where its own interval holds zero. These intervals cover the luck of the rows, and not that "
        "of the seed. A method shows skill if it beats answering the mean, or the commonest class, at a 5 % risk "
        "shared among all methods."
    )


def _search(model: Model) -> str:
    given = {name: value for name, value in model.origin.options.items() if name in SearchSettings.model_fields}
    settings = SearchSettings(**given)
    return (
        f"The two formulas were evolved by island-model genetic programming at effort {settings.effort:g}, with the "
        f"operators {' '.join(settings.operators)} and at most {settings.max_mentions} mentions of inputs. The surface "
        f"over them is {'an SVM' if settings.surface == 'svm' else 'a smooth polynomial'}."
    )


def _rivals(study: Study) -> str:
    tuned = (
        f"were tuned by {study.trials} trials of Bayesian optimisation (tree-structured Parzen), each scored "
        f"by {tuning.INNER_FOLDS}-fold grouped cross-validation on at most {tuning.MOST_ROWS_IN_TRIALS} training rows"
        if study.trials
        else "were not tuned"
    )
    return (
        f"The other learners had gaps filled by the median and inputs standardised, learned from at most "
        f"{tuning.MOST_ROWS:,} rows, and had their predictions clipped to the training range. All but linear or "
        f"logistic regression and extra trees have settings, which {tuned}. The response surface is ridged, and takes "
        f"the {learners.QUADRATIC_INPUTS} most correlated inputs. Each reduction learned from at most "
        f"{reductions.LANDMARKS} distinct training rows, LLE and Isomap with {reductions.NEIGHBOURS} neighbours, and "
        "placed the held-out rows with no refit. Precision, recall, F1 and AUC are means over the classes."
    )


def _explaining() -> str:
    return (
        f"SHAP values are for at most {explanation.EXPLAINED_ROWS} measured rows, and for as many virtual samples that "
        "a particle swarm spread evenly within the measured ranges. The map's come from Kernel SHAP against "
        f"{explanation.BACKGROUND_ROWS} measured rows, the forest's from Tree SHAP. No virtual sample enters a score."
    )


def _versions() -> str:
    found = [f"Python {platform.python_version()}"]
    for library in _LIBRARIES:
        try:
            found.append(f"{library} {version(library)}")
        except PackageNotFoundError:
            continue
    return f"Versions: {', '.join(found)}."
