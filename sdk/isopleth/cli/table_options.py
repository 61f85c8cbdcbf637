"""The options that say how to read a sheet, for every command that reads one."""

from pathlib import Path
from typing import Annotated, Any

import typer


def _option(metavar: str, help_: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help_, rich_help_panel="Reading the sheet")


Sheet = Annotated[str | None, _option("NAME", "The workbook's sheet.")]
Formula = Annotated[str | None, _option("COL", "The column of alloy names.")]
Basis = Annotated[str | None, _option("at|wt", "Whether contents are in at.% or in wt.%.")]
Balance = Annotated[str | None, _option("EL", "The element that makes up 100 %.")]
Inputs = Annotated[list[str] | None, _option("COL", "Use only these columns.", "--input")]
AlsoInputs = Annotated[list[str] | None, _option("COL", "Admit a column that is left out by default.", "--also-input")]
Ignore = Annotated[list[str] | None, _option("COL", "Leave a column out.")]
Group = Annotated[list[str] | None, _option("COL", "Keep rows that agree in this column in one fold.")]
Task = Annotated[str | None, _option("regression|classification", "For a target of a few whole numbers.")]
Descriptors = Annotated[str | None, _option("all|classic|none", "The descriptors to offer.  [default: all]")]
Elements = Annotated[Path | None, _option("TABLE", "Your own element properties, a row for each element.")]
Text = Annotated[list[str] | None, _option("COL", "Read a column of processing text.")]
TextAs = Annotated[
    str | None, _option("HOW", "quantities, words, tfidf, vectors or embeddings.  [default: quantities]")
]
TextModel = Annotated[str | None, _option("NAME|DIR", "The pretrained model for embeddings.")]
