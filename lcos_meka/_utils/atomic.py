"""Write a file whole or not at all, and never over an input."""

import os
import signal
import stat
import threading
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path

from lcos_meka._utils.errors import DataError

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_unfinished: set[Path] = set()
_waiting: ContextVar[tuple[ExitStack, dict[Path, Path]] | None] = ContextVar("waiting", default=None)


class OutputError(DataError, OSError):
    """An output cannot be written."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that becomes `path` if the block succeeds."""
    with _temporary_beside(path, path.parent) as temporary:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        waiting = _waiting.get()
        if waiting is None:
            os.replace(temporary, path)
        else:
            stack, finished = waiting
            finished[path] = temporary.with_suffix(".whole")
            _unfinished.add(finished[path])
            stack.callback(_remove, finished[path])
            os.replace(temporary, finished[path])


@contextmanager
def together() -> Iterator[None]:
    """The files that the block writes appear only once all of them are whole."""
    finished: dict[Path, Path] = {}
    with ExitStack() as stack:
        stack.callback(_waiting.reset, _waiting.set((stack, finished)))
        yield
        for path, temporary in finished.items():
            os.replace(temporary, path)


@contextmanager
def _temporary_beside(path: Path, folder: Path) -> Iterator[Path]:
    """A name in `folder` that does not outlive the block, even if the process is told to end."""
    temporary = folder / f".{uuid.uuid4().hex}.part"
    on_main_thread = threading.current_thread() is threading.main_thread()
    taken = [s for s in _ENDING_SIGNALS if on_main_thread and signal.getsignal(s) == signal.SIG_DFL]
    _unfinished.add(temporary)
    for number in taken:
        signal.signal(number, _clean_up_and_end)
    try:
        yield temporary
    except OSError as error:
        if isinstance(error, OutputError):
            raise
        raise _unwritable(path, error) from error
    finally:
        _remove(temporary)
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _remove(temporary: Path) -> None:
    if os.path.lexists(temporary):
        temporary.unlink()
    _unfinished.discard(temporary)


def _clean_up_and_end(number: int, _frame: object) -> None:
    for temporary in list(_unfinished):
        _remove(temporary)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _unwritable(path: Path, error: OSError) -> OutputError:
    return OutputError(f"{path} cannot be written: {error.strerror or error}. Choose another name or place.")


def write_atomically(path: Path, content: str | bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)


def is_among(path: Path, others: Iterable[Path]) -> bool:
    return path.exists() and any(other.exists() and path.samefile(other) for other in others)


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse a file that is an input or cannot be written. Call it before the work."""
    check_writable(path.parent, path)
    try:
        is_folder = stat.S_ISDIR(path.stat().st_mode)  # `is_dir` would pass over a name that Windows refuses.
    except FileNotFoundError:
        return
    except OSError as error:
        raise _unwritable(path, error) from None
    if is_folder:
        raise DataError(f"{path} is a folder. Name a file for the output.")
    if is_among(path, inputs):
        raise DataError(f"{path} is an input, and inputs are never written over. Choose another name.")


def check_writable(folder: Path, output: Path | None = None) -> None:
    """Refuse a folder in which no file can be made. It need not exist yet, and is not made."""
    absolute = folder.absolute()
    nearest = next(place for place in (absolute, *absolute.parents) if os.path.lexists(place))
    with _temporary_beside(output or folder, nearest) as probe:
        probe.touch()
