"""Several samplers, each working on the result of the one before."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from lcos_meka._utils.parameters import Rule, draw_seed
from lcos_meka._utils.types import Columns, Method, Seed
from lcos_meka.data.dataset import Dataset
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.foreign import as_sampler
from lcos_meka.samplers.names import single_sampler

_STEPS = Rule(
    lambda v: isinstance(v, list | tuple) and bool(v), "a list of samplers, such as ['remedial', MLROS()]"
)


@documented_sampler
class SamplerChain(Sampler):
    """Runs samplers one after another. As text it is their names with + between, as in "remedial+mlros".

    Each measures the imbalance anew. REMEDIAL followed by MLROS, MLeNN or MLSMOTE is REMEDIAL-HwR.
    A row that was made from added rows names two of its ancestors as its parents.

    Parameters
    ----------
    samplers : list of samplers or str
        In the order in which they run. Any object with `fit_resample` will do.
    {categorical_features}
    random_state : int or numpy.random.Generator, optional
        It seeds each sampler that has no seed of its own.

    Attributes
    ----------
    samplers_ : list
        The fitted samplers.
    {fitted}

    References
    ----------
    Charte, Rivera, del Jesus and Herrera, "REMEDIAL-HwR: Tackling multilabel imbalance through label
    decoupling and data resampling hybridization", Neurocomputing 326, 2019.

    Examples
    --------
    >>> from lcos_meka import MLROS, SamplerChain, make_imbalanced
    >>> chain = SamplerChain(["remedial", MLROS(n_new_rows=10)], random_state=0)
    >>> len(chain.resample(make_imbalanced(300, random_state=0)))
    373
    """

    _kind = "sampler-chain"
    _rules: ClassVar[Mapping[str, Rule]] = {"samplers": _STEPS}

    def __init__(
        self,
        samplers: Sequence[Method] = (),
        *,
        categorical_features: Columns = None,
        random_state: Seed = None,
    ) -> None:
        self.samplers = samplers
        self.categorical_features = categorical_features
        self.random_state = random_state

    def check_parameters(self) -> None:
        """Raise `ParameterError` for the first parameter that is out of range, in any of the samplers."""
        super().check_parameters()
        for sampler in self.samplers:
            single_sampler(sampler)

    def load_libraries(self, data: Dataset) -> None:
        for sampler in self.samplers:
            as_sampler(single_sampler(sampler)).load_libraries(data)

    def resample_quietly(self, data: Dataset) -> tuple[Dataset, str | None]:
        result = self._checked_input(data)
        rng = np.random.default_rng(self.random_state)
        self.samplers_ = [as_sampler(single_sampler(step, seed=draw_seed(rng))) for step in self.samplers]
        parents = np.column_stack([np.arange(len(data))] * 2)
        is_new = np.zeros(len(data), dtype=bool)
        reasons = []
        for step in self.samplers_:
            result, reason = step.resample_quietly(result)
            reasons.append(reason)
            parents = np.take_along_axis(parents, step.parents_, axis=0)
            is_new = step.is_synthetic_ | is_new[step.sample_indices_]
        self._describe_input(data.feature_names, data.X.shape[1])
        self._describe_output(parents, is_new, result.weights)
        self.notes_ = list(dict.fromkeys(note for step in self.samplers_ for note in step.notes_))
        self._measured_distance = any(step._measured_distance for step in self.samplers_)
        return result, " ".join(map(str, reasons)) if all(reasons) else None
