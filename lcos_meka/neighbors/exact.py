"""The exact search.

A float32 product shortlists candidates, with a margin wider than its rounding error. Where that lets too
many through, a float64 product does. Memory is one block of scores a thread, never rows x rows.
"""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from lcos_meka._utils.threads import run_pieces
from lcos_meka.neighbors.ranking import Search
from lcos_meka.neighbors.screen import Barred, Queries, Screen, Shortlist
from lcos_meka.neighbors.space import Layout, Space

if TYPE_CHECKING:
    from lcos_meka.neighbors.torch_screen import DeviceScreen

Avoid = tuple[np.ndarray, np.ndarray]
"""The group of each query, and a mask of groups x candidates. A query skips its group's candidates."""

# A block of scores should fit a core's cache, yet have enough rows for a fast matrix product.
_BLOCK_SCORES = 2**19
_FEWEST_BLOCK_ROWS = 192
_MOST_BLOCK_ROWS = 2048
MOST_BLOCK_SCORES = 2**23
# Before a large search, a few queries show whether float32 can tell the candidates apart.
_PROBED_QUERIES = 16
_FEWEST_PROBED_SCORES = 2**21


class ExactSearch(Search):
    def __init__(
        self,
        space: Space,
        k: int,
        asking: Space,
        queries: np.ndarray,
        candidates: np.ndarray,
        avoid: Avoid | None = None,
    ) -> None:
        super().__init__(space, k, asking, queries, candidates)
        self._avoid = avoid
        self._has_exact_products = space.is_exact and asking.is_exact
        self._coarse: Screen | None = None
        if space.device is None:
            self._coarse = Screen(space.coarse, candidates, k)
            if self._mostly_defers():
                self._coarse = None

    @property
    def block_rows(self) -> int:
        count = len(self.candidates)
        rows = min(max(_BLOCK_SCORES // count, _FEWEST_BLOCK_ROWS), _MOST_BLOCK_ROWS)
        return min(rows, MOST_BLOCK_SCORES // count)

    def shortlist(self, asked: np.ndarray) -> Shortlist:
        if self._coarse is None:
            return self._fine_shortlist(asked)
        pairs, deferred = self._coarse_shortlist(asked)
        if not len(deferred):
            return pairs
        more = self._fine_shortlist(asked[deferred])
        return pairs.joined(more._replace(queries=deferred[more.queries]))

    def squared_distances(self, rows: np.ndarray, pairs: Shortlist) -> np.ndarray:
        if self._has_exact_products:
            return np.abs(pairs.scores + self.asking.norms[rows])
        return super().squared_distances(rows, pairs)

    def _mostly_defers(self) -> bool:
        """Whether a sample of the queries says that float32 would be a waste of time."""
        if self._has_exact_products or len(self.queries) * len(self.candidates) < _FEWEST_PROBED_SCORES:
            return False
        sample = np.linspace(0, len(self.queries) - 1, _PROBED_QUERIES, dtype=int)
        [(_, deferred)] = run_pieces(self._coarse_shortlist, [sample], None)
        return 2 * len(deferred) >= len(sample)

    def _coarse_shortlist(self, asked: np.ndarray) -> tuple[Shortlist, np.ndarray]:
        assert self._coarse is not None
        return self._coarse.shortlist(self._ask(self.asking.coarse, asked), self._barred(asked), defers=True)

    def _fine_shortlist(self, asked: np.ndarray) -> Shortlist:
        return self._fine.shortlist(self._ask(self.asking.fine, asked), self._barred(asked), defers=False)[0]

    @cached_property
    def _fine(self) -> "Screen | DeviceScreen":
        if self.space.device is None:
            return Screen(self.space.fine, self.candidates, self.k)
        from lcos_meka.neighbors.torch_screen import DeviceScreen

        return DeviceScreen(self.space.fine, self.candidates, self.k, self.space.device)

    def _ask(self, layout: Layout, asked: np.ndarray) -> Queries:
        rows = self.queries[asked]
        terms = None if self._has_exact_products else self.asking.terms[rows]
        return Queries(layout, rows, self.asking.norms[rows], terms)

    def _barred(self, asked: np.ndarray) -> Barred:
        rows = self.queries[asked]
        places = np.minimum(np.searchsorted(self.candidates, rows), len(self.candidates) - 1)
        own = np.flatnonzero((self.candidates[places] == rows) & (self.asking is self.space))
        if self._avoid is None:
            return Barred((own, places[own]), None)
        groups, masks = self._avoid
        return Barred((own, places[own]), masks[groups[asked]])
