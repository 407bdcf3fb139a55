"""The one neighbour search: exact, with ties going to the lower row number.

A float32 product shortlists candidates, with a margin wider than its rounding error; where that lets too
many through, a float64 product does. The exact distances of the shortlisted pairs then decide.
Memory is one block of scores a thread, never rows x rows.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lcos_meka._utils.threads import even_chunks, run_pieces
from lcos_meka.neighbors.screen import Barred, Queries, Screen, Shortlist
from lcos_meka.neighbors.space import Layout, Space

_BLOCK_SCORES, _MOST_BLOCK_SCORES = 2**19, 2**23
_FEWEST_BLOCK_ROWS, _MOST_BLOCK_ROWS = 192, 2048
_PROBED_QUERIES, _FEWEST_PROBED_SCORES = 16, 2**21
# Sort keys keep 37 bits of a squared distance's mantissa, so 16 steps are about its tenth digit.
_DROPPED_BITS, _TIE_STEPS = 15, 16


@dataclass(frozen=True)
class Neighbors:
    """Each query's nearest rows, nearest first. Where too few exist, the rest are -1 and NaN."""

    rows: np.ndarray
    distances: np.ndarray

    def mean_distances(self) -> np.ndarray:
        """Equation 4 of the LCOS paper. A mean over no rows is 0."""
        return np.nansum(self.distances, axis=1) / np.maximum((self.rows >= 0).sum(axis=1), 1)


def nearest(
    space: Space,
    k: int,
    queries: np.ndarray | Space | None = None,
    candidates: np.ndarray | None = None,
    description: str | None = None,
) -> Neighbors:
    """The k nearest `candidates` (sorted row numbers; all by default) of each query.

    Queries are row numbers, and then never their own neighbours, or a `Space` of new rows.
    """
    search = _Search(space, k, queries, candidates)
    rows = np.full((len(search.queries), search.k), -1)
    distances = np.full(rows.shape, np.nan)

    def work(block: slice) -> None:
        query, rank, place, squared = search.decide(block, search.shortlist(block))
        rows[block][query, rank] = search.candidates[place]
        distances[block][query, rank] = np.sqrt(squared)

    run_pieces(work, search.blocks(), description)
    return Neighbors(rows, distances)


def nearest_others(space: Space, k: int) -> np.ndarray:
    """Every row's k nearest other rows, or all the others where there are fewer."""
    return nearest(space, k, description="Finding neighbours").rows[:, : max(len(space) - 1, 0)]


def marked(
    space: Space,
    k: int,
    queries: np.ndarray,
    candidates: np.ndarray,
    avoid: tuple[np.ndarray, np.ndarray] | None = None,
) -> np.ndarray:
    """The candidates that are among the k nearest of any query.

    With `avoid` = (group of each query, groups x candidates mask), a query skips its group's candidates.
    """
    search = _Search(space, k, queries, candidates, avoid)
    found = np.zeros(len(search.candidates), dtype=bool)

    def work(block: slice) -> None:
        if found.all():
            return
        query, place, score = search.shortlist(block)
        # Only a query with more than k on its shortlist is in doubt, and only if one of them is new.
        found[place[(np.bincount(query) <= search.k)[query]]] = True
        in_doubt = np.bincount(query, ~found[place]).astype(bool)[query]
        if in_doubt.any():
            found[search.decide(block, Shortlist(query[in_doubt], place[in_doubt], score[in_doubt]))[2]] = (
                True
            )

    # The first few queries often mark every candidate, which spares the rest.
    run_pieces(work, search.blocks(first=3 * len(search.candidates)), None)
    return search.candidates[found]


class _Search:
    def __init__(
        self,
        space: Space,
        k: int,
        queries: np.ndarray | Space | None,
        candidates: np.ndarray | None,
        avoid: tuple[np.ndarray, np.ndarray] | None = None,
    ) -> None:
        self._space, self._avoid = space, avoid
        self._asking = queries if isinstance(queries, Space) else space
        self.queries = queries if isinstance(queries, np.ndarray) else np.arange(len(self._asking))
        candidates = np.arange(len(space)) if candidates is None else candidates
        self.k = min(k, len(candidates))
        many = len(self.queries) * len(candidates) > _MOST_BLOCK_SCORES and avoid is None
        self.candidates = _without_spare_twins(space, candidates, self.k + 1) if many else candidates
        self._is_exact = space.is_exact and self._asking.is_exact
        self._coarse: Screen | None = None
        self._fine: Any = None
        if self.k and len(self.queries) and space.device is None:
            self._coarse = Screen(space.coarse, self.candidates, self.k)
            if self._mostly_defers():
                self._coarse = None

    def _mostly_defers(self) -> bool:
        """Whether a sample of the queries says that float32 would be a waste of time."""
        if self._is_exact or len(self.queries) * len(self.candidates) < _FEWEST_PROBED_SCORES:
            return False
        sample = np.linspace(0, len(self.queries) - 1, _PROBED_QUERIES, dtype=int)
        (deferred,) = run_pieces(lambda asked: self._coarse_shortlist(asked)[1], [sample], None)
        return 2 * len(deferred) >= len(sample)

    def blocks(self, first: int = 0) -> list[slice]:
        """The queries in blocks of about one size, after a `first` one if that would be much smaller."""
        if not self.k or not len(self.queries):
            return []
        count = len(self.candidates)
        rows = min(max(_BLOCK_SCORES // count, _FEWEST_BLOCK_ROWS), _MOST_BLOCK_ROWS)
        blocks = even_chunks(len(self.queries), min(rows, _MOST_BLOCK_SCORES // count))
        if 0 < 2 * first <= blocks[0].stop:
            blocks[:1] = slice(0, first), slice(first, blocks[0].stop)
        return blocks

    def shortlist(self, block: slice) -> Shortlist:
        asked = np.arange(block.start, block.stop)
        if self._coarse is None:
            return self._fine_shortlist(asked)
        pairs, deferred = self._coarse_shortlist(asked)
        if not len(deferred):
            return pairs
        more = self._fine_shortlist(asked[deferred])
        return pairs.joined(more._replace(queries=deferred[more.queries]))

    def _coarse_shortlist(self, asked: np.ndarray) -> tuple[Shortlist, np.ndarray]:
        assert self._coarse is not None
        return self._coarse.shortlist(self._ask(self._asking.coarse, asked), self._barred(asked), defers=True)

    def _fine_shortlist(self, asked: np.ndarray) -> Shortlist:
        if self._fine is None:  # Two threads may both make it, which does no harm.
            self._fine = _fine_screen(self._space, self.candidates, self.k)
        return self._fine.shortlist(self._ask(self._asking.fine, asked), self._barred(asked), defers=False)[0]

    def _ask(self, layout: Layout, asked: np.ndarray) -> Queries:
        rows = self.queries[asked]
        return Queries(
            layout, rows, self._asking.norms[rows], None if self._is_exact else self._asking.terms[rows]
        )

    def _barred(self, asked: np.ndarray) -> Barred:
        rows = self.queries[asked]
        places = np.minimum(np.searchsorted(self.candidates, rows), len(self.candidates) - 1)
        own = np.flatnonzero((self.candidates[places] == rows) & (self._asking is self._space))
        if self._avoid is None:
            return Barred((own, places[own]), None)
        groups, masks = self._avoid
        return Barred((own, places[own]), masks[groups[asked]])

    def decide(self, block: slice, pairs: Shortlist) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The k best pairs of each query, as (query, rank, candidate's place, squared distance)."""
        query, place, score = pairs
        rows = self.queries[block][query]
        if self._is_exact:
            squared = np.abs(score + self._asking.norms[rows])
        else:
            squared = self._asking.squared_distances(rows, self._space, self.candidates[place])
        # The bits of a positive float sort as the float does.
        keys = (query.astype(np.int64) << (64 - _DROPPED_BITS)) | (squared.view(np.int64) >> _DROPPED_BITS)
        order = np.argsort(keys)
        tie_groups = np.zeros(len(keys), dtype=np.int64)
        np.cumsum(np.diff(keys[order]) > _TIE_STEPS, out=tie_groups[1:])
        order = order[np.argsort(tie_groups * len(self.candidates) + place[order])]
        rank = _ranks_in_runs(query)
        best = rank < self.k
        return query[best], rank[best], place[order[best]], squared[order[best]]


def _fine_screen(space: Space, candidates: np.ndarray, k: int) -> Any:
    if space.device is None:
        return Screen(space.fine, candidates, k)
    from lcos_meka.neighbors.torch_screen import DeviceScreen

    return DeviceScreen(space.fine, candidates, k, space.device)


def _ranks_in_runs(sorted_ids: np.ndarray) -> np.ndarray:
    counts = np.bincount(sorted_ids)
    return np.arange(len(sorted_ids)) - (np.cumsum(counts) - counts)[sorted_ids]


def _without_spare_twins(space: Space, candidates: np.ndarray, most: int) -> np.ndarray:
    """Of rows at one point only the first few can win a tie; the rest would flood the shortlists."""
    twins = space.twins[candidates]
    order = np.argsort(twins, kind="stable")
    return candidates[np.sort(order[_ranks_in_runs(twins[order]) < most])]
