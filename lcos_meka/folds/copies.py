"""Near copies: rows that are far nearer to each other than the rows of their table usually are.

Among rows that are alike by chance, there are ever more pairs at ever greater distances. Copies show as a
heap of close pairs with next to none beyond it. Distances are taken as shares of the usual one.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.utils.extmath import safe_sparse_dot

from lcos_meka.data.kinship.groups import joined
from lcos_meka.data.matrices import Matrix, chunks, squared_norms

_PAIRS_SAMPLED = 2_000_000  # The radius of copies is found from a sample, so that the time stays linear.
_FEWEST_ROWS_SAMPLED = 200
_PAIRS_AT_ONCE = 2**21
_EQUAL_ROWS_SAMPLED = 20
_STEP = 1.03  # The ratio between neighbouring edges of the histogram of distances.
_EDGES = 0.95 / _STEP ** np.arange(388)[::-1]  # The first is as near as rounding leaves exact copies.
_FARTHEST_NEXT = 0.86
_STEPS_OF_A_LEVEL = 2
# More close rows than this share, and than this number, are a common case and no repeated entry.
_COMMON_SHARE = 0.05
_FEW_ROWS = 10
_LEAST_RARE_SHARE = 0.3  # Fewer are the outliers, around which it is empty anyway.
_LARGEST_GROUP = 0.2  # As a share of the rows. A larger group would be a whole fold of five by itself.
_DISAGREEMENT_OF_COPIES = 0.15  # At most, as a share of that of any two rows.
# Rows are compared only within a leaf. Each round splits along other random directions.
_ROWS_OF_A_LEAF = 1024
_MOST_ROUNDS = 12
_NEGLIGIBLE = 0.005  # A round that adds so small a share of links is the last.


class _Shell(NamedTuple):
    """How empty it must be around a heap. By chance, pairs grow at least as fast as the distance does."""

    fewest_pairs: int
    width: float
    most_growth: float
    largest_radius: float


_SHELLS = _Shell(60, 1.2, 1.15, 1), _Shell(20, 2, 1.45, 1), _Shell(1, 4, 1.45, 0.1), _Shell(60, 4, 2.2, 1e-4)
"""The fewer the pairs, the wider the shell. The last is for equal rows, of which chance makes far fewer."""


def copy_groups(points: Matrix, largest_radius: float) -> np.ndarray | None:
    """For each row a number that it shares with its copies; or None, if there are none."""
    n_rows = points.shape[0]
    # An empty text says nothing of its row.
    if sparse.issparse(points):
        rows = np.flatnonzero(points.getnnz(axis=1))
    else:
        rows = np.arange(n_rows)
    if len(rows) <= 2:
        return None
    radius = _radius(points if len(rows) == n_rows else points[rows], largest_radius)
    if radius is None:
        return None
    groups = np.arange(n_rows)
    for tried in (radius, radius / 4):  # Rows that chain up to one huge group get a second, stricter try.
        found = _linked(points[rows], tried)
        is_huge = np.bincount(found)[found] > _LARGEST_GROUP * n_rows
        groups[rows[~is_huge]] = (groups.max() + 1 + found)[~is_huge]
        rows = rows[is_huge]
        if not len(rows):
            break
    return groups


def are_clusters(groups: np.ndarray, has: np.ndarray) -> bool:
    """Whether the usual group is large and differs in its labels. Fresh rows will fall into those too."""
    sizes = np.bincount(groups)
    if np.sum(sizes > _FEW_ROWS) <= np.sum(sizes > 1) / 2:
        return False
    shuffled = np.random.default_rng(0).permutation(len(groups))
    order = shuffled[np.argsort(groups[shuffled], kind="stable")]
    within = np.diff(has[order], axis=0)[np.diff(groups[order]) == 0]
    return bool(within.mean() > _DISAGREEMENT_OF_COPIES * np.diff(has[shuffled], axis=0).mean())


def _radius(points: Matrix, largest: float) -> float | None:
    """The greatest distance within which pairs are copies."""
    usual, pairs = _pairs_by_distance(points)
    within = pairs.cumsum(axis=1)
    n_rows = points.shape[0]
    is_rare = within <= max(_COMMON_SHARE * n_rows, min(_FEW_ROWS, n_rows / _FEW_ROWS))
    counts = is_rare.T.astype(float) @ within  # For each radius, among the rows that are rare within it.
    is_tried = (is_rare.mean(axis=0) >= _LEAST_RARE_SHARE) & (largest >= _EDGES)
    for step in np.flatnonzero(pairs.any(axis=0) & is_tried)[::-1]:
        if _is_a_heap(counts[step], step):
            return float(usual * _EDGES[step])
    return None


def _is_a_heap(within: np.ndarray, step: int) -> bool:
    """`within` counts the pairs up to each of the `_EDGES`."""
    radius = _EDGES[step]
    heap = within[step]
    return any(
        _up_to(within, shell.width * radius, radius) <= shell.most_growth * heap
        for shell in _SHELLS
        if heap >= shell.fewest_pairs and radius <= shell.largest_radius
    )


def _up_to(within: np.ndarray, distance: float, radius: float) -> float:
    """The pairs up to the end of a shell, which the root of its radius keeps clear of the usual distance."""
    end = np.searchsorted(_EDGES, min(distance, np.sqrt(radius)))
    if within[end] > within[end - 1]:
        return within[end]
    # Whole numbers have room between their distances anyway, but chance puts more pairs at the next one.
    further = within[(within > within[end]) & (_EDGES < _FARTHEST_NEXT)]
    return further[:_STEPS_OF_A_LEVEL].max(initial=within[end])


def _pairs_by_distance(points: Matrix) -> tuple[float, np.ndarray]:
    """The usual distance, and for each row of a sample how many others lie within each step of `_EDGES`."""
    n_rows = points.shape[0]
    sample = _sample(points)
    some = _Distances(points[sample[:_FEWEST_ROWS_SAMPLED]]).squared(slice(None))
    some = some[some > 1e-9 * some.max()]
    usual = float(np.sqrt(np.median(some))) if len(some) else 1.0
    distances = _Distances(points)
    limits = (usual * _EDGES) ** 2
    pairs = np.zeros((len(sample), len(_EDGES)))
    for part in chunks(len(sample), _PAIRS_AT_ONCE / n_rows):
        squared = distances.squared(sample[part])
        squared[np.arange(len(squared)), sample[part]] = np.inf
        near = np.flatnonzero(squared < limits[-1])
        steps = np.log(np.maximum(squared.ravel()[near] / limits[0], 1)) / np.log(_STEP**2)
        cells = near // n_rows * len(_EDGES) + np.minimum(np.ceil(steps).astype(int), len(_EDGES) - 1)
        pairs[part] = np.bincount(cells, minlength=pairs[part].size).reshape(-1, len(_EDGES))
    return usual, pairs


def _sample(points: Matrix) -> np.ndarray:
    """Random rows, and after them some that have an equal, as a large table may have only a few."""
    rng = np.random.default_rng(0)
    rows = rng.permutation(points.shape[0])
    count = max(_PAIRS_SAMPLED // len(rows), _FEWEST_ROWS_SAMPLED)
    along = (points @ rng.normal(size=points.shape[1])).round(11)
    has_equal = pd.Index(along).duplicated(keep=False)
    return np.append(rows[:count], rows[count:][has_equal[rows[count:]]][:_EQUAL_ROWS_SAMPLED])


def _linked(points: Matrix, radius: float) -> np.ndarray:
    """Groups of rows within the radius. So that time grows linearly, only rows of one leaf are compared."""
    rng = np.random.default_rng(0)
    groups = np.arange(points.shape[0])
    for _ in range(_MOST_ROUNDS):
        leaves = _leaves(points, rng)
        found = np.empty_like(groups)
        for rows in leaves:
            is_near = _Distances(points[rows]).squared(slice(None)) <= radius**2
            found[rows] = rows[connected_components(sparse.csr_matrix(is_near), directed=False)[1]]
        before = groups.max()
        groups = joined(groups, found)
        if len(leaves) == 1 or before - groups.max() <= _NEGLIGIBLE * (len(groups) - groups.max()):
            break
    return groups


def _leaves(points: Matrix, rng: np.random.Generator) -> list[np.ndarray]:
    """The rows, halved again and again along random directions."""
    leaves = [np.arange(points.shape[0])]
    while len(leaves[0]) > _ROWS_OF_A_LEAF:
        along = points @ rng.normal(size=points.shape[1])
        leaves = [half for rows in leaves for half in np.array_split(rows[np.argsort(along[rows])], 2)]
    return leaves


class _Distances:
    def __init__(self, points: Matrix) -> None:
        self._points = points
        self._norms = squared_norms(points)
        self._columns = points.T.tocsr() if sparse.issparse(points) else points.T

    def squared(self, rows: np.ndarray | slice) -> np.ndarray:
        """From some rows to all."""
        result = safe_sparse_dot(-2 * self._points[rows], self._columns, dense_output=True)
        result += self._norms
        result += self._norms[rows, None]
        return result
