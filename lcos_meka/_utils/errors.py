"""The errors whose text is meant for the user: each names a cause and a way out."""

from collections.abc import Iterable
from difflib import get_close_matches


class LcosMekaError(Exception):
    """The base of this package's errors. The command line shows their text without a stack trace.

    Examples
    --------
    >>> from lcos_meka import LcosMekaError, load
    >>> try:
    ...     load("absent.arff")
    ... except LcosMekaError as error:
    ...     print(type(error).__name__)
    DataError
    """


class DataError(LcosMekaError, ValueError):
    """A file or an array cannot be used as it is. The text names the place and what to do. A `ValueError`."""


class ParameterError(LcosMekaError, ValueError):
    """A setting is unknown or out of range. The text says what it may be. A `ValueError`."""


class JavaError(LcosMekaError, RuntimeError):
    """Java is missing, or a Java class failed. The text has Java's own cause. A `RuntimeError`."""


class TooLargeError(LcosMekaError, MemoryError):
    """The result would not fit in memory, so the work was not begun. A `MemoryError`."""


class LcosMekaWarning(UserWarning):
    """Something other than what was asked for was done, such as leaving rows out. A `UserWarning`."""


def listing(names: Iterable[object], most: int = 8) -> str:
    """Quote names for a message, cutting a long list short."""
    quoted = [repr(str(name)) for name in names]
    rest = f" and {len(quoted) - most} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + rest


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is not among `known`, and what is."""
    known = list(known)
    close = get_close_matches(str(name), known, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return f"There is no {kind} {name!r}.{hint} Choose from {listing(known, 25)}."


def explain(error: BaseException) -> str:
    """One message for any error: ours as they are, others with their type."""
    if isinstance(error, LcosMekaError):
        return str(error)
    return f"{type(error).__name__}: {error}"
