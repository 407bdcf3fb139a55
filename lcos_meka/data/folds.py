"""Folds and splits that keep each label's share of rows, and keep groups whole."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from iterstrat.ml_stratifiers import IterativeStratification
from sklearn.model_selection import BaseCrossValidator

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.errors import DataError
from lcos_meka._utils.parameters import draw_seed, number, whole
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import dense

Split = tuple[np.ndarray, np.ndarray]
"""The training rows and the test rows."""


def folds_of(data: Dataset, n_folds: int, seed: int) -> list[Split]:
    """The one way to cross-validate a data set. A row that is in no test part must never be scored."""
    return stratified_folds(data.Y, n_folds, seed, data.groups)


def stratified_folds(Y: np.ndarray, n_folds: int, seed: int, groups: Any = None) -> list[Split]:
    """By iterative stratification. Rows with the same value in `groups` stay in one fold."""
    fold = _deal(Y, np.full(n_folds, 1 / n_folds), seed, groups)
    return [(np.flatnonzero(fold != number), np.flatnonzero(fold == number)) for number in range(n_folds)]


@documented
def stratified_split(
    data: Dataset, test_size: float = 0.2, *, groups: Any = None, random_state: Any = None
) -> tuple[Dataset, Dataset]:
    """Split a data set so that each label has about the same share of rows in both parts.

    Parameters
    ----------
    data : Dataset
    test_size : float, default=0.2
        The share of the rows to test on.
    groups : array of shape (rows,), optional
        Rows with the same value, such as one patient's, go to the same part. The default is `data.groups`.
    {random_state}

    Returns
    -------
    training, test : Dataset
        Each has its rows in their original order.

    References
    ----------
    Sechidis, Tsoumakas and Vlahavas (2011). On the stratification of multi-label data. ECML PKDD.

    Examples
    --------
    >>> from lcos_meka import make_imbalanced, stratified_split
    >>> training, test = stratified_split(make_imbalanced(300, random_state=0), random_state=0)
    >>> len(training), len(test)
    (240, 60)
    """
    number(0, 1, strict=True).check("test_size", test_size)
    shares, seed = np.array([1 - test_size, test_size]), draw_seed(np.random.default_rng(random_state))
    part = _deal(data.Y, shares, seed, data.groups if groups is None else groups)
    return data.take(part == 0), data.take(part == 1)


@documented
class StratifiedFolds(BaseCrossValidator):
    """A `cv` for scikit-learn whose folds each have about the same share of every label.

    Parameters
    ----------
    n_splits : int, default=5
    {random_state}

    References
    ----------
    Sechidis, Tsoumakas and Vlahavas (2011). On the stratification of multi-label data. ECML PKDD.

    Examples
    --------
    >>> from lcos_meka import StratifiedFolds, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> [len(test) for _, test in StratifiedFolds(3, random_state=0).split(data.X, data.Y)]
    [100, 100, 100]
    """

    def __init__(self, n_splits: int = 5, *, random_state: Any = None) -> None:
        self.n_splits = n_splits
        self.random_state = random_state

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """Yield training and test row numbers. A `Dataset` brings its own labels and groups."""
        whole(2).check("n_splits", self.n_splits)
        if isinstance(X, Dataset):
            y, groups = X.Y, X.groups if groups is None else groups
        if y is None:
            raise DataError("Stratified folds need the labels. Pass them as y, or pass a Dataset.")
        Y = np.asarray(dense(y), dtype=float)
        seed = draw_seed(np.random.default_rng(self.random_state))
        yield from stratified_folds(Y.reshape(len(Y), -1), self.n_splits, seed, groups)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits


def _deal(Y: np.ndarray, shares: np.ndarray, seed: int, groups: Any) -> np.ndarray:
    """Each row's part. No part is empty."""
    rng = np.random.RandomState(seed % 2**32)
    if groups is not None:
        return _deal_groups(Y == 1, shares, rng, group_numbers(groups, len(Y)))
    if len(Y) < len(shares):
        raise DataError(f"{len(Y)} sample(s) cannot be split into {len(shares)} folds. Ask for fewer folds.")
    order, part = rng.permutation(len(Y)), np.empty(len(Y), dtype=int)
    part[order] = IterativeStratification(Y[order] == 1, shares, rng)
    if len(np.unique(part)) < len(shares):  # Stratifying a handful of rows can leave a part empty.
        part[order] = np.arange(len(Y)) % len(shares)
    return part


def group_numbers(groups: Any, rows: int) -> np.ndarray:
    """From 0. A row with no group is one of its own."""
    if np.shape(groups) != (rows,):
        raise DataError(f"groups must have one value for each of the {rows} rows; got {np.shape(groups)}.")
    numbers, names = pd.Series(groups).factorize()
    numbers[numbers < 0] = len(names) + np.arange(np.sum(numbers < 0))
    return numbers


def _deal_groups(
    has: np.ndarray, shares: np.ndarray, rng: np.random.RandomState, groups: np.ndarray
) -> np.ndarray:
    """The groups that hold most of some label go first, each to the part that it overfills least."""
    if (count := groups.max(initial=-1) + 1) < len(shares):
        raise DataError(f"{count} group(s) cannot be split into {len(shares)} parts. Use smaller groups.")
    held = np.zeros((count, has.shape[1] + 1))
    np.add.at(held, groups, np.column_stack([has, np.ones(len(has))]))
    held /= np.maximum(held.sum(axis=0), 1)
    held[:, -1] *= np.sqrt(has.shape[1])  # The parts' sizes count as much as all labels together.
    order = rng.permutation(count)
    order = order[np.argsort(-held[order].max(axis=1), kind="stable")]
    filled, part = np.zeros((len(shares), held.shape[1])), np.empty(count, dtype=int)
    for group in order:
        part[group] = np.argmin((2 * filled + held[group]) @ held[group] / shares)
        filled[part[group]] += held[group]
    for empty in np.setdiff1d(np.arange(len(shares)), part):
        part[order[part[order] == np.bincount(part).argmax()][-1]] = empty
    return part[groups]
