import numpy as np
import pytest

from isopleth.errors import InputError
from isopleth.tables import Role
from tests.tables.sheets import HEADER, ROWS, STEELS, as_csv, changed, read

ELEMENTS = HEADER[1:5]
MEASURED = """
    Yield strength (MPa) | UTS | YS_MPa | σ0.2 | Rp0,2 [MPa] | Elongation (%) | El.% | A [%] | RA% | εf | E (GPa) | E
    Electrical conductivity (%IACS) | k (W/mK) | Density | grain size (µm) | d/μm | γ' fraction (%) | B2 | Ms | Af
    Tg (K) | Hc (A/m) | Icorr (µA/cm²) | CR (mm/y) | KIC | Rupture life (h) | Hardness 2 | HV_std | 抗拉强度 | Härte
"""
SETTINGS = """
    Tag (K) | tss (h) | CR reduction (%) | Test temperature (°C) | Strain rate (1/s) | Load (N) | Ta (K) | 时效温度/℃
    Sintering pressure (MPa) | Energy density (J/mm3) | Powder size (µm) | Extrusion ratio | P (W) | pH | Cycles
"""
IDENTIFIERS = "No. | # | ID | Sample no | Year | Ref. | DOI | Unnamed: 0 | 编号 | Alloy class | fold"
COMPUTED = (
    "VEC | δ (%) | ΔHmix (kJ/mol) | Mixing entropy | Ω | e/a | Mo eq | Ni/Si ratio | Al+Ti | Total | predicted HV"
)
EXPECTED = {Role.MEASURED: MEASURED, Role.SETTING: SETTINGS, Role.IDENTIFIER: IDENTIFIERS, Role.COMPUTED: COMPUTED}


def with_column(header, cells, place=7):
    return as_csv([[*row[:place], cell, *row[place:]] for row, cell in zip(STEELS, [header, *cells], strict=True)])


@pytest.mark.parametrize(
    ("header", "role"),
    [(one.strip(), role) for role, text in EXPECTED.items() for one in text.strip().replace("\n", "|").split("|")],
)
def test_only_what_is_known_before_melting_is_an_input(header, role):
    column = read(with_column(header, np.arange(12) * 1.5 + 11), "HV").columns[header]
    assert (column.role, column.used) == (role, role is Role.SETTING)


@pytest.mark.parametrize(
    ("header", "cells", "role"),
    [
        ("Phases", ["γ", "γ+α"] * 6, Role.MEASURED),
        ("Found", ["FCC", "FCC+BCC"] * 6, Role.MEASURED),
        ("Temper", ["T4", "T6"] * 6, Role.CATEGORY),
        ("Gas", ["Ar", "He"] * 6, Role.CATEGORY),
        ("Who", [f"https://doi.org/10.1000/{i % 2}" for i in range(12)], Role.IDENTIFIER),
        ("When", ["2024-03-01", "2024-03-02"] * 6, Role.IDENTIFIER),
        ("How", [f"cold rolled and then annealed for {i} hours" for i in range(12)], Role.TEXT),
        ("Spare", [""] * 12, Role.EMPTY),
    ],
)
def test_text_is_told_by_its_cells(header, cells, role):
    assert read(with_column(header, cells)).columns[header].role is role


def test_what_is_left_out_is_listed_and_can_be_admitted():
    reading = read(as_csv(STEELS), "HV")
    assert reading.used == [*ELEMENTS, "Anneal T (°C)", "Cooling"]
    assert list(reading.left_out) == ["Sample", "YS (MPa)"]
    admitted = read(as_csv(STEELS), "HV", also_input="ys")
    assert [field.header for field in admitted.layout.fields if field.measured] == ["YS (MPa)"]


def test_inputs_can_be_restricted_or_ignored():
    assert read(as_csv(STEELS), "HV", input=["Cr", "Cooling"]).used == ["Cr (wt.%)", "Cooling"]
    assert read(as_csv(STEELS), "HV", ignore="Cooling").used == [*ELEMENTS, "Anneal T (°C)"]
    with pytest.raises(InputError, match="is a target"):
        read(as_csv(STEELS), "HV", also_input="HV")


def test_an_unknown_number_among_the_results_is_taken_for_one():
    varied, in_levels = np.arange(12) * 1.5, [1, 2] * 6
    assert "stands among them" in read(with_column("Jominy", varied, place=9), "HV").left_out["Jominy"]
    assert "Jominy" in read(with_column("Jominy", varied, place=7), "HV").used
    assert "Furnace" in read(with_column("Furnace", in_levels, place=9), "HV").used


def test_what_is_named_after_the_target_is_left_out():
    header = ["x", "Jominy", "log Jominy", "Jominy axis 1", "Jominy time"]
    assert read(as_csv([header, *np.random.default_rng(0).random((12, 5))]), "Jominy").used == ["x", "Jominy time"]


def test_a_stress_is_a_setting_in_a_sheet_of_lives():
    assert "Stress (MPa)" in read("Alloy,Stress (MPa),Rupture life (h)\nNi3Al,137,150").used
    assert "Stress (MPa)" not in read("Alloy,Stress (MPa),HV\nNi3Al,137,150").used


def test_a_table_without_alloys_keeps_every_plain_column():
    header = ["N", "S", "I", "E", "gamma", "lambda", "density", "δ", "热滞后", "y"]
    assert read(as_csv([header, *np.random.default_rng(0).random((12, 10))]), "y").settled().used == header[:-1]


def test_a_blank_target_leaves_its_row_out_for_that_target_only():
    targets = read(as_csv(changed("HV", 2, "")), "HV", "YS").targets
    assert (targets["HV"].rows.tolist(), len(targets["YS"].rows)) == ([0, 1, *range(3, 12)], 12)


def test_text_and_two_values_are_classes_and_a_few_whole_numbers_a_question():
    assert read(with_column("y", ["FCC", "bcc", "fcc ", "FCC"] * 3), "y").targets["y"].classes == ("bcc", "FCC")
    assert read(with_column("y", [0, 1] * 6), "y").targets["y"].classes == ("0", "1")
    with pytest.raises(InputError, match="--task"):
        read(with_column("y", [1, 2, 3] * 4), "y")
    assert read(with_column("y", [1, 2, 3] * 4), "y", task="regression").targets["y"].classes is None


@pytest.mark.parametrize(
    ("content", "target", "cause"),
    [
        (as_csv(STEELS), "HVV", "There is no column 'HVV'. Did you mean 'HV'?"),
        (with_column("y", [5] * 12), "y", "'y' is constant"),
        (as_csv([HEADER, *ROWS[:4]]), "HV", "too few rows"),
        (with_column("y", ["a", "b"] * 5 + ["a", "c"]), "y", "only one member: 'c', in row 13"),
        (as_csv([[row[0], *row[-2:]] for row in STEELS]), "HV", "No column is left"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_target_that_cannot_be_learned_is_named(content, target, cause):
    with pytest.raises(InputError, match=cause):
        read(content, target).settled()
