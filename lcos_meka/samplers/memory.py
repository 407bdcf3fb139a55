"""Lets the candidates of a search share what their samplers find out about the same rows."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import joblib

from lcos_meka.data.dataset import Dataset

Result = TypeVar("Result")
_by_data: ContextVar[dict[str, dict[Hashable, object]] | None] = ContextVar("memories", default=None)


@contextmanager
def remembering() -> Iterator[None]:
    """Inside the block, samplers that are given equal rows have one `Memory`."""
    token = _by_data.set({})
    try:
        yield
    finally:
        _by_data.reset(token)


class Memory:
    """Results that follow from the data and their key alone, and so from no random number."""

    def __init__(self, data: Dataset, *settings: object) -> None:
        self._known: dict[Hashable, Any] = {}
        shared = _by_data.get()
        if shared is not None:
            content = joblib.hash((data.X, data.Y, data.categorical_features, settings))
            self._known = shared.setdefault(content, self._known)

    def of(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """Callers must leave the result as it is."""
        if key not in self._known:
            self._known[key] = compute()
        return self._known[key]
