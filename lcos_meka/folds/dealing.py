"""Giving each row its part: by the labels' shares, or by time."""

import numpy as np
from iterstrat.ml_stratifiers import IterativeStratification
from numpy.typing import ArrayLike

from lcos_meka._utils.errors import DataError
from lcos_meka.data.kinship.groups import group_numbers

# Iterative stratification reads all labels again for each one. Beyond this, rows are dealt as groups of one.
_MOST_LABELS_TO_ITERATE = 1000


def deal_in_time(times: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Each row's part, the earliest first. Rows of one moment are in one part, and no part is empty."""
    _, moments, sizes = np.unique(times, return_inverse=True, return_counts=True)
    if len(sizes) < len(shares):
        raise DataError(
            f"{len(sizes)} different time(s) cannot be split into {len(shares)} parts. Ask for fewer folds, "
            "or give --time a finer column."
        )
    reached = np.cumsum(sizes) / len(times)
    ends = [-1]
    for left, wanted in zip(range(len(shares) - 1, 0, -1), np.cumsum(shares), strict=False):
        ends.append(int(np.clip(np.abs(reached - wanted).argmin(), ends[-1] + 1, len(sizes) - 1 - left)))
    return np.searchsorted(ends[1:], moments)


def deal(Y: np.ndarray, shares: np.ndarray, seed: int, groups: ArrayLike | None) -> np.ndarray:
    """Each row's part. No part is empty."""
    rng = np.random.RandomState(seed % 2**32)
    if groups is None and Y.shape[1] > _MOST_LABELS_TO_ITERATE and len(Y) >= len(shares):
        groups = np.arange(len(Y))
    if groups is not None:
        return _deal_groups(Y == 1, shares, rng, group_numbers(groups, len(Y)))
    if len(Y) < len(shares):
        raise DataError(f"{len(Y)} sample(s) cannot be split into {len(shares)} folds. Ask for fewer folds.")
    order = rng.permutation(len(Y))
    part = np.empty(len(Y), dtype=int)
    part[order] = IterativeStratification(Y[order] == 1, shares, rng)
    if len(np.unique(part)) < len(shares):  # Stratifying a handful of rows can leave a part empty.
        part[order] = np.arange(len(Y)) % len(shares)
    return part


def _deal_groups(
    has: np.ndarray, shares: np.ndarray, rng: np.random.RandomState, groups: np.ndarray
) -> np.ndarray:
    """The groups that hold most of some label go first, each to the part that it overfills least."""
    count = groups.max(initial=-1) + 1
    if count < len(shares):
        raise DataError(
            f"{count} group(s) cannot be split into {len(shares)} parts. Ask for fewer, or use smaller "
            "groups. If IDs, copies or runs made the groups, --independent-rows parts them."
        )
    held = np.zeros((count, has.shape[1] + 1))
    rows, labels = np.nonzero(np.column_stack([has, np.ones(len(has), dtype=bool)]))
    np.add.at(held, (groups[rows], labels), 1)
    held /= np.maximum(held.sum(axis=0), 1)
    held[:, -1] *= np.sqrt(has.shape[1])  # The parts' sizes count as much as all labels together.
    order = rng.permutation(count)
    order = order[np.argsort(-held.max(axis=1)[order], kind="stable")]
    filled = np.zeros((len(shares), held.shape[1]))
    part = np.empty(count, dtype=int)
    for group in order:
        part[group] = np.argmin((2 * filled + held[group]) @ held[group] / shares)
        filled[part[group]] += held[group]
    for empty in np.setdiff1d(np.arange(len(shares)), part):
        part[order[part[order] == np.bincount(part).argmax()][-1]] = empty
    return part[groups]
