"""MLROS: random copies of rows with a minority label."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import ClassVar

import numpy as np

from lcos_meka._utils.parameters import Rule, number
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.data import measures
from lcos_meka.samplers.base import Sampler, check_room
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import Plan, Problem


@documented_sampler
class MLROS(Sampler):
    """Multi-label random oversampling: copies rows that have a minority label.

    It goes round the minority labels, copying one row of each, until a label's IRLbl is down to MeanIR.
    It needs no distance, so X may be text.
    {imbalance}

    Parameters
    ----------
    sampling_ratio : float, default=0.5
        The most copies, as a share of the rows.
    n_new_rows : int, optional
        Exactly this many copies, going on round all minority labels once they are balanced.
    {min_positives}
    {minority_labels}
    {categorical_features}
    {random_state}

    Attributes
    ----------
    {minority_labels_}
    {fitted}

    References
    ----------
    {charte_2015}

    Examples
    --------
    >>> from lcos_meka import MLROS, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(MLROS(random_state=0).resample(data))
    329
    """

    _kind = "mlros"
    _rules: ClassVar[Mapping[str, Rule]] = {"sampling_ratio": number(0)}

    def __init__(
        self,
        sampling_ratio: float = 0.5,
        *,
        n_new_rows: int | None = None,
        min_positives: int = 2,
        minority_labels: Columns = None,
        categorical_features: Columns = None,
        random_state: Seed = None,
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.n_new_rows = n_new_rows
        self.min_positives = min_positives
        self.minority_labels = minority_labels
        self.categorical_features = categorical_features
        self.random_state = random_state

    def plan(self, problem: Problem) -> Plan:
        budget = self._budget(problem, self.sampling_ratio)
        labels = self._required_minority(problem)
        counts = problem.counts.copy()
        largest = problem.counts.max()
        check_room(problem, self.n_new_rows or min(budget, int(largest) * len(labels)))
        mean_ir = measures.mean_ir(counts, self.min_positives)
        rows_of = {j: np.flatnonzero(problem.has[:, j]) for j in labels}

        def draw(label: int) -> int:
            return rows_of[label][problem.rng.integers(len(rows_of[label]))]

        copies: list[int] = []
        waiting = list(labels)
        while waiting and len(copies) < budget:
            label = waiting.pop(0)
            if measures.exceeds(largest / counts[label], mean_ir):
                copies.append(draw(label))
                counts += problem.has[copies[-1]]
                waiting.append(label)
        if self.n_new_rows is not None:
            copies += map(draw, islice(cycle(labels), budget - len(copies)))
        return problem.copies(np.array(copies, dtype=np.intp))
