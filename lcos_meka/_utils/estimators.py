"""Copying, setting and seeding any method, whether or not it follows scikit-learn's conventions."""

from collections.abc import Mapping

from sklearn.base import clone
from sklearn.utils import InputTags, Tags, TargetTags, get_tags

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.importing import with_objects
from lcos_meka._utils.parameters import Configurable
from lcos_meka._utils.records import Record
from lcos_meka._utils.types import Estimator


def parameters_of(method: Estimator, deep: bool = False) -> Record:
    """Without `get_params`, these are the attributes that fitting did not set."""
    if hasattr(method, "get_params"):
        return method.get_params(deep=deep)
    return {name: value for name, value in getattr(method, "__dict__", {}).items() if not name.endswith("_")}


def set_up(
    method: Estimator, settings: Mapping[str, object] | None = None, seed: int | None = None
) -> Estimator:
    """An unfitted copy with these settings, checked if it is ours, and with the seed if it has none.

    Our wrappers seed what they wrap by themselves; in anyone else's, every part gets the seed.
    """
    copy = clone(method, safe=False)
    settings = settings or {}
    known = parameters_of(copy, deep=True)
    unseeded = [
        name
        for name, value in known.items()
        if value is None and (name if isinstance(copy, Configurable) else last_part(name)) == "random_state"
    ]
    seeding = dict.fromkeys(unseeded, seed)
    if isinstance(copy, Configurable):
        return copy.configured({**seeding, **settings})
    for name in settings:
        if name not in known:
            raise ParameterError(unknown(f"{type(copy).__name__} parameter", name, known))
    values = seeding | {name: with_objects(value) for name, value in settings.items()}
    if hasattr(copy, "set_params"):
        copy.set_params(**values)
    elif values:
        vars(copy).update(values)
    return copy


def last_part(parameter: str) -> str:
    """The own name of a nested parameter such as estimator__C."""
    return parameter.rpartition("__")[2]


def tags_of(method: Estimator) -> Tags:
    """What the method says that it can take; nothing special if it does not say."""
    try:
        return get_tags(method)
    except AttributeError:
        return Tags(None, TargetTags(required=True), input_tags=InputTags())
