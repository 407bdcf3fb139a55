"""MLBOTE's noise, its two borders of a label, and the weights of their rows."""

from typing import NamedTuple

import numpy as np

from lcos_meka.neighbors.search import Neighbors, nearest
from lcos_meka.neighbors.space import Space

# These three are fixed in the authors' method.
_NOISE_NEIGHBORS = 5
_MOST_ROWS_WITHOUT_NOISE = 6
_NOISE_REACH = 1.5
_TIE = 1e-10  # As in the search, a tie stays with the earlier row.


def without_noise(space: Space, has: np.ndarray) -> np.ndarray:
    """A row loses a label if no near row has it, and it lies far from all of the label's trusted rows."""
    cleaned = has.copy()
    labels = np.flatnonzero(has.sum(axis=0) > _MOST_ROWS_WITHOUT_NOISE)
    if not len(labels):
        return cleaned
    around = nearest(space, _NOISE_NEIGHBORS).rows
    for label in labels:
        rows = np.flatnonzero(has[:, label])
        within = nearest(space, _NOISE_NEIGHBORS, rows, rows)
        is_trusted = has[around[rows], label].any(axis=1) | np.isin(rows, within.rows)
        if not is_trusted.all():
            suspects = rows[~is_trusted]
            gaps = nearest(space, 1, suspects, rows[is_trusted]).distances[:, 0]
            cleaned[suspects[gaps > _NOISE_REACH * within.distances[is_trusted, -1].max()], label] = False
    return cleaned


class Weights(NamedTuple):
    own: np.ndarray
    """For each row of the self border: how sparse its own side is, beside how near the other is."""
    cross: np.ndarray
    """For each row of the cross border: how much sparser its side is than the positives that face it."""


class Border:
    """One label's rows that face the other side. They stay fixed, while new rows count as neighbours.

    `own` are positives, and `cross` the negatives that are nearest to some positive.
    """

    def __init__(self, space: Space, has: np.ndarray, k_between: int, k_within: int) -> None:
        self._k_between = k_between
        self._k_within = k_within
        positives = np.flatnonzero(has)
        self.cross = _found(nearest(space, k_between, positives, np.flatnonzero(~has)))
        self.own = _found(nearest(space, k_between, self.cross, positives))
        self._rows = np.concatenate([self.own, self.cross])
        self._to_negatives = np.full((len(self._rows), max(k_between, k_within)), np.nan)
        self._positives = np.empty(0, dtype=np.intp)
        self._among_positives = np.empty((0, k_within))
        self._facing = np.zeros(len(self.cross), dtype=np.intp)
        self._to_facing = np.full(len(self.cross), np.inf)
        self._searched = 0

    def weights(self, space: Space, has: np.ndarray, gaps: np.ndarray) -> Weights:
        """`space` and `has` may have grown since the last call. Only the new rows are searched.

        No new row is nearer to a row than its entry in `gaps`, so most rows need not ask.
        """
        new_negatives = self._searched + np.flatnonzero(~has[self._searched :])
        _meet(space, self._rows, self._to_negatives, new_negatives, gaps)
        self._meet_new_positives(space, self._searched + np.flatnonzero(has[self._searched :]), gaps)
        self._searched = len(has)
        own_to_negatives, cross_to_negatives = np.split(self._to_negatives, [len(self.own)])
        own = _ratio(
            _sparseness(self._among_positives[np.searchsorted(self._positives, self.own)]),
            _mean(own_to_negatives[:, : self._k_between]),
        )
        cross = _ratio(
            _sparseness(cross_to_negatives[:, : self._k_within]),
            _mean(self._among_positives[np.searchsorted(self._positives, self._facing)]),
        )
        return Weights(own, cross**2)

    def _meet_new_positives(self, space: Space, new: np.ndarray, gaps: np.ndarray) -> None:
        if not len(new):
            return
        k = self._k_within
        _meet(space, self._positives, self._among_positives, new, gaps)
        self._positives = np.append(self._positives, new)
        of_new = _least(k, np.full((len(new), k), np.nan), nearest(space, k, new, self._positives).distances)
        self._among_positives = np.vstack([self._among_positives, of_new])

        asking = np.flatnonzero(gaps[self.cross] < self._to_facing)
        found = nearest(space, 1, self.cross[asking], new)
        is_nearer = found.distances[:, 0] < self._to_facing[asking] * (1 - _TIE)
        self._facing[asking[is_nearer]] = found.rows[is_nearer, 0]
        self._to_facing[asking[is_nearer]] = found.distances[is_nearer, 0]


def _meet(space: Space, rows: np.ndarray, distances: np.ndarray, new: np.ndarray, gaps: np.ndarray) -> None:
    """Let the `new` rows in among the least `distances` of the `rows`, in place."""
    k = distances.shape[1]
    asking = ~(distances[:, -1] <= gaps[rows])  # So that a row which still has NaN asks too.
    distances[asking] = _least(k, distances[asking], nearest(space, k, rows[asking], new).distances)


def _least(k: int, *distances: np.ndarray) -> np.ndarray:
    return np.sort(np.hstack(distances), axis=1)[:, :k]


def _found(neighbors: Neighbors) -> np.ndarray:
    return np.unique(neighbors.rows[neighbors.rows >= 0])


def _mean(distances: np.ndarray) -> np.ndarray:
    return np.nansum(distances, axis=1) / np.maximum(np.isfinite(distances).sum(axis=1), 1)


def _sparseness(distances: np.ndarray) -> np.ndarray:
    """The mean distance to the nearest rows, or 0 if the very nearest coincides."""
    return _mean(distances) * (distances[:, 0] > 0)


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.zeros(len(above)), where=below > 0)
