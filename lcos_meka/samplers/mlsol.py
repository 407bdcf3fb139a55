"""MLSOL: new rows where labels are locally imbalanced."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np
from scipy import sparse

from lcos_meka._utils.parameters import FLAG, NONE, Rule, number
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.data.matrices import Matrix, chunks, dense
from lcos_meka.neighbors.space import paired_squared_distances
from lcos_meka.samplers.base import SearchingSampler, check_room
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.local_imbalance import LocalImbalance, local_imbalance
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem

MAJORITY, SAFE, BORDERLINE, RARE, OUTLIER = range(5)
_ROWS_AT_ONCE = 2**15
# How far toward the other parent a minority value reaches, by the type of the parent that holds it.
_REACH = np.array([np.nan, 0.5, 0.75, np.inf, -np.inf])


@documented_sampler
class MLSOL(SearchingSampler):
    """Multi-label synthetic oversampling based on local imbalance.

    Seeds are drawn from the rows whose neighbours often lack their rarer labels. Each new row lies between
    a seed and one of its neighbours. Where the two disagree on a label, the new row takes the rarer value
    the more readily, the more isolated the parent that holds it.

    Parameters
    ----------
    sampling_ratio : float, default=0.3
        The rows to add, as a share of the rows.
    k_neighbors : int, default=5
        How many nearest rows make a row's neighbourhood.
    {n_new_rows}
    {categorical_features}
    {device}
    {search}
    {random_state}
    {keep_whole}

    Attributes
    ----------
    type_counts_ : dict
        How many pairs of a row and a label are safe, borderline, rare and outliers.
    {fitted}

    References
    ----------
    {liu_2022}

    Examples
    --------
    >>> from lcos_meka import MLSOL, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(MLSOL(random_state=0).resample(data))
    390
    """

    _kind = "mlsol"
    _added: ClassVar[Mapping[str, object]] = {"keep_whole": False}
    _rules: ClassVar[Mapping[str, Rule]] = {"keep_whole": FLAG | NONE, "sampling_ratio": number(0)}

    def __init__(
        self,
        sampling_ratio: float = 0.3,
        *,
        k_neighbors: int = 5,
        n_new_rows: int | None = None,
        categorical_features: Columns = None,
        device: str | None = None,
        random_state: Seed = None,
        keep_whole: bool | None = None,
        search: str = "auto",
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.k_neighbors = k_neighbors
        self.n_new_rows = n_new_rows
        self.categorical_features = categorical_features
        self.device = device
        self.search = search
        self.random_state = random_state
        self.keep_whole = keep_whole

    def plan(self, problem: Problem) -> Plan:
        count = self._budget(problem, self.sampling_ratio)
        check_room(problem, count)
        local = local_imbalance(problem, self.k_neighbors)
        points = problem.space.points
        problem.forget_space()
        types = _pair_types(local)
        counted = np.bincount(types.ravel(), minlength=5)[SAFE:].tolist()
        self.type_counts_ = dict(zip(("safe", "borderline", "rare", "outlier"), counted, strict=True))
        weights = local.importance.sum(axis=1)
        if not weights.any():
            raise NothingToDo("no row has both agreeing and disagreeing neighbours on a label")
        seeds = problem.rng.choice(len(problem), count, p=weights / weights.sum())
        references = local.neighbors[seeds, problem.rng.integers(local.neighbors.shape[1], size=count)]
        X = problem.between(seeds, references)

        # Where the parents disagree on a label, the rarer value holds as far as its parent's type reaches.
        along = _share_of_the_way(problem, points, X, seeds, references)[:, None]
        holds = local.holds_minority
        seed_wins = np.where(
            holds[seeds], along <= _REACH[types[seeds]], ~(1 - along <= _REACH[types[references]])
        )
        Y = np.where(seed_wins, problem.has[seeds], problem.has[references])
        return Plan(seeds=seeds, references=references, new_X=X, new_Y=Y)


def _pair_types(local: LocalImbalance) -> np.ndarray:
    types = np.zeros(local.opposition.shape, dtype=np.int8)
    types[local.holds_minority] = SAFE + np.digitize(local.opposition[local.holds_minority], [0.3, 0.7, 1])
    while True:  # A rare pair beside a safer one is borderline, and may promote others in turn.
        rows, labels = np.nonzero(types == RARE)
        around = types[local.neighbors[rows], labels[:, None]]
        promoted = ((around == SAFE) | (around == BORDERLINE)).any(axis=1)
        if not promoted.any():
            return types
        types[rows[promoted], labels[promoted]] = BORDERLINE


def _share_of_the_way(
    problem: Problem, old: Matrix, X: Matrix, seeds: np.ndarray, references: np.ndarray
) -> np.ndarray:
    """d(seed, new) / (d(seed, new) + d(reference, new)), and 0.5 where both are 0."""
    near, far = np.empty((2, len(seeds)))
    for rows in chunks(len(seeds), _ROWS_AT_ONCE):
        new = problem.points_of(X[rows], seeds[rows])
        new = sparse.csr_matrix(new) if sparse.issparse(old) else dense(new)
        own = np.arange(new.shape[0])
        near[rows] = np.sqrt(paired_squared_distances(new, own, old, seeds[rows]))
        far[rows] = np.sqrt(paired_squared_distances(new, own, old, references[rows]))
    return np.divide(near, near + far, out=np.full(len(near), 0.5), where=near + far > 0)
