"""Sentences about processing as numbers, in five ways."""

from typing import Annotated

from pydantic import Field

from isopleth.tables.options import TableOptions
from isopleth.tables.text.embeddings import Embeddings
from isopleth.tables.text.quantities import Quantities
from isopleth.tables.text.terms import Terms
from isopleth.tables.text.vectors import WordVectors

# Each has `features()`, a (name, label, unit) for each of its numbers, and `encode(texts)`, those numbers by name.
type Encoder = Annotated[Quantities | Terms | WordVectors | Embeddings, Field(discriminator="kind")]


def learn_encoder(texts: list[str], options: TableOptions) -> Encoder:
    """Each distinct text counts once, so that a paper with many rows does not set the components."""
    distinct = sorted(set(texts) - {""})
    match options.text_as:
        case "quantities":
            return Quantities.learn(distinct)
        case "words" | "tfidf":
            return Terms.learn(distinct, options.text_as)
        case "vectors":
            return WordVectors.learn(distinct)
        case "embeddings":
            return Embeddings.learn(distinct, options.text_model)
