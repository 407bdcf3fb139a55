"""The binary message that Java and Python exchange: named arrays of text, int32, float64 or bytes.

Everything is little-endian. A message is "LCOS", the version and the count of fields. A field is its
name, its type, its count of values and the values. A text is its length in bytes, then UTF-8.
"""

import struct
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lcos_meka._utils.errors import JavaError, TooLargeError
from lcos_meka.messages.protocol import VERSION

Message = Mapping[str, Any]
"""Each field is a list of str, an array of whole or real numbers, or bytes."""

_MAGIC = b"LCOS"
_TEXT, _INTS, _DOUBLES, _BYTES = range(4)
_DTYPES = {_INTS: "<i4", _DOUBLES: "<f8"}
_ONE = struct.Struct("<i")
_TWO = struct.Struct("<ii")
_MOST_BYTES = 2**31 - 17  # Just under the largest Java array.


def pack(message: Message) -> bytes:
    return b"".join(message_parts(message))


def message_parts(message: Message) -> list[Any]:
    """The message's bytes in pieces, of which the arrays are not yet copied."""
    parts: list[Any] = [_MAGIC, _TWO.pack(VERSION, len(message))]
    for name, values in message.items():
        parts.append(_text(name))
        if isinstance(values, np.ndarray):
            kind = _DOUBLES if values.dtype.kind == "f" else _INTS
            flat = np.ascontiguousarray(values, dtype=_DTYPES[kind]).ravel()
            parts += [_TWO.pack(kind, min(len(flat), _MOST_BYTES)), flat.view(np.uint8)]
        elif isinstance(values, bytes):
            parts += [_TWO.pack(_BYTES, min(len(values), _MOST_BYTES)), values]
        else:
            parts += [_TWO.pack(_TEXT, len(values)), b"".join(map(_text, values))]
    size = sum(map(len, parts))
    if size > _MOST_BYTES:
        raise TooLargeError(
            f"The data takes {size >> 20} MiB, and at most 2047 MiB can cross between Python and Java. "
            "Use sparse rows, or fewer."
        )
    return parts


def unpack(payload: Any) -> Message:
    """The arrays are read-only views of `payload`, which may be anything that exposes bytes."""
    view = memoryview(payload).cast("B")
    if len(view) < 12 or view[:4] != _MAGIC or _ONE.unpack_from(view, 4) != (VERSION,):
        raise JavaError(
            f"The message is not of protocol version {VERSION}. "
            "Use the jar and the Python package of one lcos-meka release."
        )
    message = {}
    at = 12
    for _ in range(_ONE.unpack_from(view, 8)[0]):
        (name,), at = _read_texts(view, at, 1)
        kind, count = _TWO.unpack_from(view, at)
        values: Any
        if kind == _TEXT:
            values, at = _read_texts(view, at + 8, count)
        elif kind == _BYTES:
            values = bytes(view[at + 8 : at + 8 + count])
            at = at + 8 + count
        else:
            values = np.frombuffer(view, _DTYPES[kind], count, at + 8)
            at += 8 + values.nbytes
        message[name] = values
    return message


def int_lists(name: str, lists: Sequence[np.ndarray]) -> Message:
    """Several lists of whole numbers as two fields: the lists end to end, and their lengths."""
    return {name: np.concatenate(lists).astype(int), f"{name}_lengths": np.array(list(map(len, lists)))}


def _text(text: str) -> bytes:
    encoded = text.encode(errors="replace")
    return _ONE.pack(len(encoded)) + encoded


def _read_texts(view: memoryview, at: int, count: int) -> tuple[list[str], int]:
    texts = []
    for _ in range(count):
        end = at + 4 + _ONE.unpack_from(view, at)[0]
        texts.append(str(view[at + 4 : end], "utf-8"))
        at = end
    return texts, at
