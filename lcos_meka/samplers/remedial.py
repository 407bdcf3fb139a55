"""REMEDIAL: rows that mix rare and common labels are split in two."""

import numpy as np

from lcos_meka._utils.types import Columns
from lcos_meka.data import measures
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import Plan, Problem


@documented_sampler
class REMEDIAL(Sampler):
    """Resampling by decoupling highly imbalanced labels: splits rows that mix rare and common labels.

    A row's SCUMBLE measures how unequal its labels' IRLbl are. A row whose SCUMBLE is above the mean keeps
    only its minority labels, and a copy gets the rest. It needs no distance, so X may be text.
    {imbalance}

    Parameters
    ----------
    {min_positives}
    {minority_labels}
    {categorical_features}

    Attributes
    ----------
    {minority_labels_}
    {fitted}

    References
    ----------
    Charte, Rivera, del Jesus and Herrera, "Dealing with difficult minority labels in imbalanced
    multilabel data sets", Neurocomputing 326, 2019.

    Examples
    --------
    >>> from lcos_meka import REMEDIAL, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(REMEDIAL().resample(data))
    363
    """

    _kind = "remedial"

    def __init__(
        self, *, min_positives: int = 2, minority_labels: Columns = None, categorical_features: Columns = None
    ) -> None:
        self.min_positives = min_positives
        self.minority_labels = minority_labels
        self.categorical_features = categorical_features

    def plan(self, problem: Problem) -> Plan:
        minority = np.isin(np.arange(problem.has.shape[1]), self._required_minority(problem))
        scumble = measures.row_scumble(problem.data.Y == 1, problem.counts)
        rows = np.flatnonzero(measures.exceeds(scumble[problem.rows], scumble.mean()))
        plan = problem.copies(rows)
        plan.new_Y = problem.has[rows] & ~minority
        plan.relabelled = rows
        plan.relabelled_Y = problem.has[rows] & minority
        return plan
