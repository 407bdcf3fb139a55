"""What stays in Python between requests, and Java names by a digest."""

import hashlib
import threading
from collections.abc import Callable
from typing import Any

from lcos_meka.messages.message import Message

_MOST_BYTES = 64 * 2**20


class Kept:
    """The latest objects, by the digest of the bytes that stand for each."""

    def __init__(self) -> None:
        self._values: dict[str, tuple[object, int]] = {}
        self._lock = threading.Lock()

    def add(self, value: object, content: bytes) -> str:
        digest = hashlib.sha256(content).hexdigest()
        with self._lock:
            self._values.pop(digest, None)
            while self._values and len(content) + self._size() > _MOST_BYTES:
                del self._values[next(iter(self._values))]
            self._values[digest] = value, len(content)
        return digest

    def _size(self) -> int:
        return sum(size for _, size in self._values.values())

    def get(self, digest: str) -> Any:
        return self._values.get(digest, [None])[0]

    def recall(self, request: Message, **readers: Callable[[bytes], object]) -> Any:
        """What the request brings in a field that has a reader, or else what its digest names; or None."""
        for field, read in readers.items():
            if field in request:
                value = read(request[field])
                self.add(value, request[field])
                return value
        return self.get(request["digest"][0])

    def clear(self) -> None:
        self._values.clear()


FITTED = Kept()
"""Models and feature steps. Java holds them as bytes, and sends them again if they are forgotten."""
