"""Random formulas for property tests."""

from hypothesis import settings
from hypothesis import strategies as st

from isopleth.formulas import Formula

AWKWARD = ["N", "S", "I", "E", "gamma", "lambda", "exec", "M.S3", "Ni wt.%", "δ", "热滞后", "log", "a`b", "1", "x_{$"]
seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)

weights = st.sampled_from([1.0, 1.0, 1.0, -1.0, 2.0, 0.37, -1.25, 1.5e-3])


def formulas(names=AWKWARD):
    inputs = st.builds(
        lambda column, weight: Formula(op="input", name=names[column], column=column, weight=weight),
        st.integers(0, len(names) - 1),
        weights,
    )

    def grown(parts):
        unary = st.builds(Formula.of, st.sampled_from(["square", "sqrt", "log", "exp", "sin", "cos"]), parts)
        binary = st.builds(Formula.of, st.sampled_from("+*/"), parts, parts)
        shifted = st.builds(lambda part, value: Formula.of("+", part, Formula.constant(value)), parts, weights)
        inverse = st.builds(lambda part: Formula.of("/", Formula.constant(1), part), parts)
        return st.builds(Formula.times, binary | binary | unary | shifted | inverse, weights)

    return st.recursive(inputs, grown, max_leaves=6)
