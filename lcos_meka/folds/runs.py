"""Runs: consecutive rows that share their labels, where the features tell which rows are consecutive.

Both are needed for a score to flatter. A file that is sorted by its labels has only the first.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lcos_meka.data.kinship.bursts import FADED, come_in_bursts, label_reach, lags, lasting_labels
from lcos_meka.data.matrices import Matrix, squared_norms
from lcos_meka.data.measures import label_set_ids

FEWEST_BLOCKS = 15  # Folds within folds must still find some.
_REACHES_OF_A_BLOCK = 10  # Long blocks have few rows at their edges, which must be kept out of training.
_MOST_PAIRS = 3000
# It must be both large enough to matter and far beyond chance.
_LEAST_RESEMBLANCE = 0.05
_STANDARD_ERRORS = 5


class Runs(NamedTuple):
    blocks: np.ndarray
    """For each place in the order."""
    gap: int


def runs_in(order: np.ndarray, has: np.ndarray, views: Sequence[Matrix], is_dated: bool) -> Runs | None:
    """`order` lists rows of the others. If it `is_dated`, a learner can see it without any view."""
    has = has[order]
    lasting = lasting_labels(has)
    if not lasting.size or len(order) < 2 * FEWEST_BLOCKS:
        return None
    shows_the_order = is_dated
    reaches = []
    for points in (view[order] for view in views):
        if not sparse.issparse(points):
            is_key = _are_sort_keys(points)
            shows_the_order |= bool(is_key.any())
            points = points[:, ~is_key]
        reaches.append(_feature_reach(points, has))
    if shows_the_order and come_in_bursts(has):
        reaches.append(len(order))
    reach = min(max(reaches, default=0), label_reach(lasting))
    if not reach:
        return None
    size = min(_REACHES_OF_A_BLOCK * reach, len(order) // FEWEST_BLOCKS)
    return Runs(_blocks(has, size), min(reach, size // 2))


def _are_sort_keys(points: np.ndarray) -> np.ndarray:
    """For each column, whether it changes, but turns round at most once."""

    def is_key(cells: np.ndarray) -> bool:
        signs = np.sign(np.diff(cells))
        return bool(signs.any() and np.count_nonzero(np.diff(signs[signs != 0])) <= 1)

    return np.array([is_key(cells) for cells in points.T], dtype=bool)


def _feature_reach(points: Matrix, has: np.ndarray) -> int:
    """Up to how many places apart rows are more alike than others with their labels; 0 if none are."""
    n_rows = len(has)
    rng = np.random.default_rng(0)
    sets = label_set_ids(has)
    stand_in = np.empty(n_rows, dtype=int)
    stand_in[np.argsort(sets, kind="stable")] = np.lexsort((rng.random(n_rows), sets))

    def apart(lag: int, rows: np.ndarray) -> np.ndarray:
        firsts = np.arange(0, n_rows - lag, n_rows // _MOST_PAIRS + 1)
        return squared_norms(points[rows[firsts]] - points[rows[firsts + lag]])

    own = np.arange(n_rows)
    by_chance = apart(1, stand_in)
    next_to = apart(1, own)
    resemblance = by_chance - next_to
    error = resemblance.std() / np.sqrt(len(resemblance))
    if resemblance.mean() <= max(_LEAST_RESEMBLANCE * by_chance.mean(), _STANDARD_ERRORS * error):
        return 0
    faded = by_chance.mean() - FADED * resemblance.mean()
    return next((lag for lag in lags(n_rows) if apart(lag, own).mean() > faded), n_rows)


def _blocks(has: np.ndarray, size: int) -> np.ndarray:
    """Of about this size, each ending where most labels change."""
    changes = (has[1:] != has[:-1]).sum(axis=1)
    shifts = np.array(sorted(range(-(size // 3), size // 3 + 1), key=abs))
    ends = np.arange(size - 1, len(has) - size // 2 - 1, size)[:, None] + shifts
    best = ends[np.arange(len(ends)), changes[ends].argmax(axis=1)]
    return np.searchsorted(best, np.arange(len(has)))
