"""Descriptors as a scikit-learn transformer."""

import warnings
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from isopleth.alloys.catalog import Choice, catalog
from isopleth.alloys.compositions import Basis, Compositions
from isopleth.alloys.descriptors import compute
from isopleth.alloys.elements import ElementProperty, builtin_table, symbol
from isopleth.alloys.notation import parse_alloy
from isopleth.errors import InputError, unknown_name


class AlloyDescriptors(TransformerMixin, BaseEstimator):
    """Alloy names, or a DataFrame with a column of amounts for each element, as descriptors. NaN is unknown.

    `descriptors` is "all", "classic" or a list of names. `basis` is that of the columns, and of names such as
    Ti-6Al-4V. `elements` adds your own properties. The output's columns depend on these alone, not on the data.
    """

    def __init__(
        self,
        descriptors: Choice | Sequence[str] = "all",
        basis: Basis | None = None,
        elements: Sequence[ElementProperty] = (),
    ) -> None:
        self.descriptors = descriptors
        self.basis = basis
        self.elements = elements

    def fit(self, X: Any, y: Any = None) -> Self:
        if self.basis not in (None, "at", "wt"):
            raise unknown_name("basis", str(self.basis), ("at", "wt"))
        self.table_ = builtin_table().extended(self.elements)
        entries = {entry.name: entry for entry in catalog(self.table_)}
        choices: dict[str, list[str]] = {
            "all": list(entries),
            "classic": [e.name for e in catalog(self.table_, "classic")],
        }
        names = (
            choices.get(self.descriptors, [self.descriptors]) if isinstance(self.descriptors, str) else self.descriptors
        )
        if unknown := [name for name in names if name not in entries]:
            raise unknown_name("descriptor", unknown[0], entries)
        self.entries_ = [entries[name] for name in names]
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        has_amounts = hasattr(X, "columns") and all(dtype.kind in "fiu" for dtype in X.dtypes)
        compositions = self._from_amounts(X) if has_amounts else self._from_names(np.asarray(X, dtype=object))
        return compute([entry.descriptor for entry in self.entries_], self.table_, compositions)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array([entry.name for entry in self.entries_], dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        return tags

    def _from_amounts(self, frame: Any) -> Compositions:
        if self.basis is None:
            raise InputError('Columns of amounts need basis="at" or basis="wt".')
        amounts = frame.to_numpy(dtype=float, na_value=0)
        totals = amounts.sum(axis=1)
        if len(faulty := np.flatnonzero((amounts < 0).any(axis=1) | (totals == 0) | np.isinf(totals))):
            raise InputError(f"Row {faulty[0] + 1} needs finite amounts, none negative and not all zero.")
        return Compositions.of([symbol(str(name)) for name in frame.columns], amounts, self.basis)

    def _from_names(self, names: np.ndarray) -> Compositions:
        if names.size != len(names):
            raise InputError("Expected one column of alloy names, or a DataFrame with a column for each element.")
        places: dict[str, int] = {}
        codes = np.array([places.setdefault(str(name), len(places)) for name in names.ravel()], dtype=int)
        alloys = [parse_alloy(name, self.basis) for name in places]
        for name, alloy in zip(places, alloys, strict=True):
            for note in alloy.notes:
                warnings.warn(f"{note}: {name!r}.", stacklevel=2)
        return Compositions.of_alloys(alloys).take(codes)
