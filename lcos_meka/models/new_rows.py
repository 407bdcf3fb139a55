"""A file read by a model's own columns, so that no row's values depend on the rows beside it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lcos_meka._utils.errors import DataError, ParameterError, listing
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.data import remarks
from lcos_meka.data.cells.sheet import Sheet
from lcos_meka.data.cells.tags import read_tags
from lcos_meka.data.conform import find_needed, own_columns
from lcos_meka.data.kinship.marks import PROVENANCE_COLUMNS, is_marked
from lcos_meka.data.labels import columns_among, decode_labels, find_columns, find_labels, fold
from lcos_meka.data.matching import matched_labels
from lcos_meka.data.table import Column, Table
from lcos_meka.features.embedding import Embedded
from lcos_meka.formats.loading import check_empty_labels, unknown_label_advice
from lcos_meka.formats.opening import DataFile, open_file
from lcos_meka.formats.reading import Reading, Remarks, as_flags

_OF_LABELS = ("tags", "tag_separator", "empty_label", "minus_one_label")
REMEMBERED = (*_OF_LABELS, "no_header", "encoding", "sheet", "format", "separator", "decimal")
"""The options that a saved model keeps. Its columns say the rest."""


class Expected(NamedTuple):
    """The columns of the training rows."""

    features: tuple[Column, ...]
    label_names: list[str]
    by_name: bool = True


class NoLabelColumns(DataError):
    """A file has none of the labels that were expected."""


class NewRows(NamedTuple):
    table: Table
    """What to give to the model's `predict`."""
    Y: np.ndarray | None
    """The file's own labels in the model's order, with NaN for unknown, if they were asked for."""
    others: Table
    """The columns that are neither the model's features nor labels."""
    notes: tuple[str, ...]
    files: tuple[Path, ...]
    is_resampled: bool
    sheet: Sheet | None


def read_for_model(
    model: MultiLabelClassifier,
    path: Path,
    reading: Reading,
    remembered: Mapping[str, Any],
    with_labels: bool,
) -> NewRows:
    """`read_rows`, with the training file's options where they suit this one and the user gave no others.

    An encoder in `reading` says where the model's own now is.
    """
    if reading.encoder is not None:
        makers = [] if model.feature_step_ is None else model.feature_step_.makers
        embedded = [maker for maker in makers if isinstance(maker, Embedded)]
        if not embedded:
            raise ParameterError("The model was trained without an encoder. Leave out --encoder.")
        embedded[0].find_at(reading.encoder)
    expected = Expected(model.features_, model.label_names_, model.matches_by_name_)
    overruled = [*reading.stated, *(("tags", "tag_separator") if reading.labels or reading.tags else ())]
    every = {name: value for name, value in remembered.items() if name not in overruled}
    as_utf8 = {name: value for name, value in every.items() if name != "encoding"}
    of_labels = {name: value for name, value in every.items() if name in _OF_LABELS}
    attempts = [every] if every == of_labels else [every, of_labels]  # It may be another kind of file.
    if as_utf8 != every:  # Most encodings take any bytes, so UTF-8 goes first.
        attempts.insert(0, as_utf8)
    errors = []
    for options in attempts:
        try:
            rows = read_rows(expected, path, replace(reading, **options), with_labels)
        except (DataError, ParameterError) as error:
            errors.append(error)
            continue
        flags = as_flags({name: value for name, value in options.items() if name not in of_labels})
        notes = [f"Read as the training file was, with {' '.join(flags)}."] if flags else []
        return rows._replace(notes=(*notes, *rows.notes))
    raise next((error for error in errors[-2:] if isinstance(error, DataError)), errors[-1])


def read_rows(expected: Expected, path: Path, reading: Reading, with_labels: bool = False) -> NewRows:
    """`with_labels` also reads the true labels, and raises `NoLabelColumns` for a file that has none."""
    features = expected.features if expected.by_name else ()
    with Remarks() as said:
        file = open_file(path, reading, said, [feature.name for feature in features], expected.label_names)
        names = file.names
        tags = columns_among(names, reading.tags)
        positions = tags or _label_positions(expected.label_names, file)
        stated = {} if expected.by_name else file.kinds
        if expected.by_name and file.sheet:
            numeric = find_needed(names, [f for f in own_columns(features, names) if f.kind == "numeric"])
            stated = dict.fromkeys(range(len(names)), "verbatim") | dict.fromkeys(numeric, "numeric")
        table = file.table(stated | dict.fromkeys(positions, "tags" if tags else "label"))
        labels = table.select(positions)
        Y = _true_labels(expected.label_names, file, labels, bool(tags)) if with_labels else None
    unlabelled = set(range(len(table.columns))).difference(positions)
    if expected.by_name:
        used = _present(table, {feature.name for feature in features} | {f.source for f in features})
    else:  # A model that was trained on an array knows its columns only by their order.
        unused = find_columns(table.names, reading.ignore or ()) + _present(table, PROVENANCE_COLUMNS)
        used = sorted(unlabelled.difference(unused))
    others = table.select(sorted(unlabelled.difference(used)))
    rows = table if expected.by_name else table.select(used)
    return NewRows(rows, Y, others, (*said.notes, *said.doubts), file.files, is_marked(table), file.sheet)


def _present(table: Table, wanted: Iterable[str]) -> list[int]:
    names = set(map(fold, table.names))
    return find_columns(table.names, [name for name in wanted if fold(name) in names], patterns=False)


def _label_positions(names: list[str], file: DataFile) -> list[int]:
    """The columns named as the model's labels, and those that --labels gives."""
    given = [] if file.reading.labels is None else find_labels(file.header, file.reading.labels).positions
    return list(dict.fromkeys(_present(file.header, names) + given))


def _true_labels(wanted: list[str], file: DataFile, table: Table, are_tags: bool) -> np.ndarray:
    reading = file.reading
    if not table.columns:
        lacking = f"the column {reading.tags!r}" if reading.tags else f"the labels {listing(wanted)}"
        raise NoLabelColumns(
            f"{file.path} lacks {lacking}. Add the labels, or name a column of tags with --tags."
        )
    if are_tags:
        Y, (_, names, _), _ = read_tags(table, reading.tag_separator, reading.empty_label, wanted)
    else:
        names = table.names
        Y, _, notes = decode_labels(table, range(len(names)), reading.empty_label, reading.minus_one_label)
        check_empty_labels(file, Y)
        file.remarks.notes += notes
    try:
        Y, notes = matched_labels(Y, names, wanted, are_tags)
    except DataError as error:
        raise DataError(f"{file.path}: {error}") from None
    file.remarks.notes += notes + remarks.unknown_labels(Y, wanted, unknown_label_advice(reading))
    return Y
