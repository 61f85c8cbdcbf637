"""Two short formulas and a map from a sheet of measured alloys."""

from importlib import import_module
from typing import Any

from isopleth import errors

# Loaded on first use, so that `isopleth --help` does not wait for numba and scikit-learn.
_HOMES = {
    "AlloyDescriptors": "isopleth.alloys.transformer",
    "Client": "isopleth.client",
    "EquationRegressor": "isopleth.estimators.equation",
    "MapClassifier": "isopleth.estimators",
    "MapRegressor": "isopleth.estimators",
    "load": "isopleth.models",
}
__all__ = ["errors", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'isopleth' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
