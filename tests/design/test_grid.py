"""A grid holds exactly the alloys that plain loops over exact fractions find."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isopleth.alloys import masses
from isopleth.design import Space
from isopleth.design.brief import Brief
from isopleth.errors import InputError
from tests.design.spaces import spaces
from tests.support.alloy_models import hardness_model

REFRACTORY = ["Mo", "Nb", "Ta", "W", "V", "Ti", "Zr", "Hf"]


def grid_of(**options):
    return Brief.of([hardness_model()], Space(**options), ["max:HV"]).grid


def alloys_at(grid, points):
    return [frozenset(zip(grid.elements, row, strict=True)) for row in grid.percent(points).round(9).tolist()]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(spaces(levels=4), st.integers(0, 99))
def test_listing_counting_and_snapping_agree_with_plain_loops(space, seed):
    expected = {frozenset((name, float(amount)) for name, amount in alloy.items()) for alloy in space.alloys}
    try:
        grid = grid_of(**space.options)
    except InputError:
        assert not expected
        return
    listed = alloys_at(grid, grid.all_points())
    assert len(listed) == len(expected) == grid.count(grid.root)
    assert set(listed) == expected
    scattered = alloys_at(grid, grid.scattered(40, np.random.default_rng(seed)))
    assert set(scattered) <= expected
    assert bool(scattered) == bool(expected)


def test_a_point_of_the_grid_is_its_own_nearest():
    grid = grid_of(vary=dict.fromkeys(REFRACTORY[:6], "0,10:50"), step=10, max_elements=4, constraint="Mo<=2*Nb")
    points = grid.all_points()
    assert np.array_equal(grid.each_near(points), points)


@pytest.mark.parametrize("step", [1, 0.25])
def test_large_grids_are_counted_exactly(step):
    spare, levels = round(60 / step), round(30 / step) + 1
    by_inclusion = math.comb(spare + 7, 7) - 8 * math.comb(spare - levels + 7, 7)
    assert grid_of(vary=dict.fromkeys(REFRACTORY, (5, 35)), step=step).size == by_inclusion


def test_a_tiny_corner_of_a_vast_box_is_counted_exactly():
    elements = [*REFRACTORY, "Cr", "Fe", "Co", "Ni"]
    assert grid_of(vary=dict.fromkeys(elements, (0, 8.34)), step=0.01).size == math.comb(8 + 11, 11)


def test_decimal_steps_land_on_the_ends_of_their_ranges():
    grid = grid_of(vary={"Al": "0:0.3", "Ti": "0.1:0.7:0.2"}, step=0.1, balance="Ni")
    percent = grid.percent(grid.all_points())
    assert sorted(set(percent[:, 0])) == [0, 0.1, 0.2, 0.3]
    assert sorted(set(percent[:, 1])) == [0.1, 0.3, 0.5, 0.7]


def test_without_a_step_a_narrow_range_gets_a_fine_one():
    assert grid_of(vary={"Al": "0:20", "Ti": "0:0.5"}, balance="Ni").size == 21 * 51


def test_a_range_on_the_balance_bounds_it_and_sets_no_step():
    grid = grid_of(vary={"Al": "0:10:0.5", "Ni": "92.2:96"}, step=2, balance="Ni")
    assert sorted(grid.percent(grid.all_points())[:, 0]) == list(np.arange(4, 7.6, 0.5))


@pytest.mark.parametrize("basis", ["at", "wt"])
def test_caps_on_density_and_cost(basis):
    elements, density, price = ["Al", "Ti", "W"], np.array([2.7, 4.5, 19.25]), np.array([2, 10, 40])
    options = {"vary": dict.fromkeys(elements, (0, 100)), "step": 5, "basis": basis}
    every = grid_of(**options)
    amounts = every.percent(every.all_points()) * (masses(elements) if basis == "at" else 1)
    wt = amounts / amounts.sum(axis=1, keepdims=True)
    prices = dict(zip(elements, price.tolist(), strict=True))
    assert len(grid_of(**options, max_cost=16.5, price=prices).all_points()) == (wt @ price <= 16.5 + 1e-9).sum()
    light = len(grid_of(**options, max_density=6).all_points())
    assert (1 / (wt @ (1 / density)) <= 5.95).sum() <= light <= (1 / (wt @ (1 / density)) <= 6.05).sum()
