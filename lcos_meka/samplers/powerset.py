"""LPROS and LPRUS: random copies and removals that even out the sizes of the label sets."""

import math
from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from lcos_meka._utils.parameters import Rule, number
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.data.measures import label_set_ids
from lcos_meka.samplers.base import Sampler, check_room
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem


@documented_sampler
class LPROS(Sampler):
    """Label powerset random oversampling: copies rows whose combination of labels is rare.

    Rows are grouped by their label set, and groups below the mean size gain copies. It needs no distance,
    so X may be text.

    Parameters
    ----------
    sampling_ratio : float, default=0.25
        The most copies, as a share of the rows.
    n_new_rows : int, optional
        Exactly this many copies; what is left once the small sets reach the mean is spread over them.
    {categorical_features}
    {random_state}

    Attributes
    ----------
    {fitted}

    References
    ----------
    {charte_2015}

    Examples
    --------
    >>> from lcos_meka import LPROS, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(LPROS(random_state=0).resample(data))
    375
    """

    _kind = "lpros"
    _rules: ClassVar[Mapping[str, Rule]] = {"sampling_ratio": number(0)}

    def __init__(
        self,
        sampling_ratio: float = 0.25,
        *,
        n_new_rows: int | None = None,
        categorical_features: Columns = None,
        random_state: Seed = None,
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.n_new_rows = n_new_rows
        self.categorical_features = categorical_features
        self.random_state = random_state

    def plan(self, problem: Problem) -> Plan:
        groups, mean = _label_sets(problem)
        small = sorted((rows for rows in groups if len(rows) < mean), key=len, reverse=True)
        if not small:
            raise NothingToDo("no label set is smaller than the mean")
        check_room(problem, self.n_new_rows or 0)
        budget = self._budget(problem, self.sampling_ratio)
        gains = _allot(budget, [mean - len(rows) for rows in small])
        if self.n_new_rows is not None:
            gains += _allot(budget - gains.sum(), [budget] * len(small))
        copies = [problem.rng.choice(rows, gain) for rows, gain in zip(small, gains, strict=True)]
        return problem.copies(np.concatenate(copies))


@documented_sampler
class LPRUS(Sampler):
    """Label powerset random undersampling: deletes rows whose combination of labels is common.

    Rows are grouped by their label set, and groups above the mean size lose rows. It needs no distance,
    so X may be text.

    Parameters
    ----------
    sampling_ratio : float, default=0.25
        The most rows to delete, as a share of the rows.
    {categorical_features}
    {random_state}

    Attributes
    ----------
    {fitted}

    References
    ----------
    {charte_2015}

    Examples
    --------
    >>> from lcos_meka import LPRUS, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(LPRUS(random_state=0).resample(data))
    225
    """

    _kind = "lprus"
    _rules: ClassVar[Mapping[str, Rule]] = {"sampling_ratio": number(0, 1)}

    def __init__(
        self, sampling_ratio: float = 0.25, *, categorical_features: Columns = None, random_state: Seed = None
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.categorical_features = categorical_features
        self.random_state = random_state

    def plan(self, problem: Problem) -> Plan:
        groups, mean = _label_sets(problem)
        large = sorted((rows for rows in groups if len(rows) > mean), key=len)
        if not large:
            raise NothingToDo("no label set is larger than the mean")
        losses = _allot(self._budget(problem, self.sampling_ratio), [len(rows) - mean for rows in large])
        removed = [problem.rng.choice(rows, n, replace=False) for rows, n in zip(large, losses, strict=True)]
        return Plan(removed=np.concatenate(removed))


def _label_sets(problem: Problem) -> tuple[list[np.ndarray], int]:
    """The rows of each label set, and the mean size rounded up."""
    ids = label_set_ids(problem.has)
    groups = np.split(np.argsort(ids, kind="stable"), np.cumsum(np.bincount(ids))[:-1])
    return groups, math.ceil(len(problem) / len(groups))


def _allot(budget: int, wants: Sequence[int]) -> np.ndarray:
    """Give each in turn what it wants, up to an even share of what is left."""
    shares = []
    for done, want in enumerate(wants):
        shares.append(min(want, budget // (len(wants) - done)))
        budget -= shares[-1]
    return np.array(shares)
