"""Two published tables of real alloys that ship with Isopleth. Both are CC BY 4.0: see NOTICE.md."""

from importlib.resources import files

import pandas as pd


def hardness_table() -> pd.DataFrame:
    """Vickers hardness of high-entropy alloys: `alloy`, `process`, `test_T (°C)`, `HV` and `doi`."""
    return _shipped("borg2020_hardness.csv")


def phase_table() -> pd.DataFrame:
    """`alloy`, and its `phase`: bcc, fcc, hcp or multi-phase."""
    return _shipped("pei2020_phases.csv")


def _shipped(name: str) -> pd.DataFrame:
    with (files("isopleth.tables") / "data" / name).open("rb") as file:
        return pd.read_csv(file)
