"""Cells as a `Dataset`, by a schema. Nothing is guessed, and no row's values depend on another row."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship import groups, marks
from lcos_meka.data.kinship.lineage import Lineage
from lcos_meka.data.matrices import Matrix, stored, take_columns, with_columns
from lcos_meka.data.names import columns_among, fold, places_of
from lcos_meka.data.origin import Origin
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import LEARNED_FROM, WEIGHT_COLUMN, Column
from lcos_meka.schema import values
from lcos_meka.schema.cells import Cells, Declared, Frame, RawColumn
from lcos_meka.schema.dates import AS_NUMBERS, DAY_FIRST, days_of
from lcos_meka.schema.items import joined
from lcos_meka.schema.label_columns import own_columns
from lcos_meka.schema.label_values import read_label
from lcos_meka.schema.tags import read_tags
from lcos_meka.schema.vectors import read_vectors, vector_places


def read(cells: Cells, schema: Schema) -> Dataset:
    """Columns are found by name. Any other is carried unused, and labels that the cells lack are unknown."""
    cells = joined(cells, schema, schema.used_names)
    columns, places = _present_columns(cells, schema)
    X, notes = _features(cells, schema, places)
    Y, of_labels = read_labels(cells, schema)
    carried = {c.name: values.carried(cells, places[c.name], c) for c in columns if c.role == "carried"}
    columns = [carried[c.name][0] if c.name in carried else _as_declared(cells, places, c) for c in columns]
    grouping = [cells[places[name]] for name in (*schema.grouped_by, schema.groups) if name in places]
    return Dataset(
        X,
        Y,
        tuple(columns),
        _side_by_side([of_column for _, of_column in carried.values()], len(cells)),
        _weights(cells, schema),
        notes=(*notes, *of_labels),
        groups=reduce(groups.joined, map(values.groups, grouping)) if grouping else None,
        times=_times(cells[places[schema.time]], schema) if schema.time in places else None,
        lineage=lineage_of(cells, lambda: Y),
        keeps_whole=isinstance(cells, Frame),
        read_by=replace(schema, columns=()),
        origin=_origin(cells),
    )


def _times(raw: RawColumn, schema: Schema) -> np.ndarray:
    """Numbers as they are, and dates as days."""
    (notation,) = (column.notation for column in schema.columns if column.name == schema.time)
    if notation == AS_NUMBERS:
        return values.numbers(raw, schema.decimal)
    return days_of(raw.distinct.to_numpy(zero_copy_only=False), notation == DAY_FIRST)[raw.codes]


def _present_columns(cells: Cells, schema: Schema) -> tuple[list[Column], dict[str, int]]:
    """The schema's columns and the others, and the place of each that the cells have."""
    named = [column for column in schema.columns if column.role != "label" or not schema.tag_columns]
    in_file = [column.source or column.name if column.role == "label" else column.name for column in named]
    found = zip(named, places_of(cells.names, in_file), strict=True)
    places = {column.name: place for column, place in found if place is not None}
    needed = (c for c in named if c.role == "feature" or c.content in LEARNED_FROM)
    lacking = [c for c in needed if c.name not in places and c.source not in places]
    if missing := [c.source if c.made_of == "vector" else c.name for c in lacking]:
        raise DataError(
            f"The model needs {listing(sorted(set(missing)))}, which the rows lack. Add or rename columns."
        )
    columns = [column for column in schema.columns if column.name in places or column.role != "carried"]
    taken = {*places.values(), *columns_among(cells.names, schema.tag_columns)}
    unread = {*map(fold, (*schema.left_out, *(label.name for label in schema.labels))), WEIGHT_COLUMN}
    for place in sorted(set(range(len(cells.names))) - taken):
        name = cells.names[place]
        if fold(name) not in unread:
            places[name] = place
            columns.append(Column(name).carried_as("ignored", "the schema does not have it"))
    return columns, places


def _as_declared(cells: Cells, places: dict[str, int], column: Column) -> Column:
    """A label keeps its declaration, since Weka gets new rows in that."""
    if column.role == "label" and column.name in places:
        declared = cells.declared(places[column.name])
    else:
        declared = None
    if declared is None:
        return column
    return replace(column, kind=declared.kind, values=declared.values, weight=declared.weight)


def _features(cells: Cells, schema: Schema, places: dict[str, int]) -> tuple[Matrix, list[str]]:
    features = schema.features
    parsed: dict[int, np.ndarray] = {}
    notes = []
    for source, numbers in vector_places(features).items():
        if features[numbers[0]].name not in places:
            parsed.update(zip(numbers, read_vectors(cells[places[source]], len(numbers)).T, strict=True))
    for j, feature in enumerate(features):
        if j in parsed or _is_ready(cells.declared(places[feature.name]), feature):
            continue
        raw = cells[places[feature.name]]
        if feature.kind == "numeric":
            parsed[j] = values.numbers(raw, schema.decimal)
            continue
        parsed[j], unseen = values.positions(raw, feature.values)
        if unseen:
            notes.append(
                f"{feature.name!r} has values new to the model, taken as missing: {listing(unseen)}."
            )
    if isinstance(cells, Declared):
        X = with_columns(take_columns(cells.table.matrix, [places.get(f.name, 0) for f in features]), parsed)
    else:
        X = _side_by_side([parsed[j] for j in range(len(features))], len(cells))
    check_finite(X, features)
    return X, notes


def _is_ready(declared: Column | None, feature: Column) -> bool:
    return declared is not None and (declared.kind, declared.values) == (feature.kind, feature.values)


def _side_by_side(columns: Sequence[np.ndarray], n_rows: int) -> np.ndarray:
    if columns:
        return np.stack(columns, axis=1)
    return np.empty((n_rows, 0))


def check_finite(X: Matrix, features: Sequence[Column]) -> None:
    if np.isinf(stored(X)).any():
        rows, columns = (abs(X) == np.inf).nonzero()
        raise DataError(
            f"The feature {features[columns[0]].name!r} holds infinity (inf) in data row {rows[0] + 1}. "
            "Replace it with a number or a missing value."
        )


def read_labels(cells: Cells, schema: Schema) -> tuple[np.ndarray, list[str]]:
    labels = schema.labels
    wanted = schema.tag_columns or [label.source or label.name for label in labels]
    columns = [cells[place] for place in columns_among(cells.names, wanted)]
    if not (labels and columns):
        return np.full((len(cells), len(labels)), np.nan), []
    if schema.tag_columns:
        return read_tags(columns, schema)
    of_labels = [read_label(raw, label, schema) for raw, label in zip(columns, labels, strict=True)]
    return _side_by_side(of_labels, len(cells)), []


def _weights(cells: Cells, schema: Schema) -> np.ndarray:
    """A column of weights counts, unless the schema has it for something else."""
    weights = cells.table.weights if isinstance(cells, Declared) else np.ones(len(cells))
    name = own_columns(cells.names).get(WEIGHT_COLUMN)
    if name is None or any(column.name == name for column in schema.columns):
        return weights
    stated = np.nan_to_num(values.numbers(cells[cells.names.index(name)], schema.decimal), nan=1)
    if np.any(stated < 0):
        raise DataError(f"{name!r} holds the rows' weights, which cannot be negative. Mend or rename it.")
    return weights * stated


def lineage_of(cells: Cells, labels: Callable[[], np.ndarray]) -> Lineage | None:
    """Columns stay with their rows through any sorting, so they count before the relation's mark."""
    columns = {own: cells[cells.names.index(name)] for own, name in own_columns(cells.names).items()}
    if marks.SYNTHETIC_COLUMN not in columns:
        return marks.MARK.search(cells.relation) and marks.lineage_in_relation(cells.relation, labels())
    texts = {own: raw.trimmed.to_numpy(zero_copy_only=False)[raw.codes] for own, raw in columns.items()}
    return marks.lineage_in_columns(texts)


def _origin(cells: Cells) -> Origin:
    relation = marks.unmarked_relation(cells.relation)
    if isinstance(cells, Declared):
        return Origin(relation, sparse_rows=cells.table.sparse_rows, parts=cells.parts)
    assert isinstance(cells, Frame)
    return Origin(
        relation, cells=replace(cells), lines=np.arange(len(cells))
    )  # A copy has no parsed columns.
