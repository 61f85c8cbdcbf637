"""A round's records as bytes, format 1: MessagePack, with arrays as raw memory. Reading one runs no code."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgpack
import numpy as np

from isopleth.plans import Record, Round

FORMAT = 1
RELEASE = version("isopleth")
_ARRAY, _LONG_INTEGER = 1, 2


def pack(record: Record) -> bytes:
    return msgpack.packb(record, default=_pack_other)


def unpack(content: bytes) -> Record:
    return msgpack.unpackb(content, ext_hook=_unpack_other, strict_map_key=False)


def write_checkpoint(index: int, round_: Round, packed: Sequence[bytes]) -> bytes:
    return pack({"of": _identity(index, round_), "records": packed})


def read_checkpoint(index: int, round_: Round, content: bytes) -> list[Record] | None:
    """None if it answers another round than this one, or comes from another release, whose search may differ."""
    checkpoint = unpack(content)
    return list(map(unpack, checkpoint["records"])) if checkpoint["of"] == _identity(index, round_) else None


def _identity(index: int, round_: Round) -> dict[str, Any]:
    shape = {"round": index, "kind": round_.kind, "label": round_.label, "tasks": len(round_.tasks)}
    return {"format": FORMAT, "release": RELEASE, **shape}


def _pack_other(value: object) -> object:
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        order: Any = "F" if value.flags.fnc else "C"  # kept, because the order of a sum depends on it
        parts = _describe(value.dtype), value.shape, order, value.tobytes(order)
        return msgpack.ExtType(_ARRAY, msgpack.packb(parts))
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, int):  # beyond 64 bits, as in a random generator's state
        return msgpack.ExtType(_LONG_INTEGER, hex(value).encode())
    raise TypeError(f"A record cannot hold {value!r:.60}.")


def _describe(dtype: np.dtype) -> object:
    """As `np.dtype` reads it. To numba, an aligned record is another type than a packed one of the same layout."""
    if dtype.names is None or dtype.fields is None:
        return dtype.str
    formats, offsets = zip(*(dtype.fields[name][:2] for name in dtype.names), strict=True)
    layout = {"names": dtype.names, "formats": list(map(_describe, formats)), "offsets": offsets}
    return layout | {"itemsize": dtype.itemsize, "aligned": dtype.isalignedstruct}


def _unpack_other(code: int, content: bytes) -> object:
    if code == _LONG_INTEGER:
        return int(content, 16)
    dtype, shape, order, memory = msgpack.unpackb(content)
    return np.frombuffer(memory, dtype).reshape(shape, order=order).copy(order)
