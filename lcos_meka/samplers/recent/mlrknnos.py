"""MLRkNNOS: each label balanced by new rows toward reverse nearest neighbours."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import config_context
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from lcos_meka._utils.parameters import FLAG, NONE, Rule
from lcos_meka._utils.progress import track
from lcos_meka._utils.resources import check_fits
from lcos_meka._utils.threads import run_pieces, thread_count
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.data.matrices import (
    Matrix,
    beside,
    by_density,
    chunks,
    column,
    dense,
    stack_rows,
    take_columns,
    tidy,
)
from lcos_meka.neighbors.encoder import Encoder
from lcos_meka.neighbors.kernel import gaussian_kernel
from lcos_meka.neighbors.search import nearest
from lcos_meka.samplers.base import SearchingSampler, check_room
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem

_KERNEL_CELLS_AT_ONCE = 2**20
_MOST_DENSE_COLUMNS = 2000


@documented_sampler
class MLRkNNOS(SearchingSampler):
    """Reverse-nearest neighbourhood based oversampling.

    Each label gets as many new rows as balance it. A new row lies between a row with the label's rarer
    value and a row that counts it among its nearest such rows. A radial SVM for each label gives the new
    rows their other labels. With q rare labels the data grows nearly q times, so it suits small sets.

    Parameters
    ----------
    k_neighbors : int, default=3
        How many rows with the rarer value each row lists.
    {categorical_features}
    {device}
    {search}
    {random_state}
    {keep_whole}

    Attributes
    ----------
    {fitted}

    References
    ----------
    Sadhukhan and Palit, "Reverse-nearest neighborhood based oversampling for imbalanced, multi-label
    datasets", Pattern Recognition Letters 125, 2019.

    Examples
    --------
    >>> from lcos_meka import MLRkNNOS, make_imbalanced
    >>> data = make_imbalanced(100, random_state=0)
    >>> len(MLRkNNOS(random_state=0).resample(data)) == 100 + int(abs(100 - 2 * data.Y.sum(axis=0)).sum())
    True
    """

    _kind = "mlrknnos"
    _revision = 2
    _rules: ClassVar[Mapping[str, Rule]] = {"keep_whole": FLAG | NONE}

    def __init__(
        self,
        k_neighbors: int = 3,
        *,
        categorical_features: Columns = None,
        device: str | None = None,
        random_state: Seed = None,
        keep_whole: bool | None = None,
        search: str = "auto",
    ) -> None:
        self.k_neighbors = k_neighbors
        self.categorical_features = categorical_features
        self.device = device
        self.search = search
        self.random_state = random_state
        self.keep_whole = keep_whole

    def plan(self, problem: Problem) -> Plan:
        counts = problem.has.sum(axis=0)
        is_mixed = (counts > 0) & (counts < len(problem))
        lacks = np.abs(len(problem) - 2 * counts) * is_mixed
        if not lacks.any():
            raise NothingToDo("every label is balanced, or has only one value")
        check_room(problem, int(lacks.sum()))
        rarer = 2 * counts < len(problem)
        old = problem.space.points
        parents = [
            _parents(problem, problem.has[:, label] == rarer[label], self.k_neighbors, lacks[label])
            for label in track(np.flatnonzero(lacks).tolist(), "Finding neighbours")
        ]
        seeds, references = np.hstack(parents)
        X = problem.between(seeds, references)

        new = problem.points_of(X, seeds)
        made_for = np.repeat(np.arange(len(lacks)), lacks)
        Y = problem.has[seeds]

        def label_others(label: int) -> None:
            own = made_for == label
            if not own.all():
                truth = np.append(problem.has[:, label], Y[own, label])
                Y[~own, label] = _svm_labels(stack_rows([old, new[own]]), truth, new[~own])

        n_training = 2 * len(problem)
        check_fits(f"MLRkNNOS's kernel of {n_training:,} rows", 12 * thread_count() * n_training**2)
        run_pieces(label_others, np.flatnonzero(is_mixed).tolist(), "Labelling the new rows")
        return Plan(seeds=seeds, references=references, new_X=X, new_Y=Y)


def points_for_label(X: Matrix, nominal: list[int], has: np.ndarray) -> Matrix:
    """Two nominal values lie as far apart as the label's shares among their rows (the value difference)."""
    numbers = take_columns(X, np.delete(np.arange(X.shape[1]), nominal))
    shares = np.zeros((len(has), len(nominal)))
    for place, j in enumerate(nominal):
        values = pd.factorize(column(X, j), use_na_sentinel=False)[0]
        shares[:, place] = (np.bincount(values, has) / np.bincount(values))[values]
    differences = np.sqrt(2) * shares  # The metric sums over both of the label's values.
    if not numbers.shape[1]:
        return differences
    return by_density(beside(Encoder(numbers, []).encode(numbers), differences))


def _parents(problem: Problem, is_rare: np.ndarray, k: int, count: int) -> np.ndarray:
    """Seeds drawn evenly from the rows that some row lists, and for each one of the rows that list it."""
    points = points_for_label(problem.encoded.X[problem.rows], problem.nominal, is_rare)
    listed = nearest(problem.space_of(points), k, candidates=np.flatnonzero(is_rare)).rows
    listing = np.nonzero(listed >= 0)[0]
    order = np.argsort(listed[listed >= 0], kind="stable")
    rows, starts, sizes = np.unique(listed[listed >= 0][order], return_index=True, return_counts=True)
    drawn = problem.rng.integers(len(rows), size=count)
    return np.array([rows[drawn], listing[order][starts[drawn] + problem.rng.integers(sizes[drawn])]])


def _svm_labels(points: Matrix, truth: np.ndarray, asked: Matrix) -> np.ndarray:
    """scikit-learn's SVC with gamma="auto". A matrix product gives the kernel far sooner than it does."""
    points = _for_products(points)
    # The kernel does not see the centre, but single precision needs its digits for the differences.
    scaler = StandardScaler(with_mean=not sparse.issparse(points))
    points = scaler.fit_transform(points).astype(np.float32)
    gamma = 1 / points.shape[1]
    with config_context(assume_finite=True):
        svm = SVC(C=1, kernel="precomputed").fit(gaussian_kernel(points, points, gamma), truth)
    support = points[svm.support_]
    coefficients = svm.dual_coef_[0].astype(np.float32)

    margins = []
    for rows in chunks(asked.shape[0], _KERNEL_CELLS_AT_ONCE / len(svm.support_)):
        scaled = scaler.transform(_for_products(asked[rows])).astype(np.float32)
        margins.append(gaussian_kernel(scaled, support, gamma) @ coefficients + svm.intercept_)
    return np.concatenate(margins) > 0


def _for_products(points: Matrix) -> Matrix:
    if points.shape[1] <= _MOST_DENSE_COLUMNS:
        return dense(points)
    return tidy(points)
