"""The published method of two-dimensional symbolic features, rebuilt on DEAP.

From the paper: pairs of formulas over + − × ÷, ten-fold cross-validation of an SVM as the fitness, 100 generations.
The population, the rates, the height limit and the SVM's settings in the search are our choices.
"""

import operator
import random
from collections.abc import Callable
from functools import partial

import numpy as np
import sklearn
from deap import algorithms, base, gp, tools
from sklearn.svm import SVC, SVR

from isopleth.validation.examples import Examples, deal_folds

GENERATIONS = 100
POPULATION = 50
CROSSOVER_RATE, MUTATION_RATE = 0.5, 0.2
MOST_HEIGHT = 6
FOLDS = 10


class _Loss(base.Fitness):
    weights = (-1.0,)


class _Pair(list[gp.PrimitiveTree]):
    def __init__(self, trees: list[gp.PrimitiveTree]) -> None:
        super().__init__(trees)
        self.fitness = _Loss()


def evolve_pair(rows: Examples, seed: int, generations: int = GENERATIONS) -> Callable[[np.ndarray], np.ndarray]:
    """The best pair met, as a function from inputs to its two values."""
    random.seed(seed)  # DEAP has no other source
    primitives = _primitives(len(rows.names))
    fold = deal_folds(rows.groups, rows.target if rows.classes else None, FOLDS, seed)
    losses: dict[tuple[str, ...], float] = {}

    def axes(pair: _Pair, inputs: np.ndarray) -> np.ndarray:
        return np.column_stack([gp.compile(tree, primitives)(*inputs.T) for tree in pair])

    def loss(pair: _Pair) -> tuple[float]:
        if (text := tuple(map(str, pair))) not in losses:
            losses[text] = svm_loss(axes(pair, rows.inputs), rows, fold)
        return (losses[text],)

    toolbox, best = _toolbox(primitives), tools.HallOfFame(1)
    toolbox.register("evaluate", loss)
    founders = [_Pair([gp.PrimitiveTree(gp.genHalfAndHalf(primitives, 1, 3)) for _ in "xy"]) for _ in range(POPULATION)]
    algorithms.eaSimple(founders, toolbox, CROSSOVER_RATE, MUTATION_RATE, generations, halloffame=best, verbose=False)
    return partial(axes, best[0])


def svm_loss(axes: np.ndarray, rows: Examples, fold: np.ndarray) -> float:
    """The share of wrong classes, or of the variance left unexplained, over the folds."""
    spread = axes.std(axis=0)
    if not (np.isfinite(spread) & (spread > 0)).all():
        return np.inf
    axes = (axes - axes.mean(axis=0)) / spread
    target = rows.target if rows.classes else (rows.target - rows.target.mean()) / rows.target.std()
    predicted, svm = np.empty(len(rows)), (SVC if rows.classes else SVR)(C=10, gamma=0.5)
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        for test in fold == np.unique(fold)[:, None]:
            predicted[test] = svm.fit(axes[~test], target[~test]).predict(axes[test])
    return float(np.mean(predicted != target if rows.classes else (predicted - target) ** 2))


def _primitives(inputs: int) -> gp.PrimitiveSet:
    primitives = gp.PrimitiveSet("axis", inputs)
    for function in (operator.add, operator.sub, operator.mul, _divide):
        primitives.addPrimitive(function, 2)
    return primitives


def _divide(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    return np.divide(top, bottom, out=np.ones(len(top)), where=bottom != 0)


def _toolbox(primitives: gp.PrimitiveSet) -> base.Toolbox:
    limited = gp.staticLimit(operator.attrgetter("height"), MOST_HEIGHT)

    def mate(one: _Pair, other: _Pair) -> tuple[_Pair, _Pair]:
        axis = random.randrange(2)
        one[axis], other[axis] = limited(gp.cxOnePoint)(one[axis], other[axis])
        return one, other

    def mutate(pair: _Pair) -> tuple[_Pair]:
        axis = random.randrange(2)
        [pair[axis]] = limited(gp.mutUniform)(pair[axis], expr=partial(gp.genGrow, min_=0, max_=2), pset=primitives)
        return (pair,)

    toolbox = base.Toolbox()
    toolbox.register("mate", mate)
    toolbox.register("mutate", mutate)
    toolbox.register("select", tools.selTournament, tournsize=3)
    return toolbox
