"""What follows from a trained object, and takes too long to work out for each row that it is asked."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

Value = TypeVar("Value")


def derived(compute: Callable[[Any], Value]) -> Callable[[Any], Value]:
    """Keep a method's answer while its object lives. Unlike a cached property, it stays out of pickles."""
    known: WeakKeyDictionary[object, Value] = WeakKeyDictionary()

    @wraps(compute)
    def recall(owner: object) -> Value:
        if owner not in known:
            known[owner] = compute(owner)
        return known[owner]

    return recall
