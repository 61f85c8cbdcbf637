"""What a user can say about how to read a sheet."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from isopleth.alloys import Basis
from isopleth.alloys.catalog import Choice
from isopleth.stored import Stored

Headers = Annotated[tuple[str, ...], BeforeValidator(lambda value: (value,) if isinstance(value, str) else value)]
type Representation = Literal["quantities", "words", "tfidf", "vectors", "embeddings"]

DEFAULT_TEXT_MODEL = "Xenova/all-MiniLM-L6-v2"


class TableOptions(Stored):
    sheet: str | None = None
    formula: str | None = None
    basis: Basis | None = None
    balance: str | None = None
    input: Headers = ()
    also_input: Headers = ()
    ignore: Headers = ()
    group: Headers = ()
    task: Literal["regression", "classification"] | None = None
    descriptors: Choice = "all"
    text: Headers = ()
    text_as: Representation = "quantities"
    text_model: str = DEFAULT_TEXT_MODEL
