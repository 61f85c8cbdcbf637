"""The model, and its file: one JSON document that holds all it needs."""

from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, get_args

from pydantic import Field
from pydantic_core import from_json

from isopleth.errors import InputError, unknown_name
from isopleth.files import PathLike, read_file, write_file
from isopleth.models.target import Predictor, TargetModel
from isopleth.stored import Stored, validating
from isopleth.tables import Sheet, open_sheet

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from isopleth.formulas import Formula

FORMAT = 1
_KIND = "isopleth model"


class Origin(Stored):
    """How the model came about: enough to fit it again, given the same tables."""

    options: dict[str, Any]  # those that differ from the defaults
    used: tuple[str, ...]  # the columns that the inputs came from
    left_out: dict[str, str]  # with the reason
    assumptions: tuple[str, ...]


class Model(Stored):
    kind: Literal["isopleth model"] = "isopleth model"
    format: Literal[1] = 1
    release: str = Field(default_factory=lambda: version("isopleth"))
    seed: int
    origin: Origin
    targets: dict[str, TargetModel] = Field(min_length=1)

    def target(self, name: str | None = None) -> TargetModel:
        """One target's part. The name can be left out where there is only one."""
        if name is None and len(self.targets) > 1:
            raise InputError(f"The model has several targets. Name one of {', '.join(map(repr, self.targets))}.")
        if name is not None and name not in self.targets:
            raise unknown_name("target", name, self.targets)
        return self.targets[name or next(iter(self.targets))]

    def formulas(self, target: str | None = None) -> tuple[Formula, Formula]:
        return self.target(target).fit.formulas

    def predict(self, table: PathLike | pd.DataFrame | Sheet, using: Predictor = "map") -> pd.DataFrame:
        """A column named after each target; then its interval or probabilities, the atlas, both axes and a flag.

        What was assumed in reading the table is in the result's `attrs["notes"]`.
        """
        columns, notes = self.answers(_sheet(table), using)
        frame = _frame(columns, table)
        frame.attrs["notes"] = notes
        return frame

    def answers(self, sheet: Sheet, using: Predictor = "map") -> tuple[dict[str, np.ndarray], list[str]]:
        """The columns and notes of `predict`, without the time that pandas takes to load."""
        if using not in get_args(Predictor.__value__):
            raise unknown_name("predictor", using, get_args(Predictor.__value__))
        read = [(part, part.rules.read(sheet, part.needed_inputs)) for part in self.targets.values()]
        columns = {name: cells for part, samples in read for name, cells in part.predictions(samples, using).items()}
        return columns, list(dict.fromkeys(note for _, samples in read for note in samples.notes))

    def transform(self, table: PathLike | pd.DataFrame | Sheet, target: str | None = None) -> pd.DataFrame:
        """The two formulas' values: the evolved features."""
        part, sheet = self.target(target), _sheet(table)
        inputs = part.rules.matrix(part.rules.read(sheet, part.map_inputs), part.map_inputs)
        return _frame(part.axes(inputs), table)

    def choose(self, pair: int, target: str | None = None) -> Self:
        """The model with another pair of the front, numbered from 1 as in the report. Nothing is fitted again."""
        part = self.target(target).choose(pair)
        return self.model_copy(update={"targets": self.targets | {part.name: part}})

    def save(self, path: PathLike) -> None:
        write_file(path, self.to_bytes())

    def to_bytes(self) -> bytes:
        return self.model_dump_json().encode()

    @classmethod
    def from_bytes(cls, content: bytes, name: str = "model.json") -> Self:
        try:
            fields = from_json(content)
        except ValueError as error:
            raise InputError(f"{name} is cut short or is no model file: {error}.") from None
        if not isinstance(fields, dict) or fields.get("kind") != _KIND:
            raise InputError(f"{name} is no Isopleth model. `isopleth fit` writes one as model.json.")
        if isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
            raise InputError(
                f"{name} is from a newer release: it has format {fields['format']}, and this one reads format {FORMAT}."
                " Upgrade Isopleth."
            )
        with validating(f"{name} is damaged, or from a newer release"):
            return cls.model_validate(fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self.to_bytes() == other.to_bytes()

    def __repr__(self) -> str:
        pairs = (f"{name!r}: {tuple(map(str, self.formulas(name)))}" for name in self.targets)
        return f"Model({', '.join(pairs)})"

    __str__ = __repr__


def load(path: PathLike) -> Model:
    return Model.from_bytes(read_file(path), Path(path).name)


def _sheet(table: PathLike | pd.DataFrame | Sheet) -> Sheet:
    return table if isinstance(table, Sheet) else open_sheet(table)


def _frame(columns: dict[str, Any], table: object) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(columns, index=table.index if isinstance(table, pd.DataFrame) else None)
