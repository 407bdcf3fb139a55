"""The outer and inner boundary of one minority label p (Definitions 1 and 2, section 4.2).

`has` and `lacks` are rows x labels. An unknown label is in neither.
"""

import numpy as np
from scipy import sparse

from lcos_meka.neighbors.search import marked
from lcos_meka.neighbors.space import Space


def guided_labels(is_strong: np.ndarray, is_minority: np.ndarray, guidance: str) -> np.ndarray:
    """In row p, the labels whose boundary with p is oversampled, by a rule such as "strong-weak"."""
    for_minority, for_majority = (word == "strong" for word in guidance.split("-"))
    return is_strong == np.where(is_minority, for_minority, for_majority)


def companions(has: np.ndarray, p: int) -> np.ndarray:
    """L^p: the other labels that occur together with p."""
    together = has[has[:, p]].any(axis=0)
    together[p] = False
    return np.flatnonzero(together)


def related_rows(has: np.ndarray, p: int) -> np.ndarray:
    """The rows that have any of p's companions."""
    return np.flatnonzero(has[:, companions(has, p)].any(axis=1))


def outer_boundary(
    space: Space, k: int, has: np.ndarray, lacks: np.ndarray, p: int, chosen: np.ndarray
) -> np.ndarray:
    """The rows with p that are among the k nearest of a row that lacks p and has a chosen label."""
    markers = np.flatnonzero(lacks[:, p] & has[:, chosen].any(axis=1))
    return marked(space, k, markers, np.flatnonzero(has[:, p]))


def outer_pairs(has: np.ndarray, lacks: np.ndarray, minority: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Each minority label p with each chosen q that has a row without p, and so marks some row with p."""
    rows_without = (sparse.csr_matrix(has.T, dtype=np.float32) @ lacks[:, minority]).T
    place, q = np.nonzero(chosen[minority] & (rows_without > 0))
    return np.column_stack([minority[place], q])


def inner_boundary(space: Space, k: int, has: np.ndarray, lacks: np.ndarray, p: int) -> np.ndarray:
    """For any q, the rows with p and without q that are among the k nearest of a row with both."""
    members = np.flatnonzero(has[:, p])
    others = companions(has, p)
    marker, q = np.nonzero(has[members][:, others])
    return marked(space, k, members[marker], members, avoid=(q, ~lacks[members][:, others].T))
