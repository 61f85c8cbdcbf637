"""The options of the commands that learn from a table, each written once."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer

from isopleth.cli import table_options as table
from isopleth.cli.options import Seed, given
from isopleth.errors import InputError


def one(kind: Any, metavar: str, text: str) -> Any:
    return Annotated[kind | None, typer.Option(metavar=metavar, help=text)]


def many(metavar: str, text: str) -> Any:
    return one(list[str], metavar, f"{text} Repeatable.")


SHEET = {
    "sheet": table.Sheet,
    "formula": table.Formula,
    "basis": table.Basis,
    "balance": table.Balance,
    "group": table.Group,
}
INPUTS = {
    "input": table.Inputs,
    "also_input": table.AlsoInputs,
    "ignore": table.Ignore,
    "task": table.Task,
    "descriptors": table.Descriptors,
    "text": table.Text,
    "text_as": table.TextAs,
    "text_model": table.TextModel,
}
SCORING = {
    "minimise": many("COL", "Less of this target is better: the map's arrow points downhill."),
    "folds": one(int, "N", "Outer folds; `fit` takes 0 for no held-out score.  [default: 5]"),
    "seed": Seed,
    "effort": one(float, "X", "Scales the length of the search.  [default: 1]"),
}
SEARCH = {
    "select": one(int, "K", "Keep only the K most telling inputs, chosen inside each fold."),
    "time_limit": one(float, "SECONDS", "For all searching together. The result then depends on the machine."),
    "operators": one(str, "LIST", "Those that formulas may use, separated by commas."),
    "max_mentions": one(int, "N", "The most mentions of inputs in both formulas together."),
    "require": many("INPUT", "An input that the formulas must use."),
    "forbid": many("INPUT", "An input that they must not use."),
    "start_formula": many("TEXT", "A formula for the search to start from."),
    "fixed_formula": many("TEXT", "A formula to keep as an axis; give two to score your own map."),
    "unit": many("INPUT=UNIT", "Build only formulas whose units agree."),
    "surface": one(str, "smooth|svm", "The surface over the two formulas.  [default: smooth]"),
}


def taking[Command: Callable[..., None]](*groups: Mapping[str, Any]) -> Callable[[Command], Command]:
    """Give a command these options. It receives them in its `**options`."""

    def extend(command: Any) -> Any:
        signature, added = inspect.signature(command), {name: kind for group in groups for name, kind in group.items()}
        own = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
        keyword = inspect.Parameter.KEYWORD_ONLY
        more = [inspect.Parameter(name, keyword, default=None, annotation=kind) for name, kind in added.items()]
        command.__signature__ = signature.replace(parameters=own + more)
        command.__annotations__ |= added
        return command

    return extend


def spec_fields(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were set, under their names in a job's spec."""
    fields = given(**options)
    if "unit" in fields:
        fields["unit"] = dict(map(_input_and_unit, fields["unit"]))
    plural = ("start_formula", "fixed_formula", "unit")
    return {f"{name}s" if name in plural else name: value for name, value in fields.items()}


def _input_and_unit(text: str) -> tuple[str, str]:
    name, _, unit = text.rpartition("=")
    if not name:
        raise InputError(f"--unit takes INPUT=UNIT, such as --unit T=K, but got {text!r}.")
    return name, unit
