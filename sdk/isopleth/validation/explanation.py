"""SHAP values of the map, per input and per element, and of a forest as a second opinion."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from isopleth.alloys import Compositions
from isopleth.errors import import_extra
from isopleth.models import TargetModel
from isopleth.plans import Plan, Record, Round
from isopleth.tables import Samples
from isopleth.validation.examples import Examples, Split, some_rows
from isopleth.validation.stages import Failure, by_name
from isopleth.validation.tuning import standardised
from isopleth.validation.virtual import virtual_samples

EXPLAINED_ROWS, BACKGROUND_ROWS = 100, 16
_MOST_FOREST_ROWS = 2000


@dataclass(frozen=True)
class Attribution:
    names: list[str]
    values: np.ndarray  # a row for each sample, a column for each name; NaN where it is no number
    effects: np.ndarray  # likewise, in the target's unit or in probability
    labels: list[str]

    @property
    def strengths(self) -> np.ndarray:
        return np.abs(self.effects).mean(axis=0)

    @property
    def order(self) -> np.ndarray:
        return np.argsort(-self.strengths, kind="stable")


# By "inputs", "elements" or "forest", and then by "real" or "virtual".
type Explanations = dict[str, dict[str, Attribution] | Failure]


def explained_class(model: TargetModel) -> int:
    """The second of two classes, or the commonest of several."""
    return 1 if len(model.fit.classes or ()) == 2 else int(np.bincount(model.fit.target.astype(int)).argmax())


def explain(model: TargetModel, rows: Examples, seed: int) -> Plan[Explanations]:
    real, shown = model.rows.samples, some_rows(len(rows), EXPLAINED_ROWS, seed)
    background = real.take(some_rows(len(rows), BACKGROUND_ROWS, seed + 1))
    sets = {"real": real.take(shown), "virtual": virtual_samples(real, EXPLAINED_ROWS, seed)}
    labels = {"real": [model.rows.labels[row] for row in shown], "virtual": _virtual_names(sets["virtual"])}
    views: dict[str, Callable[[Samples], Record]] = {"inputs": partial(_by_input, model, background, seed)}
    if real.compositions is not None:
        views["elements"] = partial(_by_element, model, background, seed)
    views["forest"] = partial(_by_forest, model, rows.at_most(_MOST_FOREST_ROWS, seed), seed)

    def attribute(view: Callable[[Samples], Record]) -> Plan[dict[str, Attribution]]:
        records = yield Round([partial(view, samples) for samples in sets.values()], "Explaining", 1)
        return {which: Attribution(**record, labels=labels[which]) for which, record in zip(sets, records, strict=True)}

    return (yield from by_name({name: attribute(view) for name, view in views.items()}, 1))


def _virtual_names(samples: Samples) -> list[str]:
    names = range(1, len(samples) + 1) if samples.compositions is None else samples.compositions.names()
    return [f"virtual: {name}" for name in names]


def _by_input(model: TargetModel, background: Samples, seed: int, samples: Samples) -> Record:
    inputs = model.rules.matrix(Samples.joined([background, samples]), model.map_inputs)
    used = list(model.fit.used)

    def predict(columns: Mapping[str, np.ndarray]) -> np.ndarray:
        mixed = np.column_stack(list(columns.values()))
        full = np.zeros((len(mixed), inputs.shape[1]))
        full[:, used] = mixed
        return _answer(model, full)

    return _shapley({model.fit.names[index]: inputs[:, index] for index in used}, predict, len(background), seed)


def _by_element(model: TargetModel, background: Samples, seed: int, samples: Samples) -> Record:
    """An element that is taken out gets a background row's content; the alloy is then brought back to 100 %."""
    both = Samples.joined([background, samples])
    assert both.compositions is not None
    elements, usual = both.compositions.elements, both.compositions.at.mean(axis=0)
    headers = dict.fromkeys(filter(None, (model.rules.inputs[index].column for index in model.fit.used)))
    settings = {f"{header} " if header in elements else header: header for header in headers}

    def predict(columns: Mapping[str, np.ndarray]) -> np.ndarray:
        amounts = np.column_stack([columns[element] for element in elements])
        alloys = Compositions.of(elements, np.where(amounts.any(axis=1, keepdims=True), amounts, usual), "at")
        mixed = Samples(len(amounts), alloys, {header: columns[name] for name, header in settings.items()})
        return _answer(model, model.rules.matrix(mixed, model.map_inputs))

    players = dict(zip(elements, both.compositions.percent("at").T, strict=True))
    players |= {name: both.values[header] for name, header in settings.items()}
    return _shapley(players, predict, len(background), seed)


def _by_forest(model: TargetModel, rows: Examples, seed: int, samples: Samples) -> Record:
    shap = import_extra("shap", "study")
    inputs = model.rules.matrix(samples)[:, np.isin(model.rules.names, rows.names)]
    split = standardised(Split(rows, inputs))
    kind = RandomForestClassifier if rows.classes else RandomForestRegressor
    target = rows.target == explained_class(model) if rows.classes else rows.target
    forest = kind(100, max_features=0.33, max_depth=12, random_state=seed).fit(split.train.inputs, target)
    effects = shap.TreeExplainer(forest).shap_values(split.test)
    return {"names": list(rows.names), "values": inputs, "effects": effects[..., -1] if rows.classes else effects}


def _answer(model: TargetModel, inputs: np.ndarray) -> np.ndarray:
    predicted = model.fit.predict(inputs)
    return predicted[:, explained_class(model)] if model.fit.classes else predicted


def _shapley(
    players: Mapping[str, np.ndarray],
    predict: Callable[[Mapping[str, np.ndarray]], np.ndarray],
    background: int,
    seed: int,
) -> Record:
    """Kernel SHAP for the rows after the first `background`.

    The explainer is given each value's place among its column's distinct values. So text can be a player, and trace
    contents are not taken for equal.
    """
    shap = import_extra("shap", "study")
    levels, codes = zip(*(np.unique(cells, return_inverse=True) for cells in players.values()), strict=True)
    table = np.column_stack(codes).astype(float)

    def from_codes(mixed: np.ndarray) -> np.ndarray:
        return predict({name: own[at] for name, own, at in zip(players, levels, mixed.T.astype(int), strict=True)})

    np.random.seed(seed)  # noqa: NPY002  # the explainer draws from the global state, which is why tasks are isolated
    explainer = shap.KernelExplainer(from_codes, table[:background])
    # A row at a time: for a table it starts a progress bar, whose lock outlives the process.
    effects = np.array(
        [explainer.shap_values(row, nsamples=4 * len(players) + 64, l1_reg=False) for row in table[background:]]
    )
    numbers = [np.full(len(cells), np.nan) if cells.dtype == object else cells for cells in players.values()]
    return {"names": list(players), "values": np.column_stack(numbers)[background:], "effects": effects}
