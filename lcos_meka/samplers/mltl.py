"""MLTL: removal of rows that form a Tomek link."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.parameters import FLAG, NONE, Rule, number
from lcos_meka._utils.types import Columns
from lcos_meka.data import measures
from lcos_meka.data.matrices import by_density, stack_columns
from lcos_meka.neighbors.search import nearest
from lcos_meka.samplers.base import SearchingSampler
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem


@documented_sampler
class MLTL(SearchingSampler):
    """Multi-label Tomek link: deletes rows whose nearest row has a very different label set.

    Only rows with a majority label are considered, unless `cleaning` is set.
    {imbalance}

    Parameters
    ----------
    threshold : float, optional
        The Jaccard distance above which label sets differ. By default 0.5, 0.3 or 0.15, the lower the
        more imbalanced the data is.
    cleaning : bool, default=False
        Consider every row.
    labels_in_distance : bool, default=True
        Count each differing label as 1 in the squared distance, as the authors' code does.
    {min_positives}
    {categorical_features}
    {device}
    {search}

    Attributes
    ----------
    threshold_ : float
        The threshold that was used.
    {fitted}

    References
    ----------
    Pereira, Costa and Silla, "MLTL: A multi-label approach for the Tomek Link undersampling algorithm",
    Neurocomputing 383, 2020.

    Examples
    --------
    >>> from lcos_meka import MLTL, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(MLTL(labels_in_distance=False).resample(data))
    162
    """

    _kind = "mltl"
    _rules: ClassVar[Mapping[str, Rule]] = {
        "threshold": number(0, 1) | NONE,
        "cleaning": FLAG,
        "labels_in_distance": FLAG,
    }

    def __init__(
        self,
        threshold: float | None = None,
        *,
        cleaning: bool = False,
        labels_in_distance: bool = True,
        min_positives: int = 2,
        categorical_features: Columns = None,
        device: str | None = None,
        search: str = "auto",
    ) -> None:
        self.threshold = threshold
        self.cleaning = cleaning
        self.labels_in_distance = labels_in_distance
        self.min_positives = min_positives
        self.categorical_features = categorical_features
        self.device = device
        self.search = search

    def plan(self, problem: Problem) -> Plan:
        has = problem.has
        majority = measures.majority(problem.counts, self.min_positives)
        rows = np.flatnonzero(has[:, majority].any(axis=1) | self.cleaning)
        if not len(rows) or len(problem) < 2:
            raise NothingToDo("it has no majority label (IRLbl below MeanIR), or only one row")
        if self.labels_in_distance:
            points = stack_columns([problem.points_of(problem.X, np.arange(len(problem))), problem.Y])
            space = problem.space_of(by_density(points))
        else:
            space = problem.space
        other = has[nearest(space, 1, rows, description="Finding neighbours").rows[:, 0]]
        jaccard = (has[rows] ^ other).sum(axis=1) / np.maximum((has[rows] | other).sum(axis=1), 1)
        if self.threshold is None:
            self.threshold_ = self._implied_threshold(problem)
        else:
            self.threshold_ = self.threshold
        return Plan(removed=rows[jaccard > self.threshold_])

    def _implied_threshold(self, problem: Problem) -> float:
        balance = measures.mean_ir(problem.counts, self.min_positives) ** -0.5
        if balance > 0.5 or measures.row_scumble(problem.data.Y == 1, problem.counts).mean() > 0.3:
            return 0.5
        if balance > 0.3:
            return 0.3
        return 0.15
