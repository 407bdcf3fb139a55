"""Requests and replies over a child process's standard input and output."""

import os
import queue
import struct
import sys
import threading
from collections.abc import Callable
from typing import IO, NoReturn

_LENGTH = struct.Struct("<q")


def write_frame(stream: IO[bytes], payload: bytes) -> None:
    stream.write(_LENGTH.pack(len(payload)))
    stream.write(payload)
    stream.flush()


def read_frame(stream: IO[bytes]) -> bytes | None:
    """The next frame, or None once the other side is gone."""
    header = stream.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        return None
    (length,) = _LENGTH.unpack(header)
    payload = stream.read(length)
    if len(payload) == length:
        return payload
    return None


def serve(answer: Callable[[bytes], bytes], greeting: bytes) -> NoReturn:
    """Greet, then answer frames until the parent closes the pipe or dies, even in mid-answer."""
    incoming = os.fdopen(os.dup(0), "rb")
    outgoing = os.fdopen(os.dup(1), "wb")
    sys.stdout.flush()
    os.dup2(2, 1)  # What libraries print must not land among the replies.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        while (request := read_frame(incoming)) is not None:
            requests.put(request)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    outgoing.write(greeting)
    outgoing.flush()
    while True:
        write_frame(outgoing, answer(requests.get()))


def skip_to(stream: IO[bytes], greeting: bytes) -> bool:
    """Read up to the greeting's line, past anything that the interpreter printed as it started."""
    return any(line.endswith(greeting) for line in iter(stream.readline, b""))
