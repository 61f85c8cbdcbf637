"""Sentence embeddings from a pretrained model in ONNX form, which is a graph and no program."""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, Self

import numpy as np

from isopleth.errors import InputError, import_extra
from isopleth.stored import FloatArray, Stored
from isopleth.tables.text.components import Feature, Projection, principal_axes, thinned

_PROBE = "annealed at 1000 K for 2 h"
_MOST_TOKENS = 512


class Embeddings(Stored):
    kind: Literal["embeddings"] = "embeddings"
    model: str  # a name on the Hugging Face hub, or a folder
    probe: FloatArray  # one sentence's embedding, which tells whether the model is still the same
    projection: Projection

    @classmethod
    def learn(cls, texts: list[str], model: str) -> Self:
        embed = embedder(model)
        probe = embed(_PROBE)
        vectors = np.array([embed(text) for text in thinned(texts)]).reshape(-1, len(probe))
        return cls(model=model, probe=probe.round(5), projection=principal_axes(vectors))

    def features(self) -> list[Feature]:
        return self.projection.features("sentence embedding")

    def encode(self, texts: Sequence[str]) -> dict[str, np.ndarray]:
        embed = embedder(self.model)
        probe = embed(_PROBE)
        if probe.shape != self.probe.shape or not np.allclose(probe, self.probe, atol=1e-3):
            raise InputError(f"The text model {self.model!r} is not the one that this model was fitted with.")
        return self.projection.encode(texts, embed)


def embedder(model: str) -> Callable[[str], np.ndarray]:
    """A service lists the models that it offers, since a job or a model file could name any folder on its disk."""
    offered = os.environ.get("ISOPLETH_TEXT_MODELS")
    if offered is not None and model not in filter(None, map(str.strip, offered.split(","))):
        raise InputError(
            f"This service does not offer the text model {model!r}. Its operator can add it to ISOPLETH_TEXT_MODELS."
        )
    return _load(model)


@lru_cache(maxsize=2)
def _load(model: str) -> Callable[[str], np.ndarray]:
    """The mean of a text's token vectors, at unit length. Texts go one at a time, so none depends on its batch."""
    runtime, tokenizers = import_extra("onnxruntime", "embeddings"), import_extra("tokenizers", "embeddings")
    tokenizer = tokenizers.Tokenizer.from_file(_locate(model, "tokenizer.json")).compile()
    settings = runtime.SessionOptions()
    settings.intra_op_num_threads = 1
    session = runtime.InferenceSession(_locate(model, "onnx/model.onnx"), settings, providers=["CPUExecutionProvider"])

    @lru_cache(maxsize=20_000)  # every fold embeds the same texts
    def embed(text: str) -> np.ndarray:
        encoding = tokenizer.encode(text)
        ids = np.array([encoding.ids], dtype=np.int64)[:, : min(_MOST_TOKENS, sum(encoding.attention_mask))]
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, {one.name: feed[one.name] for one in session.get_inputs()})[0][0].mean(axis=0)
        return (mean / np.linalg.norm(mean)).astype(float)

    return embed


def _locate(model: str, file: str) -> str:
    needs = f"The text model {model!r} must be a folder, or a name on the Hugging Face hub, that holds {file}"
    folder = Path(model).expanduser()
    if folder.is_dir():
        if not (folder / file).is_file():
            raise InputError(f"{needs}.")
        return str(folder / file)
    hub = import_extra("huggingface_hub", "embeddings")
    try:
        return hub.hf_hub_download(model, file)
    except (OSError, ValueError) as error:
        raise InputError(f"{needs}: {str(error).splitlines()[0]}") from None
