"""The base of everything that is written as JSON: specs, and the parts of a model file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, ValidationError

from isopleth.errors import InputError


def _as_floats(values: object) -> np.ndarray:
    try:
        return np.asarray(values, dtype=float)
    except TypeError as error:
        raise ValueError("expected an array of numbers") from error


# JSON has no NaN: a gap is written as null, which numpy reads back as NaN.
FloatArray = Annotated[np.ndarray, PlainValidator(_as_floats), PlainSerializer(np.ndarray.tolist, when_used="json")]


class Stored(BaseModel):
    """Immutable, and strict about unknown fields so that a misspelt option is never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


@contextmanager
def validating(subject: str) -> Iterator[None]:
    """Turn pydantic's report into one sentence that gives the field, its value and the limit."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        cause = fault.get("ctx", {}).get("error")
        if isinstance(cause, InputError):
            raise cause from None
        field = ".".join(map(str, fault["loc"]))
        value = f" = {fault['input']!r:.60}" if isinstance(fault["input"], str | int | float) else ""
        place = f"{subject}: {field}{value}" if field else subject
        raise InputError(f"{place}: {fault['msg'].removeprefix('Value error, ')}.") from None
