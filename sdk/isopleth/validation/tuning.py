"""Tune a learner on a split's training rows by Bayesian optimisation, then predict its test rows."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import optuna
from scipy.special import softmax
from sklearn import config_context
from sklearn.base import BaseEstimator, clone
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from isopleth.plans import Plan, Record, Round
from isopleth.validation.examples import Examples, Split
from isopleth.validation.learners import Learner, Recipe

TRIALS, INNER_FOLDS = 15, 3
# Trials run in batches so that they spread over cores: the recipe's own settings and five at random, then guided ones.
_FIRST_BATCH, _BATCH = 6, 3
MOST_ROWS, MOST_ROWS_IN_TRIALS = 5000, 500
_LABEL = "Fitting other methods"
_FARTHEST = 1e6  # standard deviations; trees work in single precision


class Tuning(NamedTuple):
    seed: int
    trials: int = TRIALS  # with none, a learner keeps its recipe's settings


def predict_with(learner: Learner, split: Split, tuning: Tuning) -> Plan[np.ndarray]:
    """The test rows' values (n,), kept within the training range, or their class scores (n, k)."""
    split = standardised(replace(split, train=split.train.at_most(MOST_ROWS, tuning.seed)))
    recipe = learner(split.train)
    best = yield from _search(recipe, split.train.at_most(MOST_ROWS_IN_TRIALS, tuning.seed), tuning)
    [record] = yield Round([partial(_final, _configured(recipe, best, tuning.seed), split)], _LABEL, 1)
    return record["predicted"]


def standardised(split: Split) -> Split:
    """Gaps filled by the median and inputs brought to one scale, both as in the training rows."""
    steps = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler())
    train, test = (np.where(np.isfinite(inputs), inputs, np.nan) for inputs in (split.train.inputs, split.test))
    scaled = steps.fit_transform(train)
    return split.recast(scaled, steps.transform(test).clip(-_FARTHEST, _FARTHEST), *split.train.names)


def _search(recipe: Recipe, rows: Examples, tuning: Tuning) -> Plan[dict[str, Any]]:
    if not tuning.trials or not recipe.space or len(np.unique(rows.groups)) < INNER_FOLDS:
        return {}
    study = _new_study(recipe, tuning.seed)
    splits = list(rows.splits(INNER_FOLDS, tuning.seed))
    for start, end in pairwise([0, *range(_FIRST_BATCH, tuning.trials, _BATCH), tuning.trials]):
        trials = [study.ask(dict(recipe.space)) for _ in range(start, end)]
        learners = [_configured(recipe, {**trial.params, **recipe.in_trials}, tuning.seed) for trial in trials]
        records = yield Round([partial(_trial, each, splits) for each in learners], _LABEL, 0.9 * end / tuning.trials)
        for trial, record in zip(trials, records, strict=True):
            study.tell(trial, record["loss"])
    return study.best_params


def _new_study(recipe: Recipe, seed: int) -> optuna.Study:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(n_startup_trials=_FIRST_BATCH, seed=seed))
    defaults = recipe.estimator.get_params()
    study.enqueue_trial({name: defaults[name] for name in recipe.space})
    return study


def _configured(recipe: Recipe, settings: Mapping[str, Any], seed: int) -> BaseEstimator:
    seeds = {name: seed for name in recipe.estimator.get_params() if name.endswith("random_state")}
    return clone(recipe.estimator).set_params(**settings, **seeds)


def _trial(learner: BaseEstimator, splits: list[tuple[Examples, Examples]]) -> Record:
    """Wrong answers, or squared error, summed over the inner folds."""
    loss = 0.0
    for train, test in splits:
        predicted = _fit_and_predict(learner, train, test.inputs)
        loss += np.sum(predicted.argmax(axis=1) != test.target if test.classes else (predicted - test.target) ** 2)
    return {"loss": float(loss)}


def _final(learner: BaseEstimator, split: Split) -> Record:
    predicted = _fit_and_predict(learner, split.train, split.test)
    if not np.isfinite(predicted).all():
        raise FloatingPointError("some predictions are not finite")
    return {"predicted": predicted}


@config_context(assume_finite=True, skip_parameter_validation=True)  # an ensemble would check again for each tree
def _fit_and_predict(learner: BaseEstimator, train: Examples, inputs: np.ndarray) -> np.ndarray:
    if train.classes:
        return _class_scores(clone(learner), train, inputs, len(train.classes))
    centre, scale = train.target.mean(), train.target.std() or 1.0
    predicted = clone(learner).fit(train.inputs, (train.target - centre) / scale).predict(inputs)
    return np.clip(centre + scale * predicted.astype(float), train.target.min(), train.target.max())


def _class_scores(learner: BaseEstimator, train: Examples, inputs: np.ndarray, count: int) -> np.ndarray:
    """A column for every class, also for one that these training rows lack."""
    present, codes = np.unique(train.target.astype(int), return_inverse=True)
    scores = np.zeros((len(inputs), count))
    scores[:, present] = _probabilities(learner.fit(train.inputs, codes), inputs) if len(present) > 1 else 1
    return scores


def _probabilities(learner: BaseEstimator, inputs: np.ndarray) -> np.ndarray:
    if hasattr(learner, "predict_proba"):
        return learner.predict_proba(inputs)
    margins = learner.decision_function(inputs)  # an SVM's: they rank the rows and classes, which is all a score needs
    return softmax(np.column_stack([-margins, margins]) if margins.ndim == 1 else margins, axis=1)
