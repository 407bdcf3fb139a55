"""Other people's classes, named as `package.module:Class`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import invalidate_caches
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from lcos_meka._utils.errors import ParameterError, explain
from lcos_meka._utils.expressions import Expression, names_a_class, parse


class MethodNotFound(ParameterError):
    """A class that was named cannot be imported."""


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """Let imports find what is in the folder, after all that is installed."""
    sys.path.append(entry := str(folder.absolute()))
    invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(entry)


def instantiate(expression: Expression) -> Any:
    """Import the class and call it. What it wraps, and its settings, may name classes too."""
    try:
        with importing_from(Path.cwd()):
            factory = resolve_name(expression.name)
    except Exception as error:  # Importing runs the module, which can raise anything.
        raise MethodNotFound(
            f"{expression.name} cannot be imported ({explain(error)}). Write it as package.module:Class, "
            "and install the module, put it in the working directory, or add its folder to PYTHONPATH."
        ) from None
    wrapped = [instantiate(expression.inner)] if expression.inner else []
    settings = {name: with_objects(value) for name, value in expression.settings.items()}
    try:
        return factory(*wrapped, **settings)
    except Exception as error:
        raise ParameterError(f"{expression} cannot be made ({explain(error)}). Check its settings.") from None


def with_objects(value: object) -> object:
    """The value, with an object in place of each text that names a class."""
    if isinstance(value, list | tuple) and type(value) in (list, tuple):
        return type(value)(map(with_objects, value))
    if isinstance(value, str) and names_a_class(value):
        return instantiate(parse(value))
    return value
