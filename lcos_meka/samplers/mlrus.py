"""MLRUS: random removal of rows with a majority label."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.parameters import FLAG, Rule, number
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.data import measures
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem


@documented_sampler
class MLRUS(Sampler):
    """Multi-label random undersampling: deletes rows that have a majority label.

    It goes round the majority labels, deleting one row of each, until a label's IRLbl is up to MeanIR.
    It needs no distance, so X may be text.
    {imbalance}

    Parameters
    ----------
    sampling_ratio : float, default=0.1
        The most rows to delete, as a share of the rows.
    protect_minority : bool, default=False
        Never delete a row that has a minority label.
    {min_positives}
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
    >>> from lcos_meka import MLRUS, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(MLRUS(random_state=0).resample(data))
    270
    """

    _kind = "mlrus"
    _rules: ClassVar[Mapping[str, Rule]] = {"sampling_ratio": number(0, 1), "protect_minority": FLAG}

    def __init__(
        self,
        sampling_ratio: float = 0.1,
        *,
        protect_minority: bool = False,
        min_positives: int = 2,
        categorical_features: Columns = None,
        random_state: Seed = None,
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.protect_minority = protect_minority
        self.min_positives = min_positives
        self.categorical_features = categorical_features
        self.random_state = random_state

    def plan(self, problem: Problem) -> Plan:
        counts = problem.counts.copy()
        largest = problem.counts.max()
        mean_ir = measures.mean_ir(counts, self.min_positives)
        waiting = list(np.flatnonzero(measures.majority(counts, self.min_positives)))
        if not waiting:
            raise NothingToDo("it has no majority label (IRLbl below MeanIR)")
        deletable = ~(problem.has[:, self._minority(problem)].any(axis=1) & self.protect_minority)
        shuffled = {j: iter(problem.rng.permutation(np.flatnonzero(problem.has[:, j]))) for j in waiting}
        budget = self._budget(problem, self.sampling_ratio)
        removed: list[int] = []
        while waiting and len(removed) < budget:
            label = waiting.pop(0)
            row = next((row for row in shuffled[label] if deletable[row]), None)
            if row is not None and measures.exceeds(mean_ir, largest / counts[label]):
                removed.append(row)
                deletable[row] = False
                counts -= problem.has[row]
                waiting.append(label)
        return Plan(removed=np.array(removed, dtype=np.intp))
