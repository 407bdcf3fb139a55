"""A multi-label data set: the arrays that methods work on, and all that is needed to write it back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data import arrays, remarks
from lcos_meka.data import labels as label_rules
from lcos_meka.data.cells import giveaways, vectors
from lcos_meka.data.cells.contents import content_of, is_id_name
from lcos_meka.data.kinship import marks
from lcos_meka.data.kinship.lineage import Lineage
from lcos_meka.data.label_xml import Hierarchy
from lcos_meka.data.matrices import (
    Matrix,
    beside,
    dense,
    stack_columns,
    stack_rows,
    take_columns,
)
from lcos_meka.data.table import LEARNED_FROM, Column, Content, Role, Table, label_column, unused_name


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Features, labels and their schema. Get one from `load`, `from_arrays` or `from_instances`.

    Parameters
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
    sparse_rows : ndarray of bool
        Which rows ARFF writes in its sparse form.
    relation : str, default="data"
        ARFF's name for the data, which may hold MEKA's options.
    hierarchy : dict, optional
        The parent of each label that has one.
    notes : tuple of str, optional
        What was decided while reading, for the user to check.
    files : tuple of Path, optional
        The files that it was read from, which `save` will not write over.
    sheet : Sheet, optional
        For a CSV, Excel, Parquet or JSON file, its cells, so that they go back as they were typed.
    sheet_rows : ndarray, optional
        Each row's place in `sheet`.
    groups : ndarray, optional
        A number for each row. Rows that share one stay in one fold.
    embeddings : Embeddings, optional
        The sentence encoder that `load` was given, with the vectors that it has made so far.
    lineage : Lineage, optional
        Only resampled data has one. Its `added` marks the added rows, and `parents` names their parents.
    grouped_by : tuple of str, optional
        The ID columns that gave the `groups`, where nobody stated them.
    independent_rows : bool, default=False
        Folds may part rows that are copies of each other.
    keeps_whole : bool, default=False
        Whether samplers keep its whole numbers whole unless told otherwise, as they do for a table or frame.
    reading : Reading, optional
        The options by which `load` read it, which `save_model` keeps with a model.
    tags : TagStyle, optional
        Where the labels came from columns of tags, how those wrote them.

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
    sparse_rows: np.ndarray
    relation: str = "data"
    hierarchy: Hierarchy = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    sheet: Any = None
    sheet_rows: np.ndarray | None = None
    groups: np.ndarray | None = None
    embeddings: Any = None
    lineage: Lineage | None = None
    grouped_by: tuple[str, ...] = ()
    independent_rows: bool = False
    keeps_whole: bool = False
    reading: Any = None
    tags: Any = None

    @classmethod
    def from_columns(
        cls, X: Matrix, Y: np.ndarray, features: Sequence[Column], label_names: Sequence[str]
    ) -> "Dataset":
        """Features followed by labels, with nothing carried."""
        rows = X.shape[0]
        columns = (*features, *map(label_column, label_names))
        return cls(X, Y, columns, np.empty((rows, 0)), np.ones(rows), np.full(rows, sparse.issparse(X)))

    @staticmethod
    def from_arrays(
        X: Any,
        Y: Any,
        categorical_features: Any = None,
        *,
        numeric: str | Sequence[str] = (),
        text: str | Sequence[str] = (),
        ignore: str | Sequence[str] = (),
        independent_rows: bool = False,
    ) -> "Dataset":
        """Wrap arrays, sparse matrices or pandas frames. A frame's columns get their kinds as a file's do.

        Parameters
        ----------
        X : array, sparse matrix or DataFrame of shape (rows, columns)
            A series or list of texts is one column of free text.
        Y : array or DataFrame of shape (rows, labels), or a series or list of tags
            0 and 1, or -1 and 1, with NaN for an unknown label. Tags are as "a|b" or ["a", "b"].
        categorical_features : list of int or str, optional
            The nominal columns, by number or name.
        numeric, text, ignore : str or list of str, optional
            Columns of a frame that are numbers, are free text, or are carried along unused.
        independent_rows : bool, default=False
            Draw folds row by row, even where rows are copies of each other or share an ID.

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
        kinds = {"numeric": numeric, "text": text, "ignore": ignore}
        if arrays.has_typed_columns(X) or any(map(len, kinds.values())):
            data = _from_frame(X, Y, categorical_features, kinds)
        else:
            features, matrix = arrays.array_columns(arrays.as_matrix(X), categorical_features)
            arrays.check_finite(matrix, [feature.name for feature in features])
            data = Dataset.from_columns(matrix, np.empty((matrix.shape[0], 0)), features, [])
            data = replace(data, keeps_whole=arrays.holds_integers(X))
            data = _with_given_labels(data, X, Y)
        return data.with_independent_rows() if independent_rows else data

    @classmethod
    def from_table(
        cls,
        table: Table,
        labels: label_rules.LabelChoice,
        stated: Mapping[str, str],
        empty_label: str | None = None,
        minus_one_label: str | None = None,
    ) -> "Dataset":
        """Give each column its role, and the labels their values. `stated` has the user's kinds by name."""
        chosen = set(labels.positions)
        features = {name for name, kind in stated.items() if kind in ("numeric", "nominal")}
        carried_as = {name: kind for name, kind in stated.items() if name not in features}
        if both := [name for name in (table.columns[j].name for j in labels.positions) if name in carried_as]:
            other = "ignored" if stated[both[0]] == "ignore" else "text"
            raise DataError(
                f"{listing(both)} cannot be both a label and {other}. Leave it out of one of the two."
            )
        Y, codes, notes = label_rules.decode_labels(table, labels.positions, empty_label, minus_one_label)
        lineage = marks.lineage_in_table(table, Y)
        judged = _judged_rows(lineage, len(Y))
        columns = tuple(
            replace(column, role="label", codes=codes)
            if position in chosen
            else _with_role(table, position, carried_as.get(column.name), judged)
            for position, column in enumerate(table.columns)
        )
        X, carried = (
            take_columns(table.matrix, _positions(columns, role)) for role in ("feature", "carried")
        )
        relation = marks.unmarked_relation(table.relation)
        data = cls(X, Y, columns, dense(carried), table.weights, table.sparse_rows, relation, lineage=lineage)
        data = data._with_ids_found(features)._with_vectors_spread()
        arrays.check_finite(data.X, data.feature_names)
        data = replace(data, hierarchy=labels.hierarchy, notes=(*labels.notes, *notes))
        return data.without_giveaways(stated)

    def without_giveaways(self, stated: Collection[str]) -> "Dataset":
        """Any column that only spells out the labels is carried unused, unless its kind was `stated`."""
        found = giveaways.found_in(self, _judged_rows(self.lineage, len(self)))
        return self._with_carried(found.difference(stated), "labels")

    def _with_carried(self, names: Collection[str], content: Content) -> "Dataset":
        if not names:
            return self
        columns = tuple(
            replace(c, role="carried", content=content) if c.name in names else c for c in self.columns
        )
        carried = [self.cells(self.columns[position]) for position in _positions(columns, "carried")]
        kept = [j for j, name in enumerate(self.feature_names) if name not in names]
        return replace(self, X=take_columns(self.X, kept), columns=columns, carried=np.column_stack(carried))

    def _with_ids_found(self, features: Collection[str]) -> "Dataset":
        """IDs stay out even where ARFF declares them numeric. Repeated ones, ignored or not, give groups."""
        ids = {
            c.name: self.cells(c)
            for c in self.columns
            if c.role != "label" and c.name not in features and (c.content == "id" or is_id_name(c.name))
        }
        ids = {name: cells for name, cells in ids.items() if not np.any(cells % 1 > 0)}
        if not ids:
            return self
        from lcos_meka.data.kinship.groups import can_fill_folds, group_numbers, id_groups

        judged = _judged_rows(self.lineage, len(self))
        numbered = {name: group_numbers(cells, len(self)) for name, cells in ids.items()}
        numeric = [c.name for c in self.features if c.name in ids and c.kind == "numeric"]
        data = self._with_carried([name for name in numeric if can_fill_folds(numbered[name][judged])], "id")
        groups, names = id_groups(numbered, judged)
        return replace(data, groups=groups, grouped_by=names)

    def with_groups(self, groups: Any) -> "Dataset":
        """With the groups that the user stated, in place of any that an ID column gave."""
        return replace(self, groups=groups, grouped_by=())

    def with_independent_rows(self) -> "Dataset":
        """Only stated groups will hold rows together in folds."""
        return replace(self.with_groups(None) if self.grouped_by else self, independent_rows=True)

    def _with_vectors_spread(self) -> "Dataset":
        data = self
        for source in (c for c in self.columns if c.content == "vector"):
            texts = self.texts(source)
            width = vectors.vector_width(texts[texts != ""][:1])
            numbers = vectors.read_vectors(texts, source.name, width)
            data = data.with_features(numbers, vectors.vector_columns(source.name, width))
        return data

    def with_features(self, X: Matrix, features: Sequence[Column]) -> "Dataset":
        """With further features after its own. It is sparse if either part is."""
        joined = beside(self.X, X)
        sparse_rows = self.sparse_rows | sparse.issparse(X)
        return replace(self, X=joined, columns=(*self.columns, *features), sparse_rows=sparse_rows)

    def with_labels(self, Y: np.ndarray, names: Sequence[str]) -> "Dataset":
        """These labels after the other columns, each renamed if a column has its name."""
        others = [column for column in self.columns if column.role != "label"]
        taken = {column.name for column in others}
        labels = (label_column(unused_name(name, taken)) for name in names)
        return replace(
            self, Y=Y, columns=(*others, *labels), hierarchy={}, sheet=None, sheet_rows=None, tags=None
        )

    def to_table(self) -> Table:
        """All columns in their order, with every label declared {0,1}."""
        order = np.argsort(np.concatenate([self.positions(role) for role in _ROLES]))
        matrix = stack_columns([self.X, self.Y, self.carried])
        if np.any(np.diff(order) != 1):
            matrix = take_columns(matrix, order)
        columns = tuple(
            replace(label_column(c.name), weight=c.weight) if c.role == "label" else c for c in self.columns
        )
        return Table(self.relation, columns, matrix, self.weights, self.sparse_rows)

    def with_labels_together(self) -> "Dataset":
        """Itself if the labels are all first or all last, as MEKA needs; otherwise with them first."""
        if label_rules.meka_count(self.positions("label").tolist(), len(self.columns)) is not None:
            return self
        return self.with_labels_first()

    def with_labels_first(self) -> "Dataset":
        return replace(self, columns=tuple(sorted(self.columns, key=lambda column: column.role != "label")))

    def to_instances(self) -> Any:
        """The data as python-weka-wrapper3's `Instances`; see `lcos_meka.to_instances`."""
        return import_module("lcos_meka").to_instances(self)

    @staticmethod
    def from_instances(
        instances: Any, labels: label_rules.LabelOption = None, ignore: Sequence[str] = ()
    ) -> "Dataset":
        """Read python-weka-wrapper3's `Instances`; see `lcos_meka.from_instances`."""
        return import_module("lcos_meka").from_instances(instances, labels, ignore)

    def __len__(self) -> int:
        return len(self.Y)

    @property
    def shape(self) -> tuple[int, int]:
        """That of X."""
        return self.X.shape

    def __getitem__(self, rows: Any) -> "Dataset":
        """`take`, as scikit-learn's cross-validation calls it."""
        if isinstance(rows, tuple) and len(rows) == 2 and rows[1] is Ellipsis:
            rows = rows[0]
        if isinstance(rows, tuple) or np.isscalar(rows):
            raise TypeError("A Dataset takes a list, slice or mask of rows. Its cells are in .X and .Y.")
        return self.take(rows)

    def __repr__(self) -> str:
        return (
            f"Dataset({self.name!r}: {len(self)} rows, {self.X.shape[1]} features, {self.Y.shape[1]} labels)"
        )

    @property
    def name(self) -> str:
        return label_rules.relation_with_count(self.relation, None).partition(":")[0]

    def positions(self, role: Role) -> np.ndarray:
        return _positions(self.columns, role)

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

    def texts(self, column: Column) -> np.ndarray:
        """The cells of a carried column as text, with "" where one is missing."""
        return column.texts(self.cells(column))

    def cells(self, column: Column) -> np.ndarray:
        """Those of a feature or a carried column, as numbers."""
        if column.role == "carried":
            return self.carried[:, self.carried_place(column)]
        return dense(take_columns(self.X, [self.feature_names.index(column.name)])).ravel()

    @property
    def original_rows(self) -> np.ndarray:
        """The numbers of the rows that no sampler added."""
        return np.flatnonzero(~self.full_lineage.added)

    @property
    def full_lineage(self) -> Lineage:
        """Its `lineage`, or one in which every row is original."""
        return self.lineage or Lineage.without_parents(np.zeros(len(self), dtype=bool))

    def carried_place(self, column: Column) -> int:
        return [other.name for other in self.columns if other.role == "carried"].index(column.name)

    def take(self, rows: Any) -> "Dataset":
        """Some rows, by number, slice or mask."""
        return self.with_rows(rows, self.X[rows], self.Y[rows])

    def with_rows(self, rows: Any, X: Matrix, Y: np.ndarray) -> "Dataset":
        """New features and labels, with the carried cells and weights of `rows`."""
        return replace(
            self,
            X=X,
            Y=Y,
            carried=self.carried[rows],
            weights=self.weights[rows],
            sparse_rows=self.sparse_rows[rows],
            sheet_rows=None if self.sheet_rows is None else self.sheet_rows[rows],
            groups=None if self.groups is None else self.groups[rows],
            lineage=None if self.lineage is None else self.lineage[rows],
        )

    def select(self, features: np.ndarray, labels: np.ndarray) -> "Dataset":
        """Keep these columns of X and of Y, in their present order."""
        features, labels = np.sort(features), np.sort(labels)
        kept = [
            self.positions("feature")[features],
            self.positions("label")[labels],
            self.positions("carried"),
        ]
        columns = tuple(self.columns[position] for position in np.sort(np.concatenate(kept)))
        names = {column.name for column in columns}
        return replace(
            self,
            X=take_columns(self.X, features),
            Y=self.Y[:, labels],
            columns=columns,
            hierarchy={child: up for child, up in self.hierarchy.items() if {child, up} <= names},
            tags=self.tags and self.tags._replace(tags=[self.tags.tags[j] for j in labels]),
            sheet=None,
            sheet_rows=None,
        )

    def without_carried(self, names: Collection[str] | None = None) -> "Dataset":
        """Without the carried columns of these names, or else without any."""
        carried = [column.name for column in self.columns if column.role == "carried"]
        gone = set(carried if names is None else names).intersection(carried)
        columns = tuple(column for column in self.columns if column.name not in gone)
        kept = [place for place, name in enumerate(carried) if name not in gone]
        return replace(self, columns=columns, carried=self.carried[:, kept], sheet=None, sheet_rows=None)

    def followed_by(self, other: "Dataset") -> "Dataset":
        """The rows of both, which must have the same columns."""
        if other.columns != self.columns:
            raise DataError(f"{self.name!r} and {other.name!r} have different columns and cannot be joined.")
        joined: dict[str, Any] = {
            part: np.concatenate([getattr(self, part), getattr(other, part)])
            for part in ("Y", "carried", "weights", "sparse_rows")
        }
        if self.lineage or other.lineage:
            joined["lineage"] = self.full_lineage.followed_by(other.full_lineage)
        X = stack_rows([self.X, other.X])
        both = replace(self, X=X, files=self.files + other.files, sheet=None, sheet_rows=None, **joined)
        return both.with_groups(None)

    def with_lineage(self, lineage: Lineage) -> "Dataset":
        """As resampled data. Any provenance columns that it has are brought up to date."""
        cells = marks.provenance_cells(lineage)
        carried = self.carried.copy()
        renewed = {}
        for column in self.columns:
            name = marks.snake_case(column.name)
            if column.role == "carried" and name in cells:
                carried[:, self.carried_place(column)] = cells[name]
                renewed[column.name] = _provenance_column(column.name)
        columns = tuple(renewed.get(column.name, column) for column in self.columns)
        return replace(self, lineage=lineage, carried=carried, columns=columns)

    def with_provenance(self, names: Sequence[str] = marks.PROVENANCE_COLUMNS) -> "Dataset":
        """With the columns that say which rows are new and, counting from 1, who their parents are."""
        present = {marks.snake_case(column.name) for column in self.columns}
        added = tuple(_provenance_column(name) for name in names if name not in present)
        blank = np.zeros((len(self), len(added)))
        if self.columns[-1].role == "label":  # Labels that are last must stay last for MEKA.
            data = replace(self, columns=added + self.columns, carried=np.hstack([blank, self.carried]))
        else:
            data = replace(self, columns=self.columns + added, carried=np.hstack([self.carried, blank]))
        return data.with_lineage(self.full_lineage)


_ROLES: tuple[Role, ...] = ("feature", "label", "carried")


def _positions(columns: Sequence[Column], role: Role) -> np.ndarray:
    return np.flatnonzero([column.role == role for column in columns])


def _provenance_column(name: str) -> Column:
    return Column(name, role="carried", content="ignored")


def _judged_rows(lineage: Lineage | None, n_rows: int) -> np.ndarray:
    """A mask of the rows by which columns are judged. Added rows repeat their seeds' texts and IDs."""
    if lineage is None or lineage.added.all():
        return np.ones(n_rows, dtype=bool)
    return ~lineage.added


def _with_role(table: Table, position: int, stated: str | None, judged: np.ndarray) -> Column:
    given = table.columns[position]
    if stated == "text":
        return replace(given, role="carried", content="text")
    if stated or marks.snake_case(given.name) in marks.PROVENANCE_COLUMNS:
        return replace(given, role="carried", content="ignored")
    if given.content != "id" and (given.role == "carried" or given.kind not in ("numeric", "nominal")):
        cells = dense(take_columns(table.matrix, [position])).ravel()
        return replace(given, role="carried", content=content_of(given, cells[judged]))
    return given


def _with_given_labels(data: Dataset, X: Any, Y: Any) -> Dataset:
    labels, names, notes = arrays.named_labels(Y, len(data))
    notes += remarks.other_orders(getattr(X, "index", None), getattr(Y, "index", None))
    return replace(data.with_labels(labels, names), notes=tuple(notes))


def _from_frame(X: Any, Y: Any, categorical_features: Any, kinds: dict[str, str | Sequence[str]]) -> Dataset:
    from lcos_meka.data.cells.kinds import frame_names, read_columns

    frame = arrays.as_frame(X)
    names = frame_names(frame)
    nominal = [names[j] for j in arrays.choose(categorical_features, names, "categorical_features")]
    stated = label_rules.stated_kinds(names, {"nominal": nominal, **kinds})
    is_text = arrays.is_one_column(X) and not stated and any(isinstance(cell, str) for cell in X)
    stated = {0: "text"} if is_text else stated
    table, _, notes = read_columns(frame, stated)
    by_name = {names[j]: kind for j, kind in stated.items()}
    data = Dataset.from_table(table, label_rules.LabelChoice([]), by_name)
    data = _with_given_labels(data, X, Y).without_giveaways(by_name)
    if not is_text:
        notes += remarks.column_uses(data.columns)
    notes += remarks.odd_features(data.X, data.features, by_name)
    if notes:
        notes[-1] += " For a frame, Dataset.from_arrays takes categorical_features, numeric, text and ignore."
    return replace(data, notes=(*notes, *data.notes), keeps_whole=True)
