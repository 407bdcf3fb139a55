"""Folds and splits that keep each label's share of rows, and part no rows that belong together."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.model_selection import BaseCrossValidator

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.errors import DataError
from lcos_meka._utils.parameters import draw_seed, number, whole
from lcos_meka._utils.types import Seed, TableLike
from lcos_meka.data.dataset import Data, Dataset
from lcos_meka.data.kinship.groups import group_numbers
from lcos_meka.folds.dealing import deal, deal_in_time
from lcos_meka.folds.related import kinship_of, related
from lcos_meka.schema.arrays import label_values
from lcos_meka.schema.inputs import from_weka, is_instances, tag_cells, tags_of

Split = tuple[np.ndarray, np.ndarray]
"""The training rows and the test rows."""
_NEVER_TESTED_SHARE = 1 / 3  # In time, the first fold needs rows to learn from.


def folds_of(data: Dataset, n_folds: int, seed: int, forward: bool = True) -> list[Split]:
    """The one way to cross-validate a data set. A row that is in no test part must never be scored.

    Only original rows are held out. An added row is trained on only beside both of its parents.
    Rows that have `times` are tested after training on earlier ones, if the folds are to run `forward`.
    """
    originals = data.original_rows
    if data.lineage is not None and not len(originals):
        raise DataError(
            "The data was resampled, and its rows or labels have changed since, so no row can be held out as "
            "an original one. Train on the original data, with the sampler inside the model."
        )
    data = related(data)
    kinship = kinship_of(data)
    lineage = data.full_lineage
    if data.times is not None and forward:
        folds = _forward_folds(data.times[originals], n_folds)
    else:
        groups = fold_groups(data)
        if groups is not None and groups.max() + 1 < n_folds and (kinship.gap or data.times is not None):
            groups = deal_in_time(kinship.places[originals], np.full(n_folds, 1 / n_folds))  # Shorter blocks.
        folds = stratified_folds((data.Y == 1)[originals], n_folds, seed, groups)
    splits = []
    for training, test in folds:
        apart = kinship.apart_from(originals[test], originals[training])
        splits.append((np.union1d(apart, lineage.offspring_of(apart)), originals[test]))
    return splits


def _forward_folds(times: np.ndarray, n_folds: int) -> list[Split]:
    shares = np.append(_NEVER_TESTED_SHARE, np.full(n_folds, (1 - _NEVER_TESTED_SHARE) / n_folds))
    part = deal_in_time(times, shares)
    return [(np.flatnonzero(part < fold), np.flatnonzero(part == fold)) for fold in range(1, n_folds + 1)]


def fold_groups(data: Dataset) -> np.ndarray | None:
    """For each of `data.original_rows`, a number from 0 that it shares with its relatives, if any has one."""
    originals = data.original_rows
    groups = group_numbers(kinship_of(data).groups[originals], len(originals))
    if data.groups is None and groups.max(initial=-1) + 1 == len(groups):
        return None
    return groups


def most_folds(data: Dataset) -> int:
    """How many folds `folds_of` can fill."""
    if data.times is not None:
        return len(np.unique(data.times[data.original_rows])) - 1
    return len(np.unique(kinship_of(data).groups[data.original_rows]))


def fold_notes(data: Dataset) -> list[str]:
    """What folds keep together, and why."""
    return list(kinship_of(data).notes)


def refuse_resampled(what: str, instead: str) -> DataError:
    """The error for resampled data that was to be scored. `instead` is the honest way."""
    return DataError(
        f"{what} was resampled, so scores on its rows would flatter. Use the original data, and resample "
        f"only the rows that are trained on: {instead}"
    )


def check_scorable(rows: object) -> None:
    """Refuse to take a resampled Dataset's labels for the truth."""
    if isinstance(rows, Dataset) and rows.lineage is not None:
        raise refuse_resampled("The Dataset", "ResampledClassifier(estimator, sampler)")


def stratified_folds(Y: np.ndarray, n_folds: int, seed: int, groups: ArrayLike | None = None) -> list[Split]:
    """By iterative stratification. Rows with the same value in `groups` stay in one fold."""
    fold = deal(Y, np.full(n_folds, 1 / n_folds), seed, groups)
    return [(np.flatnonzero(fold != number), np.flatnonzero(fold == number)) for number in range(n_folds)]


@documented
def stratified_split(
    data: Data,
    test_size: float = 0.2,
    *,
    y: TableLike | None = None,
    groups: ArrayLike | None = None,
    random_state: Seed = None,
) -> tuple[Any, ...]:
    """Split a data set so that each label has about the same share of rows in both parts.

    Parameters
    ----------
    data : Dataset, Instances, or any X that `fit` takes
        Resampled data is refused.
    y : any labels that `fit` takes, optional
        Unless `data` brings its own. They may also stand second, as in scikit-learn's splitter.
    test_size : float, default=0.2
        The share of the rows to test on.
    groups : array of shape (rows,), optional
        Rows with the same value, such as one patient's, go to the same part. The default is `data.groups`.
        So do near copies, and runs of consecutive rows. Data that has `times` is tested on its latest rows.
    {random_state}

    Returns
    -------
    training, test
        Each in the type that was given, with its rows in their order. With `y` there are four parts:
        training and test rows, then their labels.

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
    if y is None and not np.isscalar(test_size):
        y = test_size
        test_size = 0.2
    number(0, 1, strict=True).check("test_size", test_size)
    given = data
    data = _as_data(given, y)
    if data.lineage is not None:
        raise refuse_resampled(
            "The data", "training, test = stratified_split(data); LCOS().resample(training)"
        )
    if groups is not None:
        data = data.with_groups(np.asarray(groups, dtype=object))
    seed = draw_seed(np.random.default_rng(random_state))
    data = related(data)
    shares = np.array([1 - test_size, test_size])
    if data.times is None:
        part = deal(data.Y, shares, seed, fold_groups(data))
    else:
        part = deal_in_time(data.times, shares)
    sides = np.flatnonzero(part == 0), np.flatnonzero(part == 1)
    if is_instances(given):
        return tuple(data.take(rows).to_instances() for rows in sides)
    return tuple(_taken(whole, rows) for whole in (given, y) if whole is not None for rows in sides)


@documented
class StratifiedFolds(BaseCrossValidator):
    """A `cv` for scikit-learn whose folds each have about the same share of every label.

    Rows of one group stay in one fold, and so do near copies and runs of consecutive rows. The folds of a
    `Dataset` that has `times` run forward. A resampled `Dataset` is refused.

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

    def __init__(self, n_splits: int = 5, *, random_state: Seed = None) -> None:
        self.n_splits = n_splits
        self.random_state = random_state

    def split(self, X: Data, y: TableLike | None = None, groups: ArrayLike | None = None) -> Iterator[Split]:
        """Yield training and test row numbers. A `Dataset` brings its own labels and groups."""
        whole(2).check("n_splits", self.n_splits)
        data = _as_data(X, y)
        if data.lineage is not None:
            raise refuse_resampled("The data", "cross-validate ResampledClassifier(learner, sampler).")
        if groups is not None:
            data = data.with_groups(groups)
        yield from folds_of(data, self.n_splits, draw_seed(np.random.default_rng(self.random_state)))

    def get_n_splits(
        self, X: Data | None = None, y: TableLike | None = None, groups: ArrayLike | None = None
    ) -> int:
        return self.n_splits


def _as_data(X: Data, y: TableLike) -> Dataset:
    X = from_weka(X)
    if isinstance(X, Dataset):
        return X
    if y is None:
        raise DataError("Stratifying needs the labels. Pass them as y, or pass a Dataset.")
    tags = tag_cells(y)
    Y = label_values(y) if tags is None else tags_of(tags).Y
    has = Y.reshape(len(Y), -1) == 1
    try:
        return Dataset.from_arrays(X, has)
    except (DataError, TypeError):  # scikit-learn's splitters take any X, such as images or None.
        return Dataset.from_arrays(np.zeros((len(Y), 1)), has)


def _taken(given: Any, rows: np.ndarray) -> Any:
    if isinstance(given, list | tuple):
        return type(given)(given[row] for row in rows)
    if sparse.issparse(given):
        return type(given)(given.tocsr()[rows])
    if hasattr(given, "take") and not isinstance(given, np.ndarray):
        return given.take(rows)
    return given[rows]
