"""The samplers' names: the half of the registry that the wrappers and the filters need."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.estimators import set_up
from lcos_meka._utils.expressions import Expression, parse
from lcos_meka._utils.importing import instantiate
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.foreign import as_sampler
from lcos_meka.samplers.lcos.sampler import LCOS
from lcos_meka.samplers.mlenn import MLeNN
from lcos_meka.samplers.mlros import MLROS
from lcos_meka.samplers.mlrus import MLRUS
from lcos_meka.samplers.mlsmote import MLSMOTE
from lcos_meka.samplers.mlsol import MLSOL
from lcos_meka.samplers.mltl import MLTL
from lcos_meka.samplers.mlul import MLUL
from lcos_meka.samplers.powerset import LPROS, LPRUS
from lcos_meka.samplers.recent.lsdmlo import LSDMLO
from lcos_meka.samplers.recent.mlbote import MLBOTE
from lcos_meka.samplers.recent.mlonc import MLONC
from lcos_meka.samplers.recent.mlrknnos import MLRkNNOS
from lcos_meka.samplers.remedial import REMEDIAL

SAMPLERS: dict[str, Callable[[], Any]] = {
    sampler.__name__.lower(): sampler
    for sampler in (
        *(LCOS, MLSOL, MLSMOTE, MLROS, MLRUS, MLTL, MLeNN, MLUL, LPROS, LPRUS, REMEDIAL),
        *(MLONC, LSDMLO, MLBOTE, MLRkNNOS),
    )
}
SAMPLERS["lcos-extended"] = LCOS.extended


def make_sampler(name: Any, settings: Mapping[str, Any] | None = None, seed: int | None = None) -> Sampler:
    """Make a sampler from text, or from any object with `fit_resample`.

    Parameters
    ----------
    name : str or object
        A name in any letter case, with or without parameters, such as "lcos(k_neighbors=3)"; or
        "package.module:Class(a=1)", which imports that module and so runs its code; or an object,
        which is copied.
    settings : dict, optional
        Further parameters, which win over those in `name`.
    seed : int, optional
        The `random_state` of a sampler that draws and was given none.

    Returns
    -------
    Sampler
        With checked parameters. Anyone else's method is wrapped so that it takes a `Dataset` too.

    Examples
    --------
    >>> from lcos_meka import make_sampler
    >>> make_sampler("mlsol(k_neighbors=3)", seed=0)
    MLSOL(k_neighbors=3, random_state=0)
    """
    return as_sampler(sampler_object(name, settings, seed))


def sampler_object(method: Any, settings: Mapping[str, Any] | None = None, seed: int | None = None) -> Any:
    """`make_sampler`, leaving anyone else's method as it is."""
    method, settings = parse(method) if isinstance(method, str) else method, settings or {}
    if not isinstance(method, Expression):
        as_sampler(method)
        return set_up(method, settings, seed)
    if ":" in method.name:
        return sampler_object(
            instantiate(replace(method, settings={**method.settings, **settings})), seed=seed
        )
    known = {name.lower(): factory for name, factory in SAMPLERS.items()}
    if method.name.lower() not in known:
        raise ParameterError(unknown("sampler", method.name, SAMPLERS))
    if method.inner is not None:
        raise ParameterError(
            f"The sampler {method} takes only parameter=value. Learners go in their own list."
        )
    return sampler_object(known[method.name.lower()](), {**method.settings, **settings}, seed)
