"""Tune a learner on a split's training rows by Bayesian optimisation, then predict its test rows."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import optuna
from scipy.special import softmax
from sklearn.base import BaseEstimator, clone
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from isopleth.plans import Plan, Record, Round
from isopleth.validation.examples import Examples, Split
from isopleth.validation.learners import Learner, Recipe

# Trials run in batches so that they spread over cores: the recipe's own settings and five at random, then guided ones.
BATCHES = (6, 3, 3, 3)
TRIALS = sum(BATCHES)
INNER_FOLDS = 3
MOST_ROWS, MOST_ROWS_IN_TRIALS = 5000, 600
_FARTHEST = 1e6  # standard deviations; trees work in single precision


def predict_with(learner: Learner, split: Split, seed: int, *, tune: bool = True) -> Plan[np.ndarray]:
    """The test rows' values (n,), kept within the training range, or their class scores (n, k)."""
    split = standardised(replace(split, train=split.train.at_most(MOST_ROWS, seed)))
    recipe = learner(split.train)
    best = yield from _search(recipe, split.train.at_most(MOST_ROWS_IN_TRIALS, seed) if tune else None, seed)
    [record] = yield Round([partial(_final, _configured(recipe, best, seed), split)], "Fitting", 1)
    return record["predicted"]


def standardised(split: Split) -> Split:
    """Gaps filled by the median and inputs brought to one scale, both as in the training rows."""
    steps = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler())
    train, test = (np.where(np.isfinite(inputs), inputs, np.nan) for inputs in (split.train.inputs, split.test))
    scaled = steps.fit_transform(train)
    return split.recast(scaled, steps.transform(test).clip(-_FARTHEST, _FARTHEST), *split.train.names)


def _search(recipe: Recipe, rows: Examples | None, seed: int) -> Plan[dict[str, Any]]:
    if rows is None or not recipe.space or len(np.unique(rows.groups)) < INNER_FOLDS:
        return {}
    study = _new_study(recipe, seed)
    splits = list(rows.splits(INNER_FOLDS, seed))
    for step, size in enumerate(BATCHES, start=1):
        trials = [study.ask(dict(recipe.space)) for _ in range(size)]
        learners = [_configured(recipe, {**trial.params, **recipe.in_trials}, seed) for trial in trials]
        tasks = [partial(_trial, learner, splits) for learner in learners]
        records = yield Round(tasks, "Tuning", sum(BATCHES[:step]) / (TRIALS + 2))
        for trial, record in zip(trials, records, strict=True):
            study.tell(trial, record["loss"])
    return study.best_params


def _new_study(recipe: Recipe, seed: int) -> optuna.Study:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(n_startup_trials=BATCHES[0], seed=seed))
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
