"""scikit-learn estimators."""

from isopleth.estimators.maps import MapClassifier, MapRegressor

__all__ = ["MapClassifier", "MapRegressor"]
