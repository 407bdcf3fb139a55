"""Local label imbalance (Liu, Blekas and Tsoumakas, 2022), which MLSOL and MLUL share."""

from dataclasses import dataclass

import numpy as np

from lcos_meka.neighbors.search import nearest_others
from lcos_meka.samplers.problem import NothingToDo, Problem


@dataclass(frozen=True)
class LocalImbalance:
    """Matrices of rows x labels, but for `neighbors`, which is rows x k."""

    neighbors: np.ndarray
    holds_minority: np.ndarray
    """Whether the row has the label's rarer value."""
    opposition: np.ndarray
    """C: where it has, the share of its neighbours that do not."""
    importance: np.ndarray
    """S: C as a share of the label's total, leaving out outliers."""


def local_imbalance(problem: Problem, k: int) -> LocalImbalance:
    if len(problem) < 2:
        raise NothingToDo("it has only one usable row")
    neighbors = problem.memory.of(("nearest others", k), lambda: nearest_others(problem.space, k))
    holds = problem.has ^ (2 * problem.has.sum(axis=0) > len(problem))
    differing = np.zeros(holds.shape, dtype=np.int32)
    for other in neighbors.T:
        differing += holds & ~holds[other]
    opposition = differing / neighbors.shape[1]
    importance = np.where(opposition < 1, opposition, 0)
    totals = importance.sum(axis=0)
    importance /= np.where(totals > 0, totals, 1)
    return LocalImbalance(neighbors, holds, opposition, importance)
