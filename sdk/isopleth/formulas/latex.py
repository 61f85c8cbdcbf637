"""A formula as LaTeX, within the subset that matplotlib's mathtext also sets."""

import re

import sympy

from isopleth.formulas.formula import Formula

_GREEK = dict(
    zip(
        "αβγδεηθκλμνξπρστφχψωΓΔΘΛΣΦΨΩ",
        "alpha beta gamma delta epsilon eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega "  # noqa: SIM905
        "Gamma Delta Theta Lambda Sigma Phi Psi Omega".split(),
        strict=True,
    )
)
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "%$_{} "}
    | {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim ", "&": r"\text{\&}", "\n": r"\ ", "\r": "", "\t": r"\ "}
    | {"#": r"\sharp ", "`": r"\prime ", '"': r"\prime \prime "}
    | {letter: f"\\{name} " for letter, name in _GREEK.items()}
)


def to_latex(formula: Formula) -> str:
    symbols = {sympy.Symbol(name): name_to_latex(name) for name in formula.inputs}
    return sympy.latex(formula.sympy(), symbol_names=symbols, mul_symbol=r"\,")


def name_to_latex(name: str) -> str:
    """Upright, with what follows a single underscore as a subscript."""
    if parts := re.fullmatch(r"([^\W_]+)_([^\W_]+)", name):
        return f"{{{_upright(parts[1])}_{{{_upright(parts[2])}}}}}"
    return _upright(name if name.isidentifier() else f"[{name}]")


def _upright(text: str) -> str:
    return rf"\mathrm{{{text.translate(_ESCAPES)}}}"
