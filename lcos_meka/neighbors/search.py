"""The one neighbour search. Something quick shortlists candidates, and exact distances decide."""

from dataclasses import dataclass

import numpy as np

from lcos_meka._utils.threads import even_chunks, run_pieces
from lcos_meka.neighbors.exact import MOST_BLOCK_SCORES, Avoid, ExactSearch
from lcos_meka.neighbors.ranking import Search, ranks_in_runs
from lcos_meka.neighbors.screen import Shortlist
from lcos_meka.neighbors.space import Space

# Measured, in scores of the exact search: to index a row, to measure recall against it, and to ask the index.
_COST_OF_INDEXING = 4000
_COST_OF_MEASURING = 1000
_COST_OF_ASKING = 4000
_FEWEST_INDEXED_ROWS = 256  # Fewer cannot train an index.
_MOST_MARKS_MISSED = 0.05  # As for the neighbours, 95% must be found.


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
    asking = queries if isinstance(queries, Space) else space
    if not isinstance(queries, np.ndarray):
        queries = np.arange(len(asking))
    if candidates is None:
        candidates = np.arange(len(space))
    rows = np.full((len(queries), min(k, len(candidates))), -1)
    distances = np.full(rows.shape, np.nan)
    if not rows.size:
        return Neighbors(rows, distances)
    search = _cheapest_search(space, k, asking, queries, candidates)

    def work(asked: np.ndarray) -> None:
        found = search.decide(asked, search.shortlist(asked))
        cells = asked[found.queries], found.ranks
        rows[cells] = search.candidates[found.places]
        distances[cells] = np.sqrt(found.squared_distances)

    run_pieces(work, _blocks(np.arange(len(queries)), search), description)
    return Neighbors(rows, distances)


def nearest_others(space: Space, k: int) -> np.ndarray:
    """Every row's k nearest other rows, or all the others where there are fewer."""
    return nearest(space, k, description="Finding neighbours").rows[:, : max(len(space) - 1, 0)]


def marked(
    space: Space, k: int, queries: np.ndarray, candidates: np.ndarray, avoid: Avoid | None = None
) -> np.ndarray:
    """The candidates that are among the k nearest of any query."""
    if not len(queries) or not len(candidates):
        return candidates[:0]
    search = _cheapest_search(space, k, space, queries, candidates, avoid)
    found = np.zeros(len(search.candidates), dtype=bool)

    def mark(asked: np.ndarray) -> None:
        if found.all():
            return
        pairs = search.shortlist(asked)
        # Only a query with more than k on its shortlist is in doubt, and only if one of them is new.
        is_certain = (np.bincount(pairs.queries) <= search.k)[pairs.queries]
        found[pairs.places[is_certain]] = True
        in_doubt = np.bincount(pairs.queries, ~found[pairs.places]).astype(bool)[pairs.queries]
        if in_doubt.any():
            found[search.decide(asked, Shortlist(*(part[in_doubt] for part in pairs))).places] = True

    if not space.is_approximate:
        # The first few queries often mark every candidate, which spares the rest.
        n_first = 3 * len(search.candidates)
        first, rest = np.split(np.arange(len(queries)), [n_first])
        run_pieces(mark, [*_blocks(first, search), *_blocks(rest, search)], None)
        return search.candidates[found]

    # Random queries, twice as many each round. Each round marks fewer new rows than the one before.
    order = np.random.default_rng(0).permutation(len(queries))
    start = 0
    stop = len(search.candidates)
    while start < len(queries):
        n_before = found.sum()
        run_pieces(mark, _blocks(order[start:stop], search), None)
        rounds_left = np.log2(len(queries) / stop)
        n_missed = min((found.sum() - n_before) * rounds_left, np.sum(~found))
        if n_missed <= _MOST_MARKS_MISSED * found.sum():
            break
        start = stop
        stop = 2 * stop
    return search.candidates[found]


def _cheapest_search(
    space: Space,
    k: int,
    asking: Space,
    queries: np.ndarray,
    candidates: np.ndarray,
    avoid: Avoid | None = None,
) -> Search:
    k = min(k, len(candidates))
    if avoid is not None:
        return ExactSearch(space, k, asking, queries, candidates, avoid)
    if len(queries) * len(candidates) > MOST_BLOCK_SCORES:
        candidates = _without_spare_twins(space, candidates, k + 1)
    if _may_use_index(space, k, len(queries), candidates):
        from lcos_meka.neighbors.approximate import ApproximateSearch

        search = ApproximateSearch(space, k, asking, queries, candidates)
        if search.widen():
            return search
    return ExactSearch(space, k, asking, queries, candidates)


def _may_use_index(space: Space, k: int, n_queries: int, candidates: np.ndarray) -> bool:
    if not space.is_approximate or len(candidates) < max(_FEWEST_INDEXED_ROWS, 4 * k):
        return False
    if space.shares_index(candidates):
        per_candidate = _COST_OF_MEASURING
    else:
        per_candidate = _COST_OF_INDEXING
    cost = per_candidate * len(candidates) + _COST_OF_ASKING * n_queries
    return cost < n_queries * len(candidates) or space.search == "approximate"


def _blocks(places: np.ndarray, search: Search) -> list[np.ndarray]:
    if not len(places):
        return []
    return [places[block] for block in even_chunks(len(places), search.block_rows)]


def _without_spare_twins(space: Space, candidates: np.ndarray, most: int) -> np.ndarray:
    """Of rows at one point only the first few can win a tie; the rest would flood the shortlists."""
    twins = space.twins[candidates]
    order = np.argsort(twins, kind="stable")
    return candidates[np.sort(order[ranks_in_runs(twins[order]) < most])]
