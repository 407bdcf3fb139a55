"""All that decides a method's results, as JSON: its kind, its revision and every parameter's value."""

import hashlib
import inspect
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

from lcos_meka._utils.estimators import parameters_of
from lcos_meka._utils.records import Fields, Record
from lcos_meka._utils.state import kind_of
from lcos_meka._utils.types import Estimator
from lcos_meka.samplers.registry import sampler_object

_PLAIN = (str, bytes, int, float, type(None))


def identity(value: Any) -> Any:
    """Equal for two spellings of one method, and other as soon as a default, a revision or its code is."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, list | tuple | range):
        return list(map(identity, value))
    if isinstance(value, Mapping):
        return {str(name): identity(item) for name, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(identity, value), key=repr)
    if kind := kind_of(value):
        return own_identity(kind, value._revision, _own_parameters(value))
    if isinstance(value, type | FunctionType):
        return {"name": f"{value.__module__}:{value.__qualname__}", "code": _code_version(value)}
    if hasattr(value, "get_params") or hasattr(value, "fit") or hasattr(value, "fit_resample"):
        return {"class": identity(type(value)), "parameters": identity(parameters_of(value))}
    return hashlib.sha256(cloudpickle.dumps(value)).hexdigest()


def own_identity(kind: str, revision: int, parameters: Fields) -> Record:
    """None of our parameters tells 5 from 5.0."""
    whole = {n: int(v) for n, v in parameters.items() if isinstance(v, float) and v.is_integer()}
    return {"kind": kind, "revision": revision, "parameters": {**parameters, **whole}}


def is_installed(module: ModuleType | None) -> bool:
    """Whether it is a library's or this package's, and so not a user's work in progress."""
    if module is None or module.__name__ == "__main__":
        return False
    file = getattr(module, "__file__", None)
    if file is None:
        return module.__name__.partition(".")[0] in sys.stdlib_module_names
    return (
        module.__name__.partition(".")[0] == "lcos_meka"
        or file.startswith(sysconfig.get_path("stdlib"))
        or any(folder in file for folder in ("site-packages", "dist-packages"))
    )


def _own_parameters(method: Estimator) -> Record:
    """A parameter that behaves as before it was added is left out, so that earlier results still count."""
    parameters = {name: method._setting(name) for name in parameters_of(method)}
    samplers = parameters.get("samplers")
    if isinstance(samplers, str) or hasattr(samplers, "fit_resample"):
        parameters["samplers"] = [samplers]
    if parameters.get("samplers"):
        parameters["samplers"] = list(map(sampler_object, parameters["samplers"]))
    for name in ("sampler", "resampling"):
        if parameters.get(name):
            parameters[name] = sampler_object(parameters[name])
    if "teacher" in parameters:
        parameters["teacher"] = method._untrained_teacher()
    resolved = identity(parameters)
    as_before = identity(method._added)
    return {
        name: value for name, value in resolved.items() if name not in as_before or as_before[name] != value
    }


def _code_version(thing: object) -> str:
    """A library's version, or a hash of a user's code."""
    if is_installed(sys.modules.get(thing.__module__)):
        return str(getattr(sys.modules[thing.__module__.partition(".")[0]], "__version__", ""))
    return hashlib.sha256("\n".join(_code_texts(thing, set())).encode(errors="replace")).hexdigest()


def _code_texts(thing: Any, seen: set[int]) -> Iterator[str]:
    """A class or function, with the user's functions, classes and constants that it uses.

    The compiled code counts beside the source, which a notebook may lack and a file may have outgrown.
    """
    if isinstance(thing, _PLAIN):
        yield repr(thing)
    elif isinstance(thing, list | tuple | dict | set | frozenset):
        items = sorted(thing, key=repr) if isinstance(thing, set | frozenset) else thing
        for item in [part for pair in thing.items() for part in pair] if isinstance(thing, dict) else items:
            yield from _code_texts(item, seen)
    elif isinstance(thing, CodeType):
        yield from _code_texts([thing.co_code, thing.co_names, thing.co_consts], seen)
    elif isinstance(thing, property):
        yield from _code_texts(thing.fget, seen)
    elif id(thing) not in seen and isinstance(thing, type | FunctionType | staticmethod | classmethod):
        seen.add(id(thing))
        thing = getattr(thing, "__func__", thing)
        if is_installed(sys.modules.get(thing.__module__)):
            yield f"{thing.__qualname__} {getattr(thing, '_revision', '')}"
            return
        with suppress(OSError, TypeError):
            yield inspect.getsource(thing)
        yield from _code_texts(
            _class_parts(thing) if isinstance(thing, type) else _function_parts(thing), seen
        )


def _class_parts(cls: type) -> list[object]:
    members = {name: m for name, m in vars(cls).items() if callable(m) or not name.startswith("__")}
    return [members, cls.__bases__]


def _function_parts(function: FunctionType) -> list[object]:
    def names(code: CodeType) -> list[str]:
        inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
        return [*code.co_names, *(name for part in inner for name in names(part))]

    used = names(function.__code__)
    found = [function.__globals__.get(name) for name in used]
    own_modules = [module for module in found if isinstance(module, ModuleType) and not is_installed(module)]
    found += [vars(module).get(name) for module in own_modules for name in used]
    found += [cell.cell_contents for cell in function.__closure__ or ()]
    return [function.__code__, function.__defaults__, function.__kwdefaults__, found]
