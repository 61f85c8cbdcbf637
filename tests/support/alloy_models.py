"""Models of the shipped tables with given formulas, which take no search; and the screen's answer by brute force."""

import itertools
from fractions import Fraction
from functools import cache

import pandas as pd

from isopleth import Client
from isopleth.tables.datasets import hardness_table, phase_table

GIVEN = {"folds": 0, "report": False}
LIGHT = {"report": False, "melts": False}


def fitted(table, target, formulas, **options):
    return Client(n_jobs=1).fit(table, target=target, fixed_formulas=formulas, **GIVEN, **options).result()


@cache
def hardness_model(*formulas, **options):
    usual = ("VEC + 0.05*dH_mix + 0.3*process_POWDER", "delta*sqrt(dS_mix) - 0.002*test_T")
    return fitted(hardness_table().query("index % 2 or index < 20"), "HV", formulas or usual, **options)


@cache
def phase_model(**options):
    return fitted(phase_table().iloc[::3], "phase", ("VEC", "delta - 0.1*dH_mix"), **options)


def screen(model, **options):
    return Client(n_jobs=1).screen(model, **LIGHT | options).result()


def design(model, **options):
    return Client(n_jobs=1).design(model, **LIGHT | options).result()


def every_alloy(levels, balance=None):
    """From each element's contents, those mixtures that total 100, as dictionaries of fractions."""
    tenths = [[int(amount * 10) for amount in amounts] for amounts in levels.values()]
    for amounts in itertools.product(*tenths):
        if (rest := 1000 - sum(amounts)) == 0 or (balance and rest > 0):
            yield {name: Fraction(x, 10) for name, x in zip([*levels, balance], [*amounts, rest], strict=True) if name}


def sheet_of(alloys, basis="at", **settings):
    frame = pd.DataFrame(alloys).astype(float).add_suffix(f" ({basis}.%)")
    return frame.assign(**settings)
