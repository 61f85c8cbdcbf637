"""What `screen` and `design` share: their options, and how candidates are shown."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from isopleth.cli.option_groups import many, one
from isopleth.cli.options import given
from isopleth.cli.output import show, show_table
from isopleth.cli.running import run_job
from isopleth.errors import InputError
from isopleth.jobs.uploads import numbered

Models = Annotated[list[Path], typer.Argument(metavar="MODEL...", help="One or several models from `isopleth fit`.")]
SPACE = {
    "vary": many("EL=LO:HI", "An element's range in percent. LO:HI:STEP gives it a step; 0,LO:HI lets it be absent."),
    "step": one(float, "S", "The step in percent.  [default: 1, or finer for a narrow range]"),
    "basis": one(str, "at|wt", "Whether ranges are atomic or weight percent.  [default: as the model's sheet]"),
    "balance": one(str, "EL", "The element that makes up the rest. Without it, the varied ones sum to 100."),
    "set": many("NAME=VALUES", "A process setting: one value, a list A,B,C or a range LO:HI:STEP."),
    "min_elements": one(int, "N", "The fewest elements in an alloy."),
    "max_elements": one(int, "N", "The most elements in an alloy."),
    "constraint": many("TEXT", "A sum or ratio, such as Ni+Co<=40 or 4<=Ni/Si<=5."),
    "max_density": one(float, "G/CM³", "By the rule of mixtures."),
    "max_cost": one(float, "X", "For a kilogram, from the prices."),
    "price": many("EL=X", "An element's price for a kilogram."),
    "space": one(Path, "FILE", "These options in a TOML or JSON file. Flags add to it."),
}
GOALS = {
    "goal": many("GOAL", "max:HV, min:HV, HV>=270, HV<=300, UTS=300+-20 or phase=bcc."),
    "anywhere": Annotated[bool | None, typer.Option("--anywhere", help="Also propose where there is no support.")],
    "ingot": one(float, "GRAMS", "The mass that the melt list weighs out.  [default: 50]"),
    "out": one(Path, "DIR", "The folder for the melt list and the report."),
}


def propose(kind: str, models: list[Path], options: dict[str, Any], **running: Any) -> None:
    from isopleth.design.space import with_space

    space, out = options.pop("space"), options.pop("out")
    if out is not None:
        _check_folder(out.expanduser())
    spec = {"report": out is not None, "melts": out is not None} | with_space(space, given(**options))
    run_job(spec | {"kind": kind}, numbered("model", models), _show, out=out, **running)


def _check_folder(out: Path) -> None:
    from isopleth.design.melts import MELT_FILES, holds_results

    if out.suffix.casefold() in (".csv", ".xlsx", ".json") and not out.is_dir():
        raise InputError(f"--out names a folder, such as {out.with_suffix('')}. The melt list is melts.csv inside it.")
    if (out / "model.json").exists():
        raise InputError(f"{out} holds a model, whose report would be replaced. Give --out another folder.")
    for path in (out / name for name in MELT_FILES):
        if path.exists() and holds_results(path):
            raise InputError(f"{path} has been filled in, and would be replaced. Give --out another folder.")


def _show(summary: dict[str, Any]) -> None:
    verb = "Screened" if summary["exhaustive"] else "Searched"
    show(f"{verb} {summary['screened']:,} alloys in {summary['seconds']:.1f} s.")
    for note in summary["notes"]:
        show(f"Note: {note}")
    if summary["binding"]:
        show(f"\nNo solution. {summary['binding']['reason']} The nearest misses:")
    elif summary["front"]:
        show(f"The goals compete: {summary['front']:,} alloys lie on their Pareto front.")
    rows = [dict(_cells(row, summary)) for row in summary["candidates"] or summary["nearest_misses"]]
    columns = [name for name in next(iter(rows), ()) if any(row[name] for row in rows)]
    show()
    show_table(columns, ([row[name] for name in columns] for row in rows))


def _cells(row: dict[str, Any], summary: dict[str, Any]) -> Iterator[tuple[str, str]]:
    yield "Alloy", row["alloy"] if row["at"] else ""
    yield from ((name, _brief(row["settings"][name])) for name in summary["varied_settings"])
    for name, value in row["predicted"].items():
        if name in row["interval"]:
            yield f"{name} (90 % interval)", "{} ({} to {})".format(*map(_brief, (value, *row["interval"][name])))
        else:
            yield name, f"{value} ({max(row['probability'][name].values()):.0%})"
    name, nearest = next(iter(row["nearest"].items()))
    yield f"Nearest measured ({name})", f"{nearest['alloy']}: {_brief(nearest['measured'])}"
    yield "Flag", row["flag"]


def _brief(value: object) -> str:
    return f"{float(f'{value:.4g}'):g}" if isinstance(value, float) else str(value)
