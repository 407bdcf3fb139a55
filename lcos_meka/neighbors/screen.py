"""The first stage of the neighbour search: a blocked product that rules out all but a few candidates."""

import math
from typing import NamedTuple

import numpy as np

from lcos_meka.data.matrices import Matrix
from lcos_meka.neighbors.space import Layout

BARRED = 1e30
# As shares of a squared distance: the search ties all pairs within the first, and none beyond the second.
_SURELY_TIED = 2.0**-36
_PERHAPS_TIED = 2.0**-32


class Shortlist(NamedTuple):
    """Pairs of a query and a candidate, each by its place, ordered by query."""

    queries: np.ndarray
    places: np.ndarray
    scores: np.ndarray

    def joined(self, other: "Shortlist") -> "Shortlist":
        parts = [np.concatenate(both) for both in zip(self, other, strict=True)]
        order = np.argsort(parts[0], kind="stable")
        return Shortlist(*(part[order] for part in parts))


class Barred(NamedTuple):
    """The pairs that are no neighbours whatever their distance."""

    own: tuple[np.ndarray, np.ndarray]
    """The places of the queries that are candidates too, among the former and among the latter."""
    mask: np.ndarray | None
    """Further pairs, as queries x candidates."""


class Queries:
    """Rows ready to be scored against candidates as |y|^2 - 2 x.y, which ranks as the distance does."""

    def __init__(self, layout: Layout, rows: np.ndarray, norms: np.ndarray, terms: np.ndarray | None) -> None:
        """`terms` is None where the products are exact."""
        self.panel = layout.panel.take(rows, axis=0)
        self.panel *= layout.panel_factors
        self.panel[:, -1] = 1
        self.rare: Matrix = None
        if layout.rare is not None:
            self.rare = layout.rare[rows]
            self.rare.data *= layout.rare_factors[self.rare.indices]
        self._norms = norms
        self._terms = terms

    def limits(self, bound: np.ndarray) -> np.ndarray:
        """Given scores that k candidates reach, those beyond which no neighbour lies."""
        squared = np.abs(bound + self._norms)
        limit = bound + self._error(squared) + _PERHAPS_TIED * squared
        return np.minimum(limit, BARRED / 2).astype(bound.dtype)

    def tie_widths(self, bound: np.ndarray) -> np.ndarray:
        """How near to `bound` a score must be to tie with it; NaN where rounding leaves that open."""
        squared = np.abs(bound + self._norms)
        width = _SURELY_TIED * squared
        return np.where((self._error(squared) <= width) & (bound < BARRED / 2), width, np.nan)

    def _error(self, squared: np.ndarray) -> np.ndarray | float:
        """More than twice the most by which rounding can move the score of a pair this far apart."""
        if self._terms is None:
            return 0.0
        # A score's error is at most (terms + 8) x half an epsilon x (|x| + |y|)^2; |y| <= |x| + the distance.
        rounding = (self._terms + 8) * (2.5 * float(np.finfo(self.panel.dtype).eps))
        underflow = 1e-30 if self.panel.dtype == np.float32 else 0
        return rounding * (4 * self._norms + squared) + underflow


class Screen:
    """Candidates, ready to be scored."""

    def __init__(self, layout: Layout, candidates: np.ndarray, k: int) -> None:
        self._k = k
        # A query's scores are folded into layers, whose minimum is all that has to be partitioned.
        layers = math.isqrt(len(candidates) // (4 * k))
        self._layers = layers if layers > 2 else 1
        width = math.ceil(len(candidates) / self._layers)
        padded = np.concatenate([candidates, candidates[: width * self._layers - len(candidates)]])
        self._panel = layout.panel.take(padded, axis=0)
        self._panel[len(candidates) :, -1] = BARRED
        self._rare = None if layout.rare is None else layout.rare[padded].T.tocsr()
        # A pair on the shortlist costs about as much as 200 scores.
        self._crowd = 2 * k + min(8 + len(candidates) // 200, width // 2)

    def shortlist(self, queries: Queries, barred: Barred, *, defers: bool) -> tuple[Shortlist, np.ndarray]:
        """Every pair that can be among a query's k nearest, and the queries that were left out.

        If it `defers`, it leaves out each query for which rounding lets too many candidates through.
        """
        scores = queries.panel @ self._panel.T
        if self._rare is not None:
            _add_sparse(scores, queries.rare @ self._rare)
        scores[barred.own] = BARRED
        if barred.mask is not None:  # Adding is many times as fast as assigning by a mask.
            scores[:, : barred.mask.shape[1]] += barred.mask * scores.dtype.type(BARRED)
        layered = scores.reshape(len(scores), self._layers, -1)
        minima = layered.min(axis=1) if self._layers > 1 else scores
        if self._k == 1:
            bound = minima.min(axis=1)
        else:
            bound = np.partition(minima, self._k - 1)[:, self._k - 1]
        limits = queries.limits(bound)
        columns = _at_most(minima, limits)
        is_crowded = np.bincount(columns[0], minlength=len(scores)) > self._crowd
        if not is_crowded.any():
            return _pairs(layered, columns, limits), np.empty(0, dtype=np.intp)

        widths = queries.tie_widths(bound)
        tied = np.flatnonzero(is_crowded & ~np.isnan(widths))
        deferred = np.flatnonzero(is_crowded & np.isnan(widths) & defers)
        low, high = ((bound + sign * widths)[tied].astype(scores.dtype) for sign in (-1, 1))
        limits[tied] = np.nextafter(low, -np.inf)
        limits[deferred] = -np.inf
        untied = _pairs(layered, _at_most(minima, limits), limits)
        return untied.joined(self._first_ties(scores, tied, low, high)), deferred

    def _first_ties(
        self, scores: np.ndarray, tied: np.ndarray, low: np.ndarray, high: np.ndarray
    ) -> Shortlist:
        """A tie goes to the lower row, so only the first k candidates that are near enough can win one."""
        is_near = (scores if len(tied) == len(scores) else scores[tied]) <= high[:, None]
        places = np.empty((len(tied), self._k), dtype=np.intp)
        for rank in range(self._k):
            places[:, rank] = is_near.argmax(axis=1)
            is_near[np.arange(len(tied)), places[:, rank]] = False
        values = scores[tied[:, None], places]
        queries, ranks = np.nonzero(values >= low[:, None])
        return Shortlist(tied[queries], places[queries, ranks], values[queries, ranks])


def _add_sparse(scores: np.ndarray, product: Matrix) -> None:
    if 16 * product.nnz > scores.size:
        scores += product.toarray()
    else:
        scores[np.repeat(np.arange(len(scores)), np.diff(product.indptr)), product.indices] += product.data


def _at_most(values: np.ndarray, limits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of the values within their row's limit, faster than `nonzero` finds them."""
    return np.divmod(np.flatnonzero(values <= limits[:, None]), values.shape[1])


def _pairs(layered: np.ndarray, columns: tuple[np.ndarray, np.ndarray], limits: np.ndarray) -> Shortlist:
    """The scores within their query's limit, from the layers of the columns whose minimum is."""
    queries, places = columns
    if layered.shape[1] == 1:
        return Shortlist(queries, places, layered[queries, 0, places])
    values = layered[queries, :, places]
    pairs, layers = _at_most(values, limits[queries])
    return Shortlist(queries[pairs], layers * layered.shape[2] + places[pairs], values[pairs, layers])
