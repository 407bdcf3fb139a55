"""The last stage of every search: exact distances rank the shortlist, and a tie goes to the lower row."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from lcos_meka.neighbors.screen import Shortlist
from lcos_meka.neighbors.space import Space

# Sort keys keep 37 bits of a squared distance's mantissa, so 16 steps are about its tenth digit.
_DROPPED_BITS = 15
_TIE_STEPS = 16


class Ranked(NamedTuple):
    """The k best pairs of each query. Queries and candidates are given by their places."""

    queries: np.ndarray
    ranks: np.ndarray
    places: np.ndarray
    squared_distances: np.ndarray


class Search(ABC):
    """Some rows of `asking` look for their k nearest among some rows of `space`."""

    def __init__(
        self, space: Space, k: int, asking: Space, queries: np.ndarray, candidates: np.ndarray
    ) -> None:
        self.space = space
        self.k = k
        self.asking = asking
        self.queries = queries
        self.candidates = candidates

    @property
    @abstractmethod
    def block_rows(self) -> int:
        """How many queries one thread should take at once."""

    @abstractmethod
    def shortlist(self, asked: np.ndarray) -> Shortlist:
        """The pairs that may be nearest, for the queries at these places."""

    def squared_distances(self, rows: np.ndarray, pairs: Shortlist) -> np.ndarray:
        """`rows` has the query's row number for each pair."""
        return self.asking.squared_distances(rows, self.space, self.candidates[pairs.places])

    def decide(self, asked: np.ndarray, pairs: Shortlist) -> Ranked:
        query, place, _ = pairs
        squared = self.squared_distances(self.queries[asked][query], pairs)
        # The bits of a positive float sort as the float does, so one key sorts by query and by distance.
        keys = (query.astype(np.int64) << (64 - _DROPPED_BITS)) | (squared.view(np.int64) >> _DROPPED_BITS)
        order = np.argsort(keys)
        tie_groups = np.zeros(len(keys), dtype=np.int64)
        np.cumsum(np.diff(keys[order]) > _TIE_STEPS, out=tie_groups[1:])
        order = order[np.argsort(tie_groups * len(self.candidates) + place[order])]
        rank = ranks_in_runs(query)
        best = rank < self.k
        return Ranked(query[best], rank[best], place[order[best]], squared[order[best]])


def ranks_in_runs(sorted_ids: np.ndarray) -> np.ndarray:
    """For 4, 4, 7, 7, 7 it is 0, 1, 0, 1, 2."""
    counts = np.bincount(sorted_ids)
    return np.arange(len(sorted_ids)) - (np.cumsum(counts) - counts)[sorted_ids]
