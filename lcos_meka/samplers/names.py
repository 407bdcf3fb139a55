"""Each sampler's name, and one sampler from its text."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib import import_module

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.estimators import set_up
from lcos_meka._utils.expressions import Expression, parse
from lcos_meka._utils.importing import instantiate
from lcos_meka._utils.types import Estimator, Method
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


def _taught() -> Estimator:
    """Classifiers name samplers and this sampler names a classifier, so one call must go upwards."""
    return import_module("lcos_meka").TaughtSampler(random_state=None)  # It takes a command's or fold's seed.


SAMPLERS: dict[str, Callable[[], Estimator]] = {
    "lcos": LCOS,
    "taught": _taught,
    "lcos-extended": LCOS.extended,
    **{
        sampler.__name__.lower(): sampler
        for sampler in (
            *(MLSOL, MLSMOTE, MLROS, MLRUS, MLTL, MLeNN, MLUL, LPROS, LPRUS, REMEDIAL),
            *(MLONC, LSDMLO, MLBOTE, MLRkNNOS),
        )
    },
}


def single_sampler(
    method: Method, settings: Mapping[str, object] | None = None, seed: int | None = None
) -> Estimator:
    """A checked and seeded copy of an object, or the sampler that a text names."""
    if isinstance(method, str):
        method = parse(method)
    settings = settings or {}
    if not isinstance(method, Expression):
        as_sampler(method)
        return set_up(method, settings, seed)
    if ":" in method.name:
        return single_sampler(
            instantiate(replace(method, settings={**method.settings, **settings})), seed=seed
        )
    known = {name.lower(): factory for name, factory in SAMPLERS.items()}
    if method.name.lower() not in known:
        raise ParameterError(unknown("sampler", method.name, SAMPLERS))
    if method.inner is not None:
        raise ParameterError(
            f"The sampler {method} takes only parameter=value. Learners go in their own list."
        )
    return single_sampler(known[method.name.lower()](), {**method.settings, **settings}, seed)
