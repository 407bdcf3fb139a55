"""The approximate search: an index shortlists, as widely as a sample of the queries shows to be needed."""

from typing import NamedTuple

import numpy as np

from lcos_meka._utils.threads import run_pieces
from lcos_meka.data.matrices import chunks
from lcos_meka.neighbors.exact import ExactSearch
from lcos_meka.neighbors.index import Index
from lcos_meka.neighbors.ranking import Search
from lcos_meka.neighbors.screen import Shortlist
from lcos_meka.neighbors.space import Space

# A recall of .95 is promised. The sample must show more, since its own error is about .01.
_RECALL_OF_SAMPLE = 0.965
_SAMPLED_QUERIES = 256
_CANDIDATES_AT_ONCE = 2**13  # Their scores then stay in a core's cache.
_TIE = 1e-9
# Measured, in scores of the exact search: looking at a row in the index, and a pair's exact distance.
_COST_OF_A_CODE = 0.25
_COST_OF_A_PAIR = 200
# It starts narrow, since measuring a reach costs little beside using one that is too wide.
_FIRST_LISTS = 4
_WIDENING = 1.5


class Reach(NamedTuple):
    """How far a query looks."""

    n_lists: int
    n_rows: int

    def wider(self) -> list["Reach"]:
        return [
            self._replace(n_lists=round(self.n_lists * _WIDENING)),
            self._replace(n_rows=round(self.n_rows * _WIDENING)),
        ]


class ApproximateSearch(Search):
    """Call `widen` before anything else."""

    block_rows = 2048

    def __init__(
        self, space: Space, k: int, asking: Space, queries: np.ndarray, candidates: np.ndarray
    ) -> None:
        super().__init__(space, k, asking, queries, candidates)
        if space.shares_index(candidates):
            self._index = space.index
        else:
            self._index = Index(space.points, candidates)
        self._mask = self._index.mask(candidates)
        self._reach = Reach(_FIRST_LISTS, 2 * (k + 1))

    def widen(self) -> bool:
        """Look further until the recall is enough. False if the exact search would then cost less."""
        sample = np.random.default_rng(0).permutation(len(self.queries))[:_SAMPLED_QUERIES]
        limits = self._true_kth_distances(sample) * (1 + _TIE)

        def recall(reach: Reach) -> float:
            """A row that is as near as the true k-th counts as found, whichever of the ties it is."""
            found = self.decide(sample, self._shortlist(sample, reach))
            return np.sum(found.squared_distances <= limits[found.queries]) / (len(sample) * self.k)

        (reached,) = run_pieces(recall, [self._reach], None)
        while reached < _RECALL_OF_SAMPLE:
            options = [reach for reach in self._reach.wider() if self._pays(reach)]
            if not options:
                return False
            reached, self._reach = max(zip(run_pieces(recall, options, None), options, strict=True))
        return True

    def shortlist(self, asked: np.ndarray) -> Shortlist:
        return self._shortlist(asked, self._reach)

    def _pays(self, reach: Reach) -> bool:
        share_of_lists = reach.n_lists / self._index.n_lists
        cost = _COST_OF_A_CODE * share_of_lists + _COST_OF_A_PAIR * reach.n_rows / len(self.candidates)
        if self.space.search == "approximate":  # The user asked for it, whatever it costs.
            return share_of_lists < _WIDENING and reach.n_rows < len(self.candidates)
        return share_of_lists < _WIDENING and cost < 1

    def _shortlist(self, asked: np.ndarray, reach: Reach) -> Shortlist:
        rows = self.queries[asked]
        points = self.asking.points[rows]
        near = self._index.near(points, reach.n_rows, reach.n_lists, self._mask)
        # A query needs k rows beside itself. Where its lists have too few candidates, it looks in all.
        short = np.flatnonzero(near[:, self.k] < 0)
        if len(short):
            near[short] = self._index.near(points[short], reach.n_rows, self._index.n_lists, self._mask)
        if self.asking is self.space:
            near[near == rows[:, None]] = -1
        queries, _ = np.nonzero(near >= 0)
        return Shortlist(queries, np.searchsorted(self.candidates, near[near >= 0]), np.zeros(len(queries)))

    def _true_kth_distances(self, sample: np.ndarray) -> np.ndarray:
        """Squared. The candidates come in parts, so that they are never all copied."""
        asked = np.arange(len(sample))

        def nearest_in(part: slice) -> np.ndarray:
            candidates = self.candidates[part]
            k = min(self.k, len(candidates))
            search = ExactSearch(self.space, k, self.asking, self.queries[sample], candidates)
            found = search.decide(asked, search.shortlist(asked))
            squared = np.full((len(sample), k), np.inf)
            squared[found.queries, found.ranks] = found.squared_distances
            return squared

        parts = run_pieces(nearest_in, chunks(len(self.candidates), _CANDIDATES_AT_ONCE), None)
        return np.sort(np.hstack(parts), axis=1)[:, self.k - 1]
