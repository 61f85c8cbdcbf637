"""Random small spaces, each with its alloys as plain loops find them."""

from fractions import Fraction
from typing import NamedTuple

from hypothesis import strategies as st

from tests.support.alloy_models import every_alloy

ELEMENTS = ["Al", "Co", "Cr", "Fe", "Ni", "Ti", "Mo", "C", "Si", "Pu"]
CONSTRAINTS = {
    "{0}+{1}<={n}": lambda a, b, n: a + b <= n,
    "{0} + 2*{1} > {n}": lambda a, b, n: a + 2 * b > n,
    "{0}>={1}": lambda a, b, n: a >= b,
    "{0}={1}": lambda a, b, n: a == b,
    "0.5<={0}/{1}<=3": lambda a, b, n: b > 0 and Fraction(1, 2) <= a / b <= 3,
    "{0}/({0}+{1})<0.6": lambda a, b, n: a + b > 0 and a / (a + b) < Fraction(3, 5),
}


class Drawn(NamedTuple):
    options: dict
    alloys: list


@st.composite
def spaces(draw, levels=5):
    names = draw(st.lists(st.sampled_from(ELEMENTS), min_size=3, max_size=5, unique=True))
    balance = names[-1] if draw(st.booleans()) else None
    vary, contents = {}, {}
    for name in names[:-1] if balance else names:
        step = Fraction(draw(st.sampled_from(["0.3", "2.5", "5", "7"] if balance else ["5", "10", "10", "20"])))
        low = Fraction(draw(st.sampled_from([0, 0, 5, 10])))
        values = [low + level * step for level in range(draw(st.integers(1 if balance else levels - 1, levels + 1)))]
        optional = bool(low) and draw(st.booleans())
        contents[name] = [0] * optional + [value for value in values if value <= 100]
        vary[name] = f"{'0,' * optional}{low}:{min(100, float(values[-1] + step / 2))}:{float(step)}"
    options = {"vary": vary, "balance": balance, "basis": draw(st.sampled_from(["at", "wt"])), "constraint": []}
    alloys = list(every_alloy(contents, balance))
    if draw(st.integers(0, 2)) == 2:
        fewest, most = options["min_elements"], options["max_elements"] = sorted(draw(st.integers(2, 4)) for _ in "ab")
        alloys = [alloy for alloy in alloys if fewest <= sum(map(bool, alloy.values())) <= most]
    for form in draw(st.lists(st.sampled_from(list(CONSTRAINTS)), max_size=2)):
        first, second = draw(st.permutations(names))[:2]
        limit = draw(st.sampled_from([20, 45, 70]))
        options["constraint"].append(form.format(first, second, n=limit))
        alloys = [alloy for alloy in alloys if CONSTRAINTS[form](alloy[first], alloy[second], limit)]
    return Drawn(options, alloys)
