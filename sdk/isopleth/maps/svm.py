"""The published method's surface: a support vector machine, tuned by cross-validation."""

import numpy as np
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.svm import SVC, SVR

from isopleth.maps.surface import Frame, Link, SvmSurface

MOST_ROWS = 3000
TUNING_ROWS = 400
GRID = {"C": [0.3, 3, 30], "gamma": [0.1, 0.5, 2.5]}


def fit_svm(axes: np.ndarray, targets: np.ndarray, has_classes: bool) -> SvmSurface:
    """Classes are told apart one against the rest. Rows are in a random order, so the first are a fair sample."""
    axes, targets = axes[:MOST_ROWS], targets[:MOST_ROWS]
    frame = Frame.around(axes)
    points = frame.standardise(axes)
    mean, scale = (np.zeros(targets.shape[1]), 1.0) if has_classes else (targets.mean(axis=0), targets.std() or 1.0)
    scaled = (targets - mean) / scale
    options = _tune(points[:TUNING_ROWS], scaled[:TUNING_ROWS], has_classes)
    coefficients, intercepts = np.zeros(targets.shape), 2 * scaled[0] - 1 if has_classes else scaled[0].copy()
    for column in np.flatnonzero(np.ptp(scaled, axis=0) > 0):
        machine = (SVC if has_classes else SVR)(**options).fit(points, scaled[:, column])
        coefficients[machine.support_, column], intercepts[column] = machine.dual_coef_[0], machine.intercept_[0]
    # A classifier's margins of ±1 are put on the scale of class indicators, as the smooth surface's outputs are.
    mean, scale = (mean + 0.5, 0.5) if has_classes else (mean, scale)
    kept = np.union1d(np.flatnonzero(coefficients.any(axis=1)), [0])
    return SvmSurface(
        frame=frame,
        gamma=options["gamma"],
        vectors=points[kept],
        coefficients=coefficients[kept] * scale,
        intercepts=intercepts * scale + mean,
        link=Link(),
    )


def _tune(points: np.ndarray, targets: np.ndarray, has_classes: bool) -> dict[str, float]:
    labels = targets.argmax(axis=1) if has_classes else targets[:, 0]
    folds = [fold for fold in KFold(min(5, len(points))).split(points) if np.ptp(labels[fold[0]]) > 0]
    if not folds:
        return {"C": 1.0, "gamma": 0.5}
    machine, score = (SVC(), "accuracy") if has_classes else (SVR(), "neg_mean_squared_error")
    return GridSearchCV(machine, GRID, scoring=score, cv=folds, refit=False).fit(points, labels).best_params_
