"""The tape computes what numpy does, and no point's merits exceed the bounds of its box."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isopleth.alloys.arithmetic import FINISH
from isopleth.design import Space
from isopleth.design.brief import Brief
from isopleth.design.enclosures import Enclosure, x_log_x
from isopleth.design.forecast import Forecast
from isopleth.design.programs import box_program, point_program, traced
from isopleth.design.tracing import Trace
from isopleth.formulas import Formula
from tests.support.alloy_models import hardness_model, phase_model

PAIRS = [
    ("Al + 0.1*Ti**2 + sqrt(dH_rms) + VEC_local", "log(omega + 1) + Lambda - process_CAST"),
    ("chi_range*E_range/Tm_mean + dchi", "exp(-0.01*test_T)*G_mis + 0.01*r_var + sin(VEC)"),
    (
        "sqrt(48 - Al)/(Tm_mean - 300) + log(10.5 - VEC)",
        "log(Cr + 0.5*Ni - 0.2*process_POWDER + 1.1) + cos(dS_mix)/(nd_mean + 1)",
    ),
]
SPACES = [
    Space(vary=dict.fromkeys(["Al", "Cr", "Ni", "Cu", "Ti"], (0, 100)), step=10, set={"process": "CAST,POWDER,ANNEAL"}),
    Space(vary={"C": "0:8:2", "Cr": "0:60:6", "Pu": "0:90:15"}, balance="Ni", basis="wt", set={"test_T": "25,90,600"}),
    Space(vary={"Al": "8:14", "Cr": "20:26", "Ti": "3"}, balance="Ni", set={"test_T": "0:900:100"}),
]


def check_programs(brief):
    grid, points, boxes = brief.grid, point_program(brief), box_program(brief)
    every = grid.all_points()
    expected, computed = Forecast.of(brief, every).merits, points(every.T).T
    allowed = expected[:, 0] > -np.inf
    assert np.array_equal(computed[:, 0] > -np.inf, allowed)
    np.testing.assert_allclose(computed[allowed], expected[allowed], atol=1e-6)
    level, slack = grid.root, []
    while len(level := level[:: 1 + len(level) // 40]):
        for box, bounds in zip(level, boxes(level.reshape(len(level), -1).T).T, strict=True):
            inside = expected[((every >= box[0]) & (every <= box[1])).all(axis=1) & allowed]
            assert (inside <= bounds + 1e-9).all()
            slack += list(bounds[-1] - inside[:, -1]) * (len(inside) == 1)
        level = grid.halve(level[grid.volumes(level) > 1], 1 / grid.spans)
    assert np.median(slack or 0) < 0.3, "the bounds hold, but would skip nothing"
    return allowed


@pytest.mark.parametrize("space", range(len(SPACES)))
@pytest.mark.parametrize("pair", range(len(PAIRS)))
def test_every_descriptor_operator_and_setting(pair, space):
    anywhere = (pair + space) % 3 != 1
    allowed = check_programs(Brief.of([hardness_model(*PAIRS[pair])], SPACES[space], ["max:HV", "HV>=400"], anywhere))
    assert allowed.all() or not anywhere


def test_only_what_the_formulas_use_is_computed():
    def length(*pair, **options):
        model = hardness_model(*pair, **options)
        return len(point_program(Brief.of([model], SPACES[0], ["max:HV"], anywhere=True)).instructions)

    assert length("VEC", "Al") == length("VEC", "Al", descriptors="classic") < length("VEC", "delta")


def test_the_pairs_above_cover_every_kind_of_descriptor():
    parts = [hardness_model(*pair).target() for pair in PAIRS]
    inputs = [part.rules.inputs[column] for part in parts for column in part.fit.used]
    assert {one.descriptor.kind for one in inputs if one.descriptor} >= set(FINISH) - {"wt", "enthalpy", "deviation"}


@pytest.mark.parametrize("surface", ["smooth", "svm"])
def test_classes_and_machines(surface):
    models = [hardness_model(surface=surface), phase_model(surface=surface)]
    assert check_programs(Brief.of(models, SPACES[0], ["min:HV", "max:phase=fcc", "phase=bcc<=0.4"])).any()


def test_the_tapes_logarithm_and_exponential_match_numpys():
    trace, counts = Trace(1), np.array([-800, *range(-700, 800)])
    (x,) = trace.inputs
    functions = [
        np.exp,
        np.log,
        lambda x: np.log(np.exp(x)),
        lambda x: np.exp(np.log(x)),
        lambda x: np.log(1 + x * 1e-9),
    ]
    computed = trace.assemble([function(x) for function in functions])(counts[None])
    with np.errstate(all="ignore"):
        expected = [function(1.0 * counts) for function in functions]
    np.testing.assert_allclose(computed, expected, rtol=1e-12, atol=1e-15)


def expressions():
    leaves = st.builds(Formula, op=st.just("input"), column=st.integers(0, 1), weight=st.sampled_from([1, -1, 0.3]))
    leaves |= st.sampled_from([-2, 0.5, 3]).map(Formula.constant)
    return st.recursive(
        leaves,
        lambda parts: (
            st.builds(Formula.of, st.sampled_from(["+", "*", "/"]), parts, parts)
            | st.builds(Formula.of, st.sampled_from(["square", "sqrt", "log", "exp", "sin", "cos"]), parts)
        ),
        max_leaves=8,
    )


@settings(max_examples=150, deadline=None, derandomize=True)
@given(expressions(), st.sampled_from([lambda x: x, abs, lambda x: np.maximum(x, 0.4), lambda x: x_log_x(abs(x))]))
def test_an_enclosure_holds_every_value(formula, then):
    random = np.random.default_rng(0)
    low = random.integers(-8, 8, (2, 60)) / 4
    high = low + random.choice([0, 0.25, 1, 4], (2, 60))
    inside = low + (high - low) * random.choice([0, 1, *random.random(6)], (30, 2, 60))
    with np.errstate(all="ignore"):
        enclosure = then(traced(formula, [Enclosure.along(axis, low[axis], high[axis]) for axis in (0, 1)]))
        if not isinstance(enclosure, Enclosure):
            return
        values, bounds = then(traced(formula, inside.swapaxes(0, 1))), enclosure.otherwise(7.0)
        values = np.where(np.isfinite(values), values, 7.0)
        slack = 1e-7 * (1 + abs(values))
        assert ((values >= bounds.low - slack) & (values <= bounds.high + slack)).all()
