"""Text to sampler: the half of the registry that the wrappers and the filters need."""

from collections.abc import Mapping

from lcos_meka._utils.expressions import CHAIN, Expression, parse
from lcos_meka._utils.types import Estimator, Method
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.chain import SamplerChain
from lcos_meka.samplers.foreign import as_sampler
from lcos_meka.samplers.names import single_sampler


def make_sampler(
    name: Method, settings: Mapping[str, object] | None = None, seed: int | None = None
) -> Sampler:
    """Make a sampler from text, or from any object with `fit_resample`.

    Parameters
    ----------
    name : str or object
        A name in any letter case, with or without parameters, such as "lcos(k_neighbors=3)"; or
        "package.module:Class(a=1)", which imports that module and so runs its code; or several of these
        in turn, such as "remedial+mlros"; or an object, which is copied.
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


def sampler_object(
    method: Method, settings: Mapping[str, object] | None = None, seed: int | None = None
) -> Estimator:
    """`make_sampler`, leaving anyone else's method as it is."""
    if isinstance(method, str):
        method = parse(method)
    if isinstance(method, Expression) and method.name.lower() == CHAIN:
        return single_sampler(SamplerChain(), {**method.settings, **(settings or {})}, seed)
    return single_sampler(method, settings, seed)
