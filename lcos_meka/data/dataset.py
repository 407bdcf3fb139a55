"""A multi-label data set: the rows that samplers and learners work on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from typing import Any, TypeAlias

import numpy as np

from lcos_meka._utils.types import Columns, Instances, Rows, TableLike
from lcos_meka.data.kinship import marks
from lcos_meka.data.kinship.kinship import Kinship
from lcos_meka.data.kinship.lineage import Lineage
from lcos_meka.data.label_xml import Hierarchy
from lcos_meka.data.matrices import Matrix, beside, column, take_columns
from lcos_meka.data.origin import Origin
from lcos_meka.data.relation import relation_with_count
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import LEARNED_FROM, Column, label_column, unused_name


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Features, labels and their schema. Get one from `load`, `from_arrays` or `from_instances`.

    Attributes
    ----------
    X : ndarray or CSR matrix of shape (rows, features)
        The numeric and nominal features. A nominal value is its declared position; NaN is missing.
    Y : ndarray of shape (rows, labels)
        0 and 1, with NaN for an unknown label.
    columns : tuple of Column
        Every column in the file's order, each a feature, a label or carried along.
    carried : ndarray of shape (rows, carried columns)
        The cells of the other columns, which `texts` gives as text. A model makes features of free text,
        lists, dates and categories with many values; IDs and ignored columns stay unused.
    weights : ndarray of shape (rows,)
        Each row's weight, usually 1.
    schema : Schema
        What each column is, and why. `load` takes it, to read another file in the same way.
    hierarchy : dict
        The parent of each label that has one.
    notes : tuple of str
        What was decided while reading, for the user to check.
    groups : ndarray or None
        A number for each row. Rows that share one stay in one fold.
    times : ndarray or None
        A number for each row, from the column that `load` was given as `time`. Folds then run forward.
    lineage : Lineage or None
        Only resampled data has one. Its `added` marks the added rows, and `parents` names their parents.

    Examples
    --------
    >>> from lcos_meka import Dataset
    >>> data = Dataset.from_arrays([[0.5, 2], [1.5, 0], [2.5, 2]], [[1, 0], [1, 1], [0, 0]], [1])
    >>> data.feature_names, data.categorical_features, len(data.take([0, 2]))
    (['x0', 'x1'], [1], 2)
    """

    X: Matrix
    Y: np.ndarray
    columns: tuple[Column, ...]
    carried: np.ndarray
    weights: np.ndarray
    hierarchy: Hierarchy = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    groups: np.ndarray | None = None
    times: np.ndarray | None = None
    lineage: Lineage | None = None
    kinship: Kinship | None = None
    """None until folds have needed it."""
    independent_rows: bool = False
    """Nothing is guessed about which rows are related."""
    keeps_whole: bool = False
    """Samplers keep its whole numbers whole unless told otherwise, as they do for a table or frame."""
    embeddings: Any = None
    """The sentence encoder that `load` was given, with the vectors that it has made so far."""
    read_by: Schema = field(default_factory=Schema)
    """The schema as it was when the rows were read."""
    origin: Origin = field(default_factory=Origin)

    @classmethod
    def from_columns(
        cls, X: Matrix, Y: np.ndarray, features: Sequence[Column], label_names: Sequence[str]
    ) -> "Dataset":
        """Features followed by labels, with nothing carried."""
        columns = (*features, *map(label_column, label_names))
        return cls(X, Y, columns, np.empty((len(Y), 0)), np.ones(len(Y)))

    @staticmethod
    def from_arrays(
        X: TableLike,
        Y: TableLike,
        categorical_features: Columns = None,
        *,
        numeric: str | Sequence[str] = (),
        text: str | Sequence[str] = (),
        ignore: str | Sequence[str] = (),
        independent_rows: bool = False,
    ) -> "Dataset":
        """Wrap arrays, sparse matrices or frames. A frame's columns get their kinds as a file's do.

        Parameters
        ----------
        X : array, sparse matrix, pandas or polars frame, or Arrow table of shape (rows, columns)
            A series or list of texts is one column of free text.
        Y : array or frame of shape (rows, labels), or a series or list of tags
            0 and 1, or -1 and 1, with NaN for an unknown label. Tags are as "a|b" or ["a", "b"].
        categorical_features : list of int or str, optional
            The nominal columns, by number or name.
        numeric, text, ignore : str or list of str, optional
            Columns of a frame that are numbers, are free text, or are carried along unused.
        independent_rows : bool, default=False
            Draw folds row by row, even where rows are related.

        Returns
        -------
        Dataset
            Its `notes` say what each column is used as.

        Examples
        --------
        >>> import pandas as pd
        >>> from lcos_meka import Dataset
        >>> frame = pd.DataFrame({"plot_id": [7, 8, 9, 4], "soil": ["clay", "peat", "clay", "clay"]})
        >>> Dataset.from_arrays(frame, [[1], [0], [1], [1]]).feature_names
        ['soil']
        """
        inputs = import_module("lcos_meka.schema.inputs")
        data = inputs.dataset_of(X, Y, categorical_features, numeric=numeric, text=text, ignore=ignore)
        if independent_rows:
            return data.with_independent_rows()
        return data

    @staticmethod
    def from_instances(instances: Instances, labels: object = None, ignore: Sequence[str] = ()) -> "Dataset":
        """Read python-weka-wrapper3's `Instances`; see `lcos_meka.from_instances`."""
        return import_module("lcos_meka").from_instances(instances, labels, ignore)

    def to_instances(self) -> Instances:
        """The data as python-weka-wrapper3's `Instances`; see `lcos_meka.to_instances`."""
        return import_module("lcos_meka").to_instances(self)

    def __len__(self) -> int:
        return len(self.Y)

    def __getitem__(self, rows: Rows) -> "Dataset":
        """`take`, as scikit-learn's cross-validation calls it."""
        if isinstance(rows, tuple) and len(rows) == 2 and rows[1] is Ellipsis:
            rows = rows[0]
        if isinstance(rows, tuple) or np.isscalar(rows):
            raise TypeError("A Dataset takes a list, slice or mask of rows. Its cells are in .X and .Y.")
        return self.take(rows)

    def __repr__(self) -> str:
        size = f"{len(self)} rows, {self.X.shape[1]} features, {self.Y.shape[1]} labels"
        return f"Dataset({self.name!r}: {size})"

    @property
    def shape(self) -> tuple[int, int]:
        """That of X."""
        return self.X.shape

    @property
    def name(self) -> str:
        return relation_with_count(self.origin.relation, None).partition(":")[0]

    @cached_property
    def schema(self) -> Schema:
        columns = tuple(
            c.carried_as(c.content, c.reason, c.notation) if c.content else c for c in self.columns
        )
        return replace(self.read_by, columns=columns)

    @cached_property
    def features(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role == "feature")

    @property
    def feature_names(self) -> list[str]:
        return [column.name for column in self.features]

    @property
    def label_names(self) -> list[str]:
        return [column.name for column in self.columns if column.role == "label"]

    @property
    def carried_names(self) -> list[str]:
        return [column.name for column in self.columns if column.role == "carried"]

    @property
    def categorical_features(self) -> list[int]:
        """The numbers of X's nominal columns."""
        return [j for j, column in enumerate(self.features) if column.kind == "nominal"]

    @property
    def sources(self) -> tuple[Column, ...]:
        """The carried columns of which a model makes features."""
        return tuple(column for column in self.columns if column.content in LEARNED_FROM)

    @property
    def text_columns(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.content == "text")

    def cells(self, own: Column) -> np.ndarray:
        """Those of a feature or a carried column, as numbers."""
        if own.role == "carried":
            return self.carried[:, self.carried_names.index(own.name)]
        return column(self.X, self.feature_names.index(own.name))

    def texts(self, own: Column) -> np.ndarray:
        """The same as text, with "" where one is missing."""
        return own.texts(self.cells(own))

    @property
    def full_lineage(self) -> Lineage:
        """Its `lineage`, or one in which every row is original."""
        return self.lineage or Lineage.without_parents(np.zeros(len(self), dtype=bool))

    @property
    def original_rows(self) -> np.ndarray:
        """The numbers of the rows that no sampler added."""
        return np.flatnonzero(~self.full_lineage.added)

    def take(self, rows: Any) -> "Dataset":
        """Some rows, by number, slice or mask."""
        return self.with_rows(rows, self.X[rows], self.Y[rows])

    def with_rows(self, rows: Rows, X: Matrix, Y: np.ndarray) -> "Dataset":
        """New features and labels, with all else of `rows`."""
        return replace(
            self,
            X=X,
            Y=Y,
            carried=self.carried[rows],
            weights=self.weights[rows],
            groups=None if self.groups is None else self.groups[rows],
            times=None if self.times is None else self.times[rows],
            kinship=None if self.kinship is None else self.kinship[rows],
            lineage=None if self.lineage is None else self.lineage[rows],
            origin=self.origin.take(rows),
        )

    def with_groups(self, groups: Any) -> "Dataset":
        """With the groups that the user stated, in place of any that an ID column gave."""
        return replace(
            self, groups=groups, kinship=None, read_by=replace(self.read_by, grouped_by=(), groups=None)
        )

    def with_independent_rows(self) -> "Dataset":
        """Only stated groups will hold rows together in folds."""
        data = self.with_groups(None) if self.read_by.grouped_by else self
        return replace(data, independent_rows=True, kinship=None)

    def with_features(self, X: Matrix, features: Sequence[Column]) -> "Dataset":
        """With further features after its own. It is sparse if either part is."""
        origin = Origin(self.origin.relation, self.origin.files)
        return replace(self, X=beside(self.X, X), columns=(*self.columns, *features), origin=origin)

    def with_labels(self, Y: np.ndarray, names: Sequence[str]) -> "Dataset":
        """These labels after the other columns, each renamed if a column has its name."""
        others = [column for column in self.columns if column.role != "label"]
        taken = {column.name for column in others}
        labels = (label_column(unused_name(name, taken)) for name in names)
        return replace(
            self, Y=Y, columns=(*others, *labels), hierarchy={}, origin=self.origin.without_cells()
        )

    def without(self, names: Collection[str]) -> "Dataset":
        """Without the columns of these names, whatever their roles."""
        gone = set(names)

        def kept(matrix: Matrix, of_matrix: list[str]) -> Matrix:
            places = [j for j, name in enumerate(of_matrix) if name not in gone]
            if len(places) == len(of_matrix):
                return matrix
            return take_columns(matrix, places)

        return replace(
            self,
            X=kept(self.X, self.feature_names),
            Y=kept(self.Y, self.label_names),
            carried=kept(self.carried, self.carried_names),
            columns=tuple(column for column in self.columns if column.name not in gone),
            hierarchy={child: up for child, up in self.hierarchy.items() if gone.isdisjoint((child, up))},
            origin=self.origin.without_cells(),
        )

    def with_provenance(self, names: Sequence[str] = marks.PROVENANCE_COLUMNS) -> "Dataset":
        """With the columns that say, once written, which rows are new and who their parents are."""
        present = set(map(marks.snake_case, self.carried_names))
        added = tuple(
            Column(name, role="carried", content="ignored") for name in names if name not in present
        )
        blank = np.zeros((len(self), len(added)))
        data = replace(self, lineage=self.full_lineage)
        if self.columns[-1].role == "label":  # Labels that are last must stay last for MEKA.
            return replace(data, columns=added + self.columns, carried=np.hstack([blank, self.carried]))
        return replace(data, columns=self.columns + added, carried=np.hstack([self.carried, blank]))


Data: TypeAlias = Dataset | TableLike
"""What `fit` and `predict` take as X."""
