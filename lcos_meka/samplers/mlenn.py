"""MLeNN: removal of rows whose labels differ from their neighbours'."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.parameters import Rule, number
from lcos_meka._utils.types import Columns
from lcos_meka.neighbors.search import nearest_others
from lcos_meka.samplers.base import SearchingSampler
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import Plan, Problem


@documented_sampler
class MLeNN(SearchingSampler):
    """Multi-label edited nearest neighbours: deletes rows whose labels differ from their neighbours'.

    A row goes if it has no minority label and at least half of its neighbours have other labels.
    {imbalance}

    Parameters
    ----------
    k_neighbors : int, default=3
        How many nearest rows a row is compared with.
    threshold : float, default=0.75
        Two label sets differ if ``|A xor B| / (|A| + |B|)`` is above this.
    {min_positives}
    {minority_labels}
    {categorical_features}
    {device}
    {search}

    Attributes
    ----------
    {minority_labels_}
    {fitted}

    References
    ----------
    Charte, Rivera, del Jesus and Herrera, "MLeNN: A first approach to heuristic multilabel
    undersampling", IDEAL, 2014.

    Examples
    --------
    >>> from lcos_meka import MLeNN, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(MLeNN().resample(data))
    222
    """

    _kind = "mlenn"
    _rules: ClassVar[Mapping[str, Rule]] = {"threshold": number(0, 1)}

    def __init__(
        self,
        k_neighbors: int = 3,
        *,
        threshold: float = 0.75,
        min_positives: int = 2,
        minority_labels: Columns = None,
        categorical_features: Columns = None,
        device: str | None = None,
        search: str = "auto",
    ) -> None:
        self.k_neighbors = k_neighbors
        self.threshold = threshold
        self.min_positives = min_positives
        self.minority_labels = minority_labels
        self.categorical_features = categorical_features
        self.device = device
        self.search = search

    def plan(self, problem: Problem) -> Plan:
        has = problem.has
        sizes = problem.has.sum(axis=1)
        differing = np.zeros(len(problem))
        for other in nearest_others(problem.space, self.k_neighbors).T:
            differing += (has ^ has[other]).sum(axis=1) / np.maximum(sizes + sizes[other], 1) > self.threshold
        protected = has[:, self._minority(problem)].any(axis=1)
        return Plan(removed=np.flatnonzero(~protected & (differing >= self.k_neighbors / 2)))
