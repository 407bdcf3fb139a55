"""MLUL: removal of rows that are easy themselves and harm their neighbours."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.parameters import Rule, number
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.samplers.base import SearchingSampler
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.local_imbalance import LocalImbalance, local_imbalance
from lcos_meka.samplers.problem import Plan, Problem


@documented_sampler
class MLUL(SearchingSampler):
    """Multi-label undersampling based on local imbalance.

    Rows are kept at random, the more likely the more their neighbours lack their rarer labels, and the
    more they agree with the rows that have them as a neighbour.

    Parameters
    ----------
    sampling_ratio : float, default=0.1
        The rows to delete, as a share of the rows.
    k_neighbors : int, default=5
        How many nearest rows make a row's neighbourhood.
    {categorical_features}
    {device}
    {search}
    {random_state}

    Attributes
    ----------
    {fitted}

    References
    ----------
    {liu_2022}

    Examples
    --------
    >>> from lcos_meka import MLUL, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(MLUL(random_state=0).resample(data))
    270
    """

    _kind = "mlul"
    _rules: ClassVar[Mapping[str, Rule]] = {"sampling_ratio": number(0, 1)}

    def __init__(
        self,
        sampling_ratio: float = 0.1,
        *,
        k_neighbors: int = 5,
        categorical_features: Columns = None,
        device: str | None = None,
        random_state: Seed = None,
        search: str = "auto",
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.k_neighbors = k_neighbors
        self.categorical_features = categorical_features
        self.device = device
        self.search = search
        self.random_state = random_state

    def plan(self, problem: Problem) -> Plan:
        local = local_imbalance(problem, self.k_neighbors)
        worth = local.importance.sum(axis=1) + _influence(local, problem.has)
        worth -= worth.min()
        # Sorting by weight over an exponential draw is drawing by weight without replacement.
        draws = problem.rng.exponential(size=len(problem))
        drawn_last_first = np.lexsort((draws, worth / draws))
        return Plan(removed=drawn_last_first[: self._budget(problem, self.sampling_ratio)])


def _influence(local: LocalImbalance, has: np.ndarray) -> np.ndarray:
    """u: the mean help that a row gives to the rows that have it as a neighbour."""
    total = np.zeros(len(has))
    for other in local.neighbors.T:
        helped = np.where(has == has[other], local.importance, -local.importance).sum(axis=1)
        total += np.bincount(other, helped, len(has))
    return total / np.maximum(np.bincount(local.neighbors.ravel(), minlength=len(has)), 1)
