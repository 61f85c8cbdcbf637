import numpy as np
import pytest
from numpy.polynomial.chebyshev import chebvander
from scipy.stats import multivariate_normal

from isopleth.evolution.basis import WIDTH
from isopleth.evolution.chance import new_stream
from isopleth.evolution.constants import Slopes, improve_constants
from isopleth.evolution.fitness import FIRST_PRIOR, PRECISIONS, TERMS, Workspace, misfit
from isopleth.evolution.grammar import FORFEIT_NATS
from isopleth.evolution.population import Population
from isopleth.evolution.sample import Sample
from isopleth.formulas import Formula, parse_formula

NAMES = list("abcd")


def pair_of(*texts):
    return Population.of([[parse_formula(text, NAMES).nodes for text in texts]], FIRST_PRIOR).pairs[0]


def scored(pair, inputs, targets, weights=None, prior=FIRST_PRIOR):
    sample = Sample.of(inputs, targets, np.ones(len(inputs)) if weights is None else weights)
    return misfit(pair, prior, sample, Workspace.of(sample))[0]


def evidence(axes, target, prior):
    """From the process's full covariance over the rows, which the fitness never forms."""
    z = (axes - axes.mean(axis=0)) / axes.std(axis=0)
    first, second = chebvander((z / np.hypot(z, WIDTH)).T, 7)
    design = first[:, TERMS[:, 0]] * second[:, TERMS[:, 1]]
    covariance = design / PRECISIONS[prior] @ design.T + np.eye(len(z))
    centred = target - target.mean()
    amplitude = centred @ np.linalg.solve(covariance, centred) / len(z)
    flat = multivariate_normal(cov=centred.var() * np.eye(len(z))).logpdf(centred)
    return multivariate_normal(cov=amplitude * covariance).logpdf(centred) - flat


@pytest.mark.parametrize(("rows", "prior"), [(7, FIRST_PRIOR), (48, 5), (203, FIRST_PRIOR), (203, len(PRECISIONS) - 1)])
def test_misfit_is_the_gaussian_processs_evidence(rows, prior):
    random = np.random.default_rng(rows)
    inputs = random.uniform(1, 3, (rows, 4))
    a, b, c, d = inputs.T
    target = np.sin(a * b) + c / d + random.normal(0, 0.4, rows)
    expected = -evidence(np.column_stack([a * b, c / d]), target, prior)
    assert scored(pair_of("a*b", "c/d"), inputs, target[:, None], prior=prior) == pytest.approx(expected, abs=0.15)


def test_a_weight_of_two_is_the_row_twice():
    inputs = np.random.default_rng(1).uniform(1, 3, (40, 4))
    target, pair, repeats = inputs[:, :1] * inputs[:, 2:3], pair_of("a", "b + c"), 1 + np.arange(40) % 2
    twice = scored(pair, inputs.repeat(repeats, axis=0), target.repeat(repeats, axis=0))
    assert scored(pair, inputs, target, repeats.astype(float)) == pytest.approx(twice, abs=0.01)


def test_two_classes_score_as_one_indicator():
    inputs = np.random.default_rng(2).uniform(1, 3, (60, 4))
    labels, pair = (inputs[:, 0] > inputs[:, 1]).astype(int), pair_of("a", "b")
    assert scored(pair, inputs, np.eye(2)[labels]) == pytest.approx(
        scored(pair, inputs, labels[:, None] * 1.0), abs=0.01
    )


def test_constant_and_twin_axes_lose():
    inputs = np.random.default_rng(3).uniform(1, 3, (60, 4))
    assert scored(pair_of("a/a", "b"), inputs, inputs[:, 1:2]) == np.inf
    assert scored(pair_of("b", "log(b)"), inputs, inputs[:, 1:2]) > FORFEIT_NATS / 2


@pytest.mark.parametrize("targets", [1, 2])
def test_a_few_steps_find_the_constants(targets):
    inputs = np.random.default_rng(4).uniform(1, 3, (200, 4))
    u, v = inputs[:, 0] + 0.7 * inputs[:, 1], inputs[:, 2] - 1.6 * inputs[:, 3]
    sample = Sample.of(inputs, np.column_stack([np.sin(u) + np.tanh(v + 1), u * v / 9])[:, :targets], np.ones(200))
    space, slopes, stream = Workspace.of(sample), Slopes.of(sample), new_stream(0)
    pair = pair_of("a + 0.4*b", "c - 1.1*d")
    for _ in range(8):
        misfit(pair, 3, sample, space)
        assert improve_constants(pair, 3, 0, sample, space, slopes, stream)
        pair = slopes.pair.copy()
    found = [Formula.from_nodes(tree, NAMES).operands[1].weight for tree in pair]
    assert found == pytest.approx([0.7, -1.6], abs=0.04)
