"""Folds and splits that keep each label's share of rows, and part no rows that belong together."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from iterstrat.ml_stratifiers import IterativeStratification
from scipy import sparse
from sklearn.model_selection import BaseCrossValidator

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.errors import DataError, listing
from lcos_meka._utils.parameters import draw_seed, number, whole
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.groups import group_numbers, joined
from lcos_meka.folds.copies import copy_numbers
from lcos_meka.schema.arrays import label_values
from lcos_meka.schema.inputs import from_weka, is_instances, tag_cells, tags_of

Split = tuple[np.ndarray, np.ndarray]
"""The training rows and the test rows."""
# Iterative stratification reads all labels again for each one. Beyond this, rows are dealt as groups of one.
_MOST_LABELS_TO_ITERATE = 1000


def folds_of(data: Dataset, n_folds: int, seed: int) -> list[Split]:
    """The one way to cross-validate a data set. A row that is in no test part must never be scored.

    Only original rows are held out. An added row is trained on only beside both of its parents.
    """
    originals = data.original_rows
    if data.lineage is not None and not len(originals):
        raise DataError(
            "The data was resampled, and its rows or labels have changed since, so no row can be held out as "
            "an original one. Train on the original data, with the sampler inside the model."
        )
    lineage = data.full_lineage
    splits = []
    for training, test in stratified_folds((data.Y == 1)[originals], n_folds, seed, fold_groups(data)):
        offspring = lineage.offspring_of(originals[training])
        splits.append((np.union1d(originals[training], offspring), originals[test]))
    return splits


def fold_groups(data: Dataset) -> np.ndarray | None:
    """For each of `data.original_rows`, a number from 0 that it shares with its group and its copies.

    None if there are no groups and no copies.
    """
    copies = _copies(data)
    if data.groups is None:
        return None if copies is None else group_numbers(copies, len(copies))
    originals = data.original_rows
    groups = group_numbers(group_numbers(data.groups, len(data))[originals], len(originals))
    return groups if copies is None else joined(groups, copies)


def most_folds(data: Dataset) -> int:
    """How many folds `folds_of` can fill."""
    groups = fold_groups(data)
    return len(data.original_rows) if groups is None else len(np.unique(groups))


def fold_notes(data: Dataset) -> list[str]:
    """What folds keep together although nobody asked."""
    notes = []
    if data.read_by.grouped_by:
        notes.append(
            f"Rows with the same {listing(data.read_by.grouped_by)} are kept together, so scores are "
            "those on new IDs. --groups names another column."
        )
    copies = _copies(data)
    if copies is not None:
        count = len(copies) - len(np.unique(copies))
        notes.append(f"{count} row(s) repeat the features of another row, and are kept together with it.")
    if notes:
        notes[-1] += " --independent-rows (independent_rows=True) parts them like any others."
    return notes


def refuse_resampled(what: str, instead: str) -> DataError:
    """The error for resampled data that was to be scored. `instead` is the honest way."""
    return DataError(
        f"{what} was resampled, so scores on its rows would flatter. Use the original data, and resample "
        f"only the rows that are trained on: {instead}"
    )


def check_scorable(rows: Any) -> None:
    """Refuse to take a resampled Dataset's labels for the truth."""
    if isinstance(rows, Dataset) and rows.lineage is not None:
        raise refuse_resampled("The Dataset", "ResampledClassifier(estimator, sampler)")


def _copies(data: Dataset) -> np.ndarray | None:
    """`copy_numbers` of the original rows, if any is a copy."""
    if data.independent_rows:
        return None
    if data.lineage is not None:
        data = data.take(data.original_rows)
    sources = [data.carried_names.index(column.name) for column in data.sources]
    lengths = np.zeros(len(data))
    for column in data.text_columns:
        lengths += np.fromiter(map(len, data.texts(column)), float, len(data))
    numbers = copy_numbers(data.X, data.carried[:, sources], lengths)
    return numbers if np.any(numbers != np.arange(len(data))) else None


def stratified_folds(Y: np.ndarray, n_folds: int, seed: int, groups: Any = None) -> list[Split]:
    """By iterative stratification. Rows with the same value in `groups` stay in one fold."""
    fold = _deal(Y, np.full(n_folds, 1 / n_folds), seed, groups)
    return [(np.flatnonzero(fold != number), np.flatnonzero(fold == number)) for number in range(n_folds)]


@documented
def stratified_split(
    data: Any, test_size: Any = 0.2, *, y: Any = None, groups: Any = None, random_state: Any = None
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
        So do rows that are copies of each other.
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
        y, test_size = test_size, 0.2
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
    part = _deal(data.Y, np.array([1 - test_size, test_size]), seed, fold_groups(data))
    sides = np.flatnonzero(part == 0), np.flatnonzero(part == 1)
    if is_instances(given):
        return tuple(data.take(rows).to_instances() for rows in sides)
    return tuple(_taken(whole, rows) for whole in (given, y) if whole is not None for rows in sides)


@documented
class StratifiedFolds(BaseCrossValidator):
    """A `cv` for scikit-learn whose folds each have about the same share of every label.

    Rows of one group stay in one fold, and so do copies. A resampled `Dataset` is refused.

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
        data = _as_data(X, y)
        if data.lineage is not None:
            raise refuse_resampled("The data", "cross-validate ResampledClassifier(learner, sampler).")
        if groups is not None:
            data = data.with_groups(groups)
        yield from folds_of(data, self.n_splits, draw_seed(np.random.default_rng(self.random_state)))

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits


def _as_data(X: Any, y: Any) -> Dataset:
    if isinstance(X := from_weka(X), Dataset):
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
    return given.take(rows) if hasattr(given, "take") and not isinstance(given, np.ndarray) else given[rows]


def _deal(Y: np.ndarray, shares: np.ndarray, seed: int, groups: Any) -> np.ndarray:
    """Each row's part. No part is empty."""
    rng = np.random.RandomState(seed % 2**32)
    if groups is None and Y.shape[1] > _MOST_LABELS_TO_ITERATE and len(Y) >= len(shares):
        groups = np.arange(len(Y))
    if groups is not None:
        return _deal_groups(Y == 1, shares, rng, group_numbers(groups, len(Y)))
    if len(Y) < len(shares):
        raise DataError(f"{len(Y)} sample(s) cannot be split into {len(shares)} folds. Ask for fewer folds.")
    order, part = rng.permutation(len(Y)), np.empty(len(Y), dtype=int)
    part[order] = IterativeStratification(Y[order] == 1, shares, rng)
    if len(np.unique(part)) < len(shares):  # Stratifying a handful of rows can leave a part empty.
        part[order] = np.arange(len(Y)) % len(shares)
    return part


def _deal_groups(
    has: np.ndarray, shares: np.ndarray, rng: np.random.RandomState, groups: np.ndarray
) -> np.ndarray:
    """The groups that hold most of some label go first, each to the part that it overfills least."""
    if (count := groups.max(initial=-1) + 1) < len(shares):
        raise DataError(
            f"{count} group(s) cannot be split into {len(shares)} parts. Ask for fewer, or use smaller "
            "groups. If IDs or copies made the groups, --independent-rows parts them."
        )
    held = np.zeros((count, has.shape[1] + 1))
    rows, labels = np.nonzero(np.column_stack([has, np.ones(len(has), dtype=bool)]))
    np.add.at(held, (groups[rows], labels), 1)
    held /= np.maximum(held.sum(axis=0), 1)
    held[:, -1] *= np.sqrt(has.shape[1])  # The parts' sizes count as much as all labels together.
    order = rng.permutation(count)
    order = order[np.argsort(-held.max(axis=1)[order], kind="stable")]
    filled, part = np.zeros((len(shares), held.shape[1])), np.empty(count, dtype=int)
    for group in order:
        part[group] = np.argmin((2 * filled + held[group]) @ held[group] / shares)
        filled[part[group]] += held[group]
    for empty in np.setdiff1d(np.arange(len(shares)), part):
        part[order[part[order] == np.bincount(part).argmax()][-1]] = empty
    return part[groups]
