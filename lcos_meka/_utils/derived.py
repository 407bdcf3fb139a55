"""What follows from a trained object, and takes too long to work out for each row that it is asked."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

Owner = TypeVar("Owner")
Value = TypeVar("Value")


def derived(compute: Callable[[Owner], Value]) -> Callable[[Owner], Value]:
    """Keep a method's answer while its object lives. Unlike a cached property, it stays out of pickles."""
    known: WeakKeyDictionary[Owner, Value] = WeakKeyDictionary()

    @wraps(compute)
    def recall(owner: Owner) -> Value:
        if owner not in known:
            known[owner] = compute(owner)
        return known[owner]

    return recall
