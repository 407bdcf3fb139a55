"""Encoded rows, laid out for fast distance products."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from lcos_meka.data.matrices import (
    Matrix,
    chunks,
    dense,
    row_blocks,
    squared_norms,
    stored,
    take_columns,
    values_per_row,
)
from lcos_meka.neighbors.encoder import HALF_ROOT, per_value

if TYPE_CHECKING:
    from lcos_meka.neighbors.index import Index

MOST_ROWS_SEARCHED_EXACTLY = 50_000
"""With search="auto". The largest set of the papers has a quarter as many."""
# A column filled in more rows than this is faster in a dense product than in a sparse one.
_COMMON_SHARE = 0.04
_NEARLY_ALL = 0.8  # With this share of common columns, a second product for the rest does not pay.
_PAIR_VALUES = 2**15  # The differences of so many values stay in a core's cache.
_CENTRING_ROWS = 63  # Any centre near the rows will do, so the median of a few is enough.


@dataclass(frozen=True)
class Layout:
    """Centred points in one precision, which are only used to shortlist neighbours."""

    panel: np.ndarray
    """The common columns, followed by the squared norm."""
    rare: Matrix
    """The other columns as CSR, or None."""
    panel_factors: np.ndarray
    rare_factors: np.ndarray
    """What turns each column of a row into that of a query, -2x."""


class Space:
    """Points in float64, with the layouts that shortlist their neighbours.

    `like` lays new rows out as the training rows are.
    """

    def __init__(
        self, points: Matrix, device: str | None = None, like: "Space | None" = None, search: str = "exact"
    ) -> None:
        if like is not None:
            points = sparse.csr_matrix(points) if sparse.issparse(like.points) else dense(points)
        self.points: Matrix = points
        self.device = device
        self.search = search
        self._is_common: np.ndarray = _common_columns(points) if like is None else like._is_common
        self._is_one_hot: np.ndarray = _exact_one_hot_columns(points) if like is None else like._is_one_hot
        common, rare = self._split(points)
        self.terms = (
            common.shape[1] + 1 + (np.zeros(len(common), int) if rare is None else np.diff(rare.indptr))
        )
        """For each row, the most terms that its product with another row has."""
        in_halves = _in_halves(stored(_halved(points, self._is_one_hot)))
        self._centre: np.ndarray = _centre(common, in_halves) if like is None else like._centre
        self.is_exact = in_halves and self.terms.max(initial=0) < 2**19 and not self._centre.any()
        """Whether float32 products have no rounding error, as on 0/1 and nominal data."""
        norms = np.zeros(len(common)) if rare is None else squared_norms(rare)
        for rows in row_blocks(common.shape):
            norms[rows] += squared_norms(common[rows] - self._centre)
        self.norms = np.rint(4 * norms) / 4 if self.is_exact else norms
        self.coarse = self._layout(common, rare, np.float32)
        # Numbers beside a nominal of many values are mostly filled, and far faster to subtract densely.
        is_filled = rare is not None and 2 * int(np.count_nonzero(common)) > common.size
        self._splits: bool = is_filled and not self.is_exact if like is None else like._splits
        self._parts = (common, rare) if self._splits else (points,)

    def __len__(self) -> int:
        return len(self.norms)

    @property
    def is_approximate(self) -> bool:
        """Whether its searches may miss a few neighbours. A GPU is quick enough without."""
        if self.search == "auto":
            return len(self) > MOST_ROWS_SEARCHED_EXACTLY and self.device is None
        return self.search == "approximate"

    def shares_index(self, candidates: np.ndarray) -> bool:
        """Whether these are so many of the rows that `index` serves them, and they need none of their own."""
        return 4 * len(candidates) >= len(self)

    @cached_property
    def index(self) -> "Index":
        """Of all the rows. Only this imports faiss."""
        from lcos_meka.neighbors.index import Index

        return Index(self.points, np.arange(len(self)))

    @cached_property
    def fine(self) -> Layout:
        """The layout in float64, for the queries that `coarse` cannot decide."""
        return self._layout(*self._split(self.points), np.float64)

    def _split(self, points: Matrix) -> tuple[np.ndarray, Matrix]:
        if self._is_common.all():
            return dense(points), None
        common, rare = (
            take_columns(points, np.flatnonzero(part)) for part in (self._is_common, ~self._is_common)
        )
        return dense(common), rare

    def _layout(self, common: np.ndarray, rare: Matrix, dtype: type) -> Layout:
        in_panel = self._is_one_hot[self._is_common]
        in_rare = self._is_one_hot[~self._is_common]
        panel: np.ndarray = np.empty((len(common), common.shape[1] + 1), dtype=dtype)
        for rows in row_blocks(common.shape):
            panel[rows, :-1] = _halved(common[rows] - self._centre, in_panel)
        panel[:, -1] = self.norms
        rare = None if rare is None else _halved(rare, in_rare).astype(dtype)
        panel_factors = np.where(np.append(in_panel, False), -4, -2)
        rare_factors = np.where(in_rare, -4, -2)
        return Layout(panel, rare, panel_factors.astype(dtype), rare_factors.astype(dtype))

    def squared_distances(self, rows: np.ndarray, other: "Space", other_rows: np.ndarray) -> np.ndarray:
        """Exact squared distances of pairs, from their differences."""
        parts = zip(self._parts, other._parts, strict=True)
        return reduce(np.add, (paired_squared_distances(a, rows, b, other_rows) for a, b in parts))

    @cached_property
    def twins(self) -> np.ndarray:
        """For each row, a number that it shares only with rows at the very same point."""
        signature = self.points @ np.random.default_rng(0).random(self.points.shape[1])
        _, first, inverse = np.unique(signature, return_index=True, return_inverse=True)
        twins = first[inverse]
        followers = np.flatnonzero(twins != np.arange(len(self)))
        different = followers[self.squared_distances(followers, self, twins[followers]) > 0]
        twins[different] = different
        return twins


def paired_squared_distances(a: Matrix, a_rows: np.ndarray, b: Matrix, b_rows: np.ndarray) -> np.ndarray:
    result = np.empty(len(a_rows))
    budget = _PAIR_VALUES * (16 if sparse.issparse(a) else 1)
    for part in chunks(len(a_rows), budget / values_per_row(a)):
        result[part] = squared_norms(a[a_rows[part]] - b[b_rows[part]])
    return result


def _in_halves(values: np.ndarray) -> bool:
    """Whether every value is one of -1, -0.5, 0, 0.5 and 1. The first few settle it for most data."""
    doubled = (2 * part for part in (values[:8], values))
    return all(np.array_equal(part, np.clip(np.rint(part), -2, 2)) for part in doubled)


def _halved(points: Matrix, is_one_hot: np.ndarray) -> Matrix:
    """With 1/2 for the root of 1/2 in one-hot columns. A query has 1 there, so the product is exact."""
    if not is_one_hot.any():
        return points
    halved = points.copy()
    values = stored(halved)
    np.copyto(values, values / HALF_ROOT / 2, where=per_value(points, is_one_hot))
    return halved


def _exact_one_hot_columns(points: Matrix) -> np.ndarray:
    """The one-hot columns, if halving them makes every product exact. Otherwise none."""
    at_root = (stored(points) == HALF_ROOT) | (stored(points) == -HALF_ROOT)
    if sparse.issparse(points):
        is_one_hot = np.isin(np.arange(points.shape[1]), points.indices[at_root])
    else:
        is_one_hot = at_root.any(axis=0)
    return is_one_hot & (is_one_hot.any() and _in_halves(stored(_halved(points, is_one_hot))))


def _centre(common: np.ndarray, in_halves: bool) -> np.ndarray:
    """Centring keeps the digits for the differences. An outlier would pull a mean away from all rows."""
    if in_halves or not len(common):
        return np.zeros(common.shape[1])
    return np.median(common[np.linspace(0, len(common) - 1, _CENTRING_ROWS, dtype=int)], axis=0)


def _common_columns(points: Matrix) -> np.ndarray:
    if not sparse.issparse(points):
        return np.ones(points.shape[1], dtype=bool)
    is_common = np.bincount(points.indices, minlength=points.shape[1]) >= _COMMON_SHARE * points.shape[0]
    return is_common | (is_common.mean() >= _NEARLY_ALL)
