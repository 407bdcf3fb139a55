"""What an object keeps when it is stored, declared by its class."""

from collections.abc import Mapping
from typing import ClassVar

from lcos_meka._utils.records import Record

KINDS: dict[str, type["Stored"]] = {}
"""This package's classes that have been imported, by their stored names."""


class Stored:
    """An object that saved models and pickles can hold across releases.

    `_state` and `_added` add to those of the base classes. `_kind` is not inherited.
    """

    _kind: ClassVar[str]
    """The class's name in a saved model, which stays when the class is renamed."""
    _state: ClassVar[Mapping[str, str]] = {}
    """For each stored name, which never changes, the attribute that holds it."""
    _added: ClassVar[Mapping[str, object]] = {}
    """Parameters and attributes newer than the first release, with the values that give its behaviour."""
    _revision: ClassVar[int] = 1
    """Raised by a fix that changes the results, so that a study runs its cells again."""

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        inherit(cls, "_state", "_added")
        if "_kind" in vars(cls) and cls.__module__.startswith("lcos_meka."):
            KINDS[cls._kind] = cls

    def __setstate__(self, state: Record) -> None:
        """Take the stored values of any release, from a pickle or a saved model."""
        attributes = {**self._added, **{self._state.get(name, name): value for name, value in state.items()}}
        getattr(super(), "__setstate__", vars(self).update)(attributes)


def inherit(cls: type, *declarations: str) -> None:
    """Add to each of these mappings of a class what its base classes declare."""
    for declaration in declarations:
        inherited = [vars(base).get(declaration, {}) for base in reversed(cls.__mro__)]
        setattr(cls, declaration, {name: value for part in inherited for name, value in part.items()})


def named_alike(*attributes: str) -> dict[str, str]:
    """A `_state` whose attributes are stored under their own names."""
    return {name: name for name in attributes}


def kind_of(value: object) -> str | None:
    """The stored name of one of this package's objects; None for anyone else's, subclasses included."""
    kind = getattr(type(value), "_kind", None)
    if isinstance(kind, str) and KINDS.get(kind) is type(value):
        return kind
    return None
