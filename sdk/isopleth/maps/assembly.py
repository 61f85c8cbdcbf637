"""Putting finished maps together as a fit; and fits whose formulas are given, which need no search."""

from collections.abc import Sequence

import numpy as np

from isopleth.errors import unknown_name
from isopleth.maps.atlas import ATLAS_ROWS
from isopleth.maps.fit import Choice, MapFit, SearchRecord
from isopleth.maps.front import Finishing
from isopleth.maps.map import Map, Pair, locate
from isopleth.maps.surfacing import fit_surface
from isopleth.maps.training import Source

SPREAD_ROWS = 256


def assemble(source: Source, front: Sequence[Choice], atlas: Sequence[Map], search: SearchRecord) -> MapFit:
    """The last of the front is the pick. Formulas may be over any columns; they are rebound to the source's."""
    front = [choice.model_copy(update={"map": _rebound(choice.map, source.names)}) for choice in front]
    used = _inputs([choice.map.formulas for choice in front])
    samples = source.gather(np.arange(len(source.target)), used).inputs
    fit = MapFit(
        names=source.names,
        classes=source.classes,
        low=source.ranges.low,
        high=source.ranges.high,
        fill=source.ranges.median,
        front=tuple(front),
        pick=len(front) - 1,
        atlas=tuple(_rebound(each, source.names) for each in atlas),
        usual_spread=0.0,
        search=search,
        samples=dict(zip(used, samples.T, strict=True)),
        target=source.target,
    )
    spread = fit.spread(np.asarray(source.inputs[:: -(-len(samples) // SPREAD_ROWS)], dtype=float))
    return fit.model_copy(update={"usual_spread": float(np.sqrt((spread**2).mean()))})


def fit_given(pairs: Sequence[Pair], atlas_pairs: Sequence[Pair], source: Source, svm: bool) -> MapFit:
    names = _inputs([*pairs, *atlas_pairs])
    for name in names:
        if name not in source.names:
            raise unknown_name("input", name, source.names)
    training = source.gather(np.random.default_rng(0).permutation(len(source.target)), names)
    finishing = Finishing(training, None, svm, keep_order=True)
    front = [Choice.model_validate(finishing.choice(_over(pair, names))) for pair in pairs]
    charted, atlas = training.head(ATLAS_ROWS), []
    for pair in (_over(pair, names) for pair in atlas_pairs):
        surface = fit_surface(
            locate(pair, charted.inputs, training.ranges), charted.targets, np.ones(len(charted.targets))
        )
        atlas.append(Map(formulas=pair, surface=surface.model_copy(update={"link": front[-1].map.surface.link})))
    search = SearchRecord(history=np.empty((0, 2)), input_counts=np.zeros(len(source.names)), evaluations=0, epochs=0)
    return assemble(source, front, atlas, search)


def refit_surfaces(
    fit: MapFit,
    inputs: np.ndarray,
    names: Sequence[str],
    target: np.ndarray,
    *,
    classes: Sequence[str] | None = None,
    groups: np.ndarray | None = None,
) -> MapFit:
    """The same formulas, with surfaces fitted to other rows."""
    source = Source.of(inputs, names, target, classes, groups)
    pairs, atlas_pairs = [choice.map.formulas for choice in fit.front], [each.formulas for each in fit.atlas]
    return fit_given(pairs, atlas_pairs, source, fit.map.surface.kind == "svm").choose(fit.pick)


def _inputs(pairs: Sequence[Pair]) -> list[str]:
    return list(dict.fromkeys(name for pair in pairs for formula in pair for name in formula.inputs))


def _over(pair: Pair, names: Sequence[str]) -> Pair:
    return pair[0].over(names), pair[1].over(names)


def _rebound(map_: Map, names: Sequence[str]) -> Map:
    return map_.model_copy(update={"formulas": _over(map_.formulas, names)})
