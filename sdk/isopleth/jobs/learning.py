"""What fit, study and transfer share: their options, and the way from uploads to problems."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from isopleth.alloys import ElementProperty
from isopleth.errors import unknown_name
from isopleth.jobs.catalog import JobSpec
from isopleth.jobs.uploads import Upload, series
from isopleth.maps import SearchSettings
from isopleth.models import Model, TargetModel
from isopleth.models.model import Origin
from isopleth.stored import Stored
from isopleth.tables import Reading, TableOptions, open_sheet, read_elements, read_table
from isopleth.tables.options import Headers
from isopleth.validation.problem import Problem
from isopleth.validation.procedure import Procedure

MOST_FOLDS = 20


class LearningSpec(JobSpec, TableOptions, SearchSettings):
    target: Annotated[Headers, Field(min_length=1)]
    minimise: Headers = ()  # targets of which less is better; it turns the map's arrow and nothing else
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    folds: Annotated[int, Field(ge=2, le=MOST_FOLDS)] = 5
    select: Annotated[int, Field(ge=2)] | None = None

    @field_validator("require", "forbid", "start_formulas", "fixed_formulas", mode="before")
    @classmethod
    def _one_or_several(cls, value: object) -> object:
        return (value,) if isinstance(value, str) else value

    @field_validator("operators", mode="before")
    @classmethod
    def _listed_in_text(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _minimises_targets(self) -> Self:
        if self.target and (unknown := [name for name in self.minimise if name not in self.target]):
            raise unknown_name("target", unknown[0], self.target)
        return self

    def problems(self, uploads: Mapping[str, Upload]) -> dict[str, Problem]:
        """By target. `sheet` is for the first table: the others are melt lists."""
        first, *later = series(uploads, "table")
        sheets = [open_sheet(first.content, first.name, self.sheet), *(open_sheet(t.content, t.name) for t in later)]
        reading = read_table(sheets, self._part(TableOptions), self.target).settled()
        elements = own_elements(uploads)
        return {name: Problem.of(reading, name, elements, self.folds, self.seed) for name in reading.targets}

    def procedure(self, targets: int) -> Procedure:
        return Procedure(self._part(SearchSettings), self.select, self.seed).sharing_time(targets)

    def model(self, reading: Reading, targets: dict[str, TargetModel]) -> Model:
        origin = Origin(
            options=self.model_dump(mode="json", exclude_defaults=True, exclude={"kind", "seed", "report"}),
            used=tuple(reading.used),
            left_out=reading.left_out,
            assumptions=tuple(reading.assumptions),
        )
        return Model(seed=self.seed, origin=origin, targets=targets)

    def _part[Part: Stored](self, kind: type[Part]) -> Part:
        return kind(**{name: getattr(self, name) for name in kind.model_fields})


def own_elements(uploads: Mapping[str, Upload]) -> tuple[ElementProperty, ...]:
    upload = uploads.get("elements")
    return read_elements(open_sheet(upload.content, upload.name)) if upload else ()
