"""The usual learners, each with the settings worth tuning. Their inputs and targets arrive standardised."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution
from sklearn import ensemble, linear_model
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectKBest, f_classif, f_regression
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from isopleth.errors import import_extra
from isopleth.validation.examples import Examples

QUADRATIC_INPUTS = 20


@dataclass(frozen=True)
class Recipe:
    estimator: BaseEstimator
    space: Mapping[str, BaseDistribution] = field(default_factory=dict)
    in_trials: Mapping[str, Any] = field(default_factory=dict)  # cheaper settings that rank the trials as well


type Learner = Callable[[Examples], Recipe]


def linear(rows: Examples) -> Recipe:
    return Recipe(linear_model.LogisticRegression(alpha=0) if rows.classes else linear_model.LinearRegression())


def ridge(rows: Examples) -> Recipe:
    if rows.classes:
        return Recipe(linear_model.LogisticRegression(max_iter=300), {"alpha": _log(1e-3, 1e3)})
    return Recipe(linear_model.Ridge(), {"alpha": _log(1e-3, 1e4)})


def lasso(rows: Examples) -> Recipe:
    return _sparse(rows, l1_ratio=1, space={})


def elastic_net(rows: Examples) -> Recipe:
    return _sparse(rows, l1_ratio=0.5, space={"l1_ratio": FloatDistribution(0.05, 0.95)})


def quadratic(rows: Examples) -> Recipe:
    """A response surface. Its terms grow with the square of the inputs, so it is screened and ridged."""
    screen = SelectKBest(f_classif if rows.classes else f_regression, k=min(QUADRATIC_INPUTS, len(rows.names)))
    last = ridge(rows)
    steps = [("screen", screen), ("terms", PolynomialFeatures()), ("scale", StandardScaler()), ("fit", last.estimator)]
    return Recipe(Pipeline(steps), {f"fit__{name}": values for name, values in last.space.items()})


def neighbours(rows: Examples) -> Recipe:
    most = int(np.clip(len(np.unique(rows.groups)) // 3, 1, 25))
    learner = (KNeighborsClassifier if rows.classes else KNeighborsRegressor)(min(5, most))
    weights = CategoricalDistribution(["uniform", "distance"])
    return Recipe(learner, {"n_neighbors": IntDistribution(1, most, log=True), "weights": weights})


def tree(rows: Examples) -> Recipe:
    learner = (DecisionTreeClassifier if rows.classes else DecisionTreeRegressor)(max_depth=8, min_samples_leaf=3)
    return Recipe(learner, {"max_depth": IntDistribution(2, 16), "min_samples_leaf": IntDistribution(1, 16, log=True)})


def svm(rows: Examples) -> Recipe:
    gamma = 1 / len(rows.names)
    learner = SVC(C=10, gamma=gamma) if rows.classes else SVR(C=10, gamma=gamma)
    return Recipe(learner, {"C": _log(0.3, 300), "gamma": _log(gamma / 100, gamma * 10)})


def network(rows: Examples) -> Recipe:
    learner = (MLPClassifier if rows.classes else MLPRegressor)(
        hidden_layer_sizes=24, solver="lbfgs", alpha=1, max_iter=150
    )
    return Recipe(learner, {"hidden_layer_sizes": IntDistribution(4, 48, log=True), "alpha": _log(1e-3, 30)})


def forest(rows: Examples) -> Recipe:
    learner = ensemble.RandomForestClassifier if rows.classes else ensemble.RandomForestRegressor
    space = {"max_features": _log(0.1, 1), "min_samples_leaf": IntDistribution(1, 8, log=True)}
    return Recipe(learner(200, max_features=0.33), space, {"n_estimators": 24})


def extra_trees(rows: Examples) -> Recipe:
    return Recipe((ensemble.ExtraTreesClassifier if rows.classes else ensemble.ExtraTreesRegressor)())


def boosting(rows: Examples) -> Recipe:
    learner = ensemble.GradientBoostingClassifier if rows.classes else ensemble.GradientBoostingRegressor
    space = {"learning_rate": _log(0.02, 0.3), "max_depth": IntDistribution(2, 5), "max_features": _log(0.1, 0.6)}
    return Recipe(learner(max_features=0.33), space)


def adaboost(rows: Examples) -> Recipe:
    learner = ensemble.AdaBoostClassifier if rows.classes else ensemble.AdaBoostRegressor
    member = tree(rows).estimator.set_params(max_depth=4, max_features=0.5)
    space = {"learning_rate": _log(0.05, 1.5), "estimator__max_depth": IntDistribution(1, 8)}
    return Recipe(learner(member), space)


def xgboost(rows: Examples) -> Recipe:
    library = import_extra("xgboost", "study")
    learner = library.XGBClassifier if rows.classes else library.XGBRegressor
    settings = {"learning_rate": 0.1, "max_depth": 4, "colsample_bytree": 0.5, "subsample": 0.8, "max_bin": 64}
    space = {"learning_rate": _log(0.02, 0.3), "max_depth": IntDistribution(2, 6), "colsample_bytree": _log(0.2, 1)}
    return Recipe(learner(n_estimators=150, n_jobs=1, **settings), space)


def _sparse(rows: Examples, l1_ratio: float, space: Mapping[str, BaseDistribution]) -> Recipe:
    if rows.classes:
        learner = linear_model.LogisticRegression(solver="saga", l1_ratio=l1_ratio, tol=1e-3)
        return Recipe(learner, {"alpha": _log(1e-2, 1e2), **space})
    return Recipe(linear_model.ElasticNet(0.01, l1_ratio=l1_ratio), {"alpha": _log(1e-4, 1), **space})


def _log(low: float, high: float) -> FloatDistribution:
    return FloatDistribution(low, high, log=True)
