"""Java holds each model and feature step as bytes. The latest stay open here, so that they cross once."""

import hashlib
import threading
from collections.abc import Callable
from typing import Any

from lcos_meka.messages.message import Message

_MOST_BYTES = 64 * 2**20
_kept: dict[str, tuple[Any, int]] = {}
"""By digest, oldest first: each object and its size as bytes."""
_lock = threading.Lock()


def keep(value: Any, content: bytes) -> str:
    """The digest by which Java asks for `value`, which `content` stores."""
    digest = hashlib.sha256(content).hexdigest()
    with _lock:
        while _kept and len(content) + sum(size for _, size in _kept.values()) > _MOST_BYTES:
            del _kept[next(iter(_kept))]
        _kept[digest] = value, len(content)
    return digest


def recalled(request: Message, **readers: Callable[[bytes], Any]) -> Any:
    """What the request brings in a field that has a reader, or else what its digest names; or None."""
    for field, read in readers.items():
        if field in request:
            value = read(request[field])
            keep(value, request[field])
            return value
    return _kept.get(request["digest"][0], [None])[0]
