"""The weights of boundary rows (Equations 3 to 5, section 4.3)."""

from collections.abc import Callable
from functools import cache

import numpy as np

from lcos_meka.neighbors.search import nearest
from lcos_meka.neighbors.space import Space

_PADDING = 1e-9
_MOST = 100.0
Distances = Callable[[np.ndarray], np.ndarray]


def to_own_label(space: Space, k: int, members: np.ndarray) -> Distances:
    """Equation 4 for rows among a label's `members`. Both boundaries need it, and share one search."""
    of_members = cache(lambda: nearest(space, k, members, members).mean_distances())
    return lambda rows: of_members()[np.searchsorted(members, rows)]


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """Padded and capped, because duplicate rows are at distance 0."""
    return np.minimum((above + _PADDING) / (below + _PADDING), _MOST)


def outer_weights(
    space: Space, k: int, rows: np.ndarray, same: Distances, lacking: np.ndarray, as_printed: bool
) -> np.ndarray:
    """A row far from its label's rows, and near those `lacking` it, weighs most."""
    if not len(rows):
        return np.empty(0)
    own = same(rows)
    other = nearest(space, k, rows, lacking).mean_distances()
    if as_printed:
        return _ratio(other, own)
    return _ratio(own, other)


def inner_weights(
    space: Space, k: int, rows: np.ndarray, same: Distances, related: np.ndarray, as_printed: bool
) -> np.ndarray:
    """A row far from its label's rows, with its opposite where `related` rows are dense, weighs most."""
    if not len(rows):
        return np.empty(0)
    opposites, of_row = np.unique(nearest(space, 1, rows, related).rows[:, 0], return_inverse=True)
    around = nearest(space, k, opposites, related)
    own = _mean_distances_to(space, rows, around.rows[of_row]) if as_printed else same(rows)
    return _ratio(own, around.mean_distances()[of_row])


def _mean_distances_to(space: Space, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    row, place = np.nonzero(others >= 0)
    distances = np.sqrt(space.squared_distances(rows[row], space, others[row, place]))
    return np.bincount(row, distances, len(rows)) / np.maximum(np.bincount(row, minlength=len(rows)), 1)


def above_threshold(weights: np.ndarray, beta: float) -> np.ndarray:
    """Zero the weights that are below beta once scaled to [0, 1]; equal weights all stay."""
    if not len(weights) or np.ptp(weights) <= 1e-10 * weights.max():
        return weights
    return np.where((weights - weights.min()) / np.ptp(weights) < beta, 0.0, weights)


def normalised(weights: np.ndarray) -> np.ndarray:
    if weights.any():
        return weights / weights.sum()
    return weights
