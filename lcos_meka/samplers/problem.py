"""What a sampler is given, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.parameters import whole
from lcos_meka._utils.types import Rows, TableLike
from lcos_meka.data import measures
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix, beside, dense, stored
from lcos_meka.features.step import encoded
from lcos_meka.neighbors.encoder import Encoder
from lcos_meka.neighbors.search import nearest
from lcos_meka.neighbors.space import Space
from lcos_meka.samplers.interpolation import interpolate
from lcos_meka.samplers.memory import Memory
from lcos_meka.samplers.whole import whole_columns


class NothingToDo(Exception):
    """Raise this in `Sampler.plan` to hand the input back unchanged, with a warning that gives the reason.

    Examples
    --------
    >>> from lcos_meka import NothingToDo, Sampler, make_imbalanced
    >>> class Idle(Sampler):
    ...     def plan(self, problem):
    ...         raise NothingToDo("it is balanced enough")
    >>> Idle().resample_quietly(make_imbalanced(50, random_state=0))[1]
    'Idle left the data unchanged: it is balanced enough.'
    """


class Problem:
    """What `Sampler.plan` is given: the rows that it may use, numbered from 0, and tools to work on them.

    Rows with an unknown label are left out, and stay in the output as they are. Treat the arrays as
    read-only, since they may be the caller's.

    Attributes
    ----------
    X : ndarray or CSR matrix of shape (rows, features)
        A nominal value is its position among the declared values, and NaN is missing.
    Y : ndarray of shape (rows, labels)
        0 and 1.
    has : ndarray of bool
        ``Y == 1``.
    weights : ndarray of shape (rows,)
        Each row's weight, usually 1.
    counts : ndarray of shape (labels,)
        Each label's positive rows in the whole input.
    nominal : list of int
        The nominal columns of X.
    rng : numpy.random.Generator
        Seeded by the sampler's `random_state`. Draw from nothing else.
    notes : list of str
        Append what the user should know. It becomes the sampler's `notes_`.
    data : Dataset
        The whole input, with its names.
    rows : ndarray
        The number in `data` of each row here.

    Examples
    --------
    >>> from lcos_meka import Plan, Sampler, make_imbalanced
    >>> class TowardNearest(Sampler):
    ...     def plan(self, problem):
    ...         seeds = problem.rows_with(problem.counts.argmin())
    ...         references = problem.neighbors(1, seeds, among=seeds)[:, 0]
    ...         return Plan(seeds=seeds, references=references, new_X=problem.between(seeds, references))
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(TowardNearest().resample(data)) == len(data) + int(data.Y.sum(axis=0).min())
    True
    """

    def __init__(
        self,
        data: Dataset,
        rows: np.ndarray,
        rng: np.random.Generator,
        device: str | None = None,
        keep_whole: bool | None = None,
        search: str = "auto",
    ) -> None:
        self.data = data
        self.rows = rows
        self.rng = rng
        self.device = device
        self.search = search
        self.X = data.X if len(rows) == len(data) else data.X[rows]
        self.Y = data.Y if len(rows) == len(data) else data.Y[rows]
        self.has = self.Y == 1
        self.weights = data.weights[rows]
        self.counts = measures.positives(data.Y)
        self.nominal = data.categorical_features
        self.notes: list[str] = []
        self.whole = whole_columns(data, keep_whole)
        self.was_measured = False

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def encoded(self) -> Dataset:
        """The whole input, with the features that are made of its text, dates and lists after its own."""
        self.was_measured = True
        return encoded(self.data)

    @cached_property
    def encoder(self) -> Encoder:
        """Turns encoded rows into points whose Euclidean distance is Weka's, by the whole input's ranges."""
        return Encoder(self.encoded.X, self.nominal)

    @cached_property
    def space(self) -> Space:
        """The rows as points, laid out for the neighbour search."""
        X = self.encoded.X
        if not X.shape[1]:
            raise NothingToDo(
                "there is no feature to measure distance by; "
                "mlros, mlrus, lpros, lprus and remedial only copy or delete rows, and need none"
            )
        if len(self) < X.shape[0]:
            X = X[self.rows]
        return self.space_of(self.encoder.encode(X))

    def space_of(self, points: Matrix) -> Space:
        """Other points, to be searched as the sampler's `device` and `search` say."""
        return Space(points, self.device, search=self.search)

    def forget_space(self) -> None:
        """Call it once the searches are done: it is larger than the data, and new rows need the memory."""
        vars(self).pop("space", None)

    @cached_property
    def label_set_ids(self) -> np.ndarray:
        """For each row, a number that it shares with the rows that have the same labels."""
        return measures.label_set_ids(self.has)

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.encoded, self.rows, self.device, self.search)

    def points_of(self, new_X: Matrix, seeds: np.ndarray) -> Matrix:
        """Where new rows lie in `space`. Each has its seed's text."""
        if self.encoded is self.data:
            return self.encoder.encode(new_X)
        return self.encoder.encode(beside(new_X, self.encoded.X[self.rows[seeds]][:, new_X.shape[1] :]))

    def rows_with(self, label: int) -> np.ndarray:
        """The numbers of the rows that have a label, given by its column number."""
        return np.flatnonzero(self.has[:, label])

    def neighbors(self, k: int, rows: Rows | None = None, among: Rows | None = None) -> np.ndarray:
        """The nearest other rows by Weka's distance, nearest first. A tie goes to the lower number.

        Free text, dates and lists count too, through the features that are made of them.

        Parameters
        ----------
        k : int
            How many.
        rows, among : array of row numbers or mask, optional
            The rows that ask, and those that may answer. Both are all rows by default.

        Returns
        -------
        ndarray of shape (len(rows), k)
            Row numbers. It has fewer columns where some row has fewer than k others to choose from.
        """
        whole(1).check("k", k)
        everyone = np.arange(len(self))
        rows, among = (everyone if part is None else self.numbers(part) for part in (rows, among))
        found = nearest(self.space, k, rows, np.unique(among), "Finding neighbours").rows
        return found[:, (found >= 0).all(axis=0)]

    def between(
        self, seeds: Rows, references: Rows, shares: np.ndarray | None = None, fixed: Sequence[int] = ()
    ) -> Matrix:
        """Features for new rows, each between a seed row and a reference row.

        Parameters
        ----------
        seeds, references : array of row numbers
            Where either's value is missing, the seed's is kept.
        shares : array of floats from 0 to 1, optional
            How far each new row moves toward its reference, and the chance that a nominal value is the
            reference's. By default each number moves by its own random share, and nominals toss a coin.
        fixed : list of int, optional
            The columns that keep the seed's values.

        Returns
        -------
        ndarray or CSR matrix
            As `X` is. A table's whole numbers stay whole, unless the sampler's `keep_whole` says otherwise.
        """
        seeds = self.numbers(seeds)
        references = self.numbers(references)
        shares = None if shares is None else np.broadcast_to(shares, len(seeds))
        return interpolate(self.X, self.nominal, seeds, references, self.rng, shares, self.whole, fixed)

    def copies(self, rows: Rows) -> "Plan":
        """A plan that adds a copy of each of these rows."""
        rows = self.numbers(rows)
        return Plan(seeds=rows, references=rows, new_X=self.X[rows], new_Y=self.Y[rows])

    def numbers(self, rows: Any) -> np.ndarray:
        """An array of row numbers, from a list, an array or a mask."""
        try:
            return np.arange(len(self))[np.asarray(rows) if len(rows) else slice(0)]
        except (IndexError, TypeError) as error:
            raise DataError(
                f"Expected a list of row numbers below {len(self)}, or a mask: {error}."
            ) from None


def _no_rows() -> np.ndarray:
    return np.empty(0, dtype=np.intp)


@dataclass
class Plan:
    """What `Sampler.plan` answers: rows to remove, rows to add, and new labels for rows that stay.

    Rows are numbered as in the `Problem`. The empty plan changes nothing.

    Parameters
    ----------
    removed : array of row numbers, optional
        The rows to delete.
    seeds : array of row numbers, optional
        For each new row, the row that gives it its text, its group and its first entry in `parents_`.
    references : array of row numbers, optional
        Each new row's second parent. By default its seed.
    new_X : ndarray or sparse matrix of shape (len(seeds), features), optional
        The new rows' features. By default those of the seeds.
    new_Y : ndarray of shape (len(seeds), labels), optional
        The new rows' labels. By default those of the seeds.
    relabelled : array of row numbers, optional
        Rows that stay, with other labels.
    relabelled_Y : ndarray of shape (len(relabelled), labels), optional
        Those labels.
    new_weights : ndarray of shape (len(seeds),), optional
        The new rows' weights. By default those of the seeds.

    Examples
    --------
    >>> from lcos_meka import Plan, Sampler, make_imbalanced
    >>> class DropFirstCopyLast(Sampler):
    ...     def plan(self, problem):
    ...         return Plan(removed=[0], seeds=[len(problem) - 1])
    >>> DropFirstCopyLast().fit(make_imbalanced(50, random_state=0)).sample_indices_[[0, -2, -1]].tolist()
    [1, 49, 49]
    """

    removed: Any = field(default_factory=_no_rows)
    seeds: Any = field(default_factory=_no_rows)
    references: Any = field(default_factory=_no_rows)
    new_X: Matrix = None
    new_Y: Any = None
    relabelled: Any = field(default_factory=_no_rows)
    relabelled_Y: Any = None
    new_weights: ArrayLike | None = None

    def completed(self, problem: Problem) -> "Plan":
        """With every default filled in. Raises `DataError` where the plan does not fit the problem."""
        removed, seeds, relabelled = map(problem.numbers, (self.removed, self.seeds, self.relabelled))
        references = problem.numbers(self.references) if len(self.references) else seeds
        _check_shape("references", references, seeds.shape)
        new_X = _cells("new_X", self.new_X, problem.X, seeds)
        if np.isinf(stored(new_X)).any():
            raise DataError("Its new_X holds infinity.")
        new_Y = _labels("new_Y", self.new_Y, problem.Y, seeds)
        relabelled_Y = _labels("relabelled_Y", self.relabelled_Y, problem.Y, relabelled)
        new_weights = _weights(self.new_weights, problem.weights[seeds])
        return Plan(removed, seeds, references, new_X, new_Y, relabelled, relabelled_Y, new_weights)


def _cells(name: str, given: TableLike, matrix: Matrix, rows: np.ndarray) -> Matrix:
    """What was given for these rows of the matrix, or else the rows themselves."""
    if given is None or (isinstance(given, list) and not given and not len(rows)):
        return matrix[rows]
    if sparse.issparse(given):
        cells = sparse.csr_matrix(given, dtype=float)
    else:
        cells = np.asarray(given, dtype=float)
    _check_shape(name, cells, (len(rows), matrix.shape[1]))
    return cells


def _labels(name: str, given: TableLike, Y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    labels = dense(_cells(name, given, Y, rows))
    if ((labels != 0) & (labels != 1) & ~np.isnan(labels)).any():
        raise DataError(f"Its {name} must hold only 0 and 1.")
    return labels


def _weights(given: TableLike, of_seeds: np.ndarray) -> np.ndarray:
    if given is None:
        return of_seeds
    weights = np.asarray(given, dtype=float)
    _check_shape("new_weights", weights, of_seeds.shape)
    if not np.all(np.isfinite(weights) & (weights >= 0)):
        raise DataError("Its new_weights must be numbers of at least 0.")
    return weights


def _check_shape(name: str, array: Matrix, expected: tuple[int, ...]) -> None:
    if array.shape != expected:
        raise DataError(f"Its {name} has shape {array.shape}, where the rows that it names need {expected}.")
