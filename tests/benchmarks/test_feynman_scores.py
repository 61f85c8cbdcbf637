import numpy as np
import pytest

pytest.importorskip("zss")

from benchmarks.feynman_scores import judge
from benchmarks.feynman_tables import read_expression

INPUTS = 10 ** np.random.default_rng(0).uniform(-1, 1, (200, 3))


@pytest.mark.parametrize(
    ("found", "truth", "recovered", "distance"),
    [
        ("-3.01*x0/(x1 - 3.02)", "x0/(1 - x1/3)", True, 0),
        ("2e-7 + 1.000001*mul(x0, sin(0.99999*x1))", "x0*sin(x1)", True, 0),
        ("x0*x2", "x0*x1", False, 1 / 3),
        ("x0*x1 + 0.5*x0", "x0*x1", False, 1),
        ("x0*(1 + 1e-4*x1)", "x0/(1 - 1e-4*x1)", False, 2 / 9),
    ],
)
def test_only_the_true_form_counts_as_recovered(found, truth, recovered, distance):
    assert judge(read_expression(found), read_expression(truth), INPUTS) == (recovered, pytest.approx(distance))
