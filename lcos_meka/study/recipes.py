"""A sampler or learner on its way to another process, which may not be able to import it."""

import pickle
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from lcos_meka._utils.errors import LcosMekaError, explain
from lcos_meka._utils.estimators import parameters_of
from lcos_meka._utils.types import Estimator
from lcos_meka.methods.identity import identity, is_installed
from lcos_meka.methods.spelling import method_text

_by_value_lock = threading.Lock()  # cloudpickle's list of modules belongs to the process.


@dataclass(frozen=True)
class Recipe:
    """Only a cell's own process calls `build`, so a method that cannot be had there fails just its cells."""

    text: str = field(compare=False)
    identity: Any
    pickled: bytes = field(default=b"", compare=False, repr=False)
    folders: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """Where the user's code finds what it imports."""
    problem: str = ""

    @classmethod
    def of(cls, method: Estimator) -> "Recipe":
        """A user's classes travel as code, so that what runs is what `identity` describes."""
        text = method_text(method)
        modules = set(_users_modules(method))
        if modules:
            folders = tuple(str(Path(entry).absolute()) for entry in (*sys.path, ""))
        else:
            folders = ()
        try:
            return cls(text, identity(method), _pickled_with(modules, method), folders)
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            return cls.failed(
                text,
                f"{text} cannot be sent to another process ({explain(error)}). "
                "Open files, locks and connections inside fit, not before.",
            )

    @classmethod
    def failed(cls, text: str, problem: str) -> "Recipe":
        return cls(text, {"missing": text}, problem=problem)

    def build(self) -> Estimator:
        """A new copy of the method."""
        if self.problem:
            raise LcosMekaError(self.problem)
        sys.path += [folder for folder in self.folders if folder not in sys.path]
        try:
            return pickle.loads(self.pickled)
        except ImportError as error:
            raise LcosMekaError(
                f"{self.text} cannot be imported ({error}). Install it on every worker."
            ) from None


def _users_modules(value: object) -> Iterator[ModuleType]:
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _users_modules(item)
    elif isinstance(value, type | FunctionType):
        modules = (sys.modules.get(part.__module__) for part in getattr(value, "__mro__", [value]))
        yield from (module for module in modules if module and not is_installed(module))
    elif hasattr(value, "fit") or hasattr(value, "fit_resample"):
        yield from _users_modules([type(value), parameters_of(value)])


def _pickled_with(modules: set[ModuleType], method: Estimator) -> bytes:
    with _by_value_lock:
        added = [m for m in modules if m.__name__ not in cloudpickle.list_registry_pickle_by_value()]
        for module in added:
            cloudpickle.register_pickle_by_value(module)
        try:
            return cloudpickle.dumps(method)
        finally:
            for module in added:
                cloudpickle.unregister_pickle_by_value(module)
