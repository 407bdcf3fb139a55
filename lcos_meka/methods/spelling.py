"""A sampler or learner as the text that makes it again."""

import inspect
import sys

import numpy as np

from lcos_meka._utils.estimators import parameters_of
from lcos_meka._utils.expressions import CHAIN, Expression
from lcos_meka._utils.records import Record
from lcos_meka._utils.state import kind_of
from lcos_meka._utils.types import Estimator
from lcos_meka.classifiers.foreign import ForeignClassifier
from lcos_meka.java.mulan import MULAN_METHODS, MulanClassifier
from lcos_meka.methods.registry import LEARNERS, MULTI_CLASS_LEARNERS, WRAPPERS, learner_object, needs_java
from lcos_meka.samplers.chain import SamplerChain
from lcos_meka.samplers.foreign import ForeignSampler
from lcos_meka.samplers.names import SAMPLERS


def method_text(method: Estimator, *, modules: bool = True) -> str:
    """Write a sampler or learner as `make_sampler`, `make_learner` and the command line take it.

    Parameters
    ----------
    method : sampler or classifier
        This package's or anyone else's.
    modules : bool, default=True
        Put the module before the name of anyone else's class. Without, the text is only for reading.

    Returns
    -------
    str
        The name, and the parameters that are not at their defaults. A value that has no literal, such
        as a function, is shown but cannot be read back.

    Examples
    --------
    >>> from lcos_meka import MLSOL, MulanClassifier, ResamplingEnsemble, method_text
    >>> method_text(ResamplingEnsemble(MulanClassifier("BR"), [MLSOL(k_neighbors=3)]))
    'Ensemble(BR, samplers=[mlsol(k_neighbors=3)])'
    """
    if isinstance(method, ForeignClassifier | ForeignSampler):
        method = method.estimator if isinstance(method, ForeignClassifier) else method.sampler
    parameters = parameters_of(method)
    parts = []
    name, defaults = _name_and_defaults(method, modules)
    if name in WRAPPERS:
        parts.append(method_text(method._setting("estimator"), modules=modules))
        del parameters["estimator"]
    for parameter, value in parameters.items():
        text = _value_text(value, modules)
        if parameter not in defaults or text != _value_text(defaults[parameter], modules):
            parts.append(f"{parameter}={text}")
    if name == CHAIN and len(parts) == 1 and len(method.samplers) > 1:
        return "+".join(_step_text(step, modules) for step in method.samplers)
    if parts:
        return f"{name}({', '.join(parts)})"
    return name


def _name_and_defaults(method: Estimator, modules: bool) -> tuple[str, Record]:
    """Of the names that make its class, the one that leaves the fewest parameters to write."""
    cls = type(method)
    if kind_of(method) is None:
        signature = inspect.signature(cls.__init__).parameters.values()
        defaults = {parameter.name: parameter.default for parameter in signature}
        # What is no argument of the class cannot be given to it.
        takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in signature)
        own = {} if takes_any and hasattr(method, "get_params") else parameters_of(method)
        return _import_path(cls) if modules else cls.__name__, own | defaults
    made = {name: factory() for name, factory in (SAMPLERS | MULTI_CLASS_LEARNERS).items()}
    made[CHAIN] = SamplerChain()
    candidates = [(name, other) for name, other in made.items() if type(other) is cls]
    candidates += [(name, learner_object(name)) for name in LEARNERS if type(LEARNERS[name]()) is cls]
    for name in (name for name, wrapper in WRAPPERS.items() if type(wrapper(None)) is cls):
        inner = Expression("BR" if needs_java(method._setting("estimator")) else "FastMLkNN")
        candidates.append((name, learner_object(Expression(name, inner))))
    given = parameters_of(method)
    if isinstance(method, MulanClassifier) and method.method not in MULAN_METHODS:
        candidates.reverse()  # Of equally near names, "Mulan" and not "BR".
    name, nearest = min(
        candidates,
        key=lambda named: sum(repr(v) != repr(given[n]) for n, v in parameters_of(named[1]).items()),
    )
    return name, parameters_of(nearest)


def _step_text(step: Estimator, modules: bool) -> str:
    if isinstance(step, str):
        return step
    return _value_text(step, modules)


def _import_path(cls: type) -> str:
    """Through the first package that exports it, as users write it."""
    parts = cls.__module__.split(".")
    modules = (".".join(parts[:length]) for length in range(1, len(parts)))
    exporting = (module for module in modules if vars(sys.modules[module]).get(cls.__name__) is cls)
    return f"{next(exporting, cls.__module__)}:{cls.__qualname__}"


def _value_text(value: object, modules: bool) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple) and any(map(_holds_method, value)):
        items = ", ".join(_value_text(item, modules) for item in value)
        return f"[{items}]"
    if _holds_method(value):
        text = method_text(value, modules=modules)
        if kind_of(value) or text.endswith(")"):
            return text
        return f"{text}()"
    return getattr(value, "__qualname__", None) or repr(value)


def _holds_method(value: object) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_holds_method, value))
    return (hasattr(value, "fit") or hasattr(value, "fit_resample")) and not isinstance(value, type)
