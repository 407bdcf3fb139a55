"""A file read by a model's own columns, so that no row's values depend on the rows beside it."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lcos_meka._utils.errors import DataError, ParameterError, listing
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.data import remarks
from lcos_meka.data.kinship.marks import PROVENANCE_COLUMNS, is_marked
from lcos_meka.data.labels import decode_labels, find_columns, find_labels, fold
from lcos_meka.data.matching import matched_labels
from lcos_meka.data.table import Column, Table
from lcos_meka.features.embedding import Embedded
from lcos_meka.formats.files import settle_empty_labels, tags_in, unknown_label_advice
from lcos_meka.formats.reading import Reading
from lcos_meka.formats.tables import DataFile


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


def read_for_model(
    model: MultiLabelClassifier, path: Path, reading: Reading, with_labels: bool = False
) -> NewRows:
    """`read_rows` by a model's columns. An encoder in `reading` says where the model's own now is."""
    if reading.encoder is not None:
        makers = [] if model.feature_step_ is None else model.feature_step_.makers
        embedded = [maker for maker in makers if isinstance(maker, Embedded)]
        if not embedded:
            raise ParameterError("The model was trained without an encoder. Leave out --encoder.")
        embedded[0].find_at(reading.encoder)
    expected = Expected(model.features_, model.label_names_, model.matches_by_name_)
    return read_rows(expected, path, reading, with_labels)


def read_rows(expected: Expected, path: Path, reading: Reading, with_labels: bool = False) -> NewRows:
    """`with_labels` also reads the true labels, and raises `NoLabelColumns` for a file that has none."""
    by_name = expected.by_name
    with DataFile(path, reading) as file:
        table = file.table(expected.features if by_name else None, expected.label_names)
        positions = _label_positions(expected.label_names, file, table)
        Y = _true_labels(expected.label_names, file, table, positions) if with_labels else None
    unlabelled = sorted(set(range(len(table.columns))) - set(positions))
    if by_name:
        wanted = {name for feature in expected.features for name in (feature.name, feature.source) if name}
        features = find_columns(table.names, _present(table, wanted), patterns=False)
    else:  # A model that was trained on an array knows its columns only by their order.
        unused = find_columns(table.names, reading.ignore or ())
        unused += find_columns(table.names, _present(table, PROVENANCE_COLUMNS))
        features = sorted(set(unlabelled) - set(unused))
    others = table.select(sorted(set(unlabelled) - set(features)))
    notes = (*file.notes, *file.doubts)
    return NewRows(
        table if by_name else table.select(features), Y, others, notes, file.files, is_marked(table)
    )


def _present(table: Table, wanted: Iterable[str]) -> list[str]:
    names = set(map(fold, table.names))
    return [name for name in wanted if fold(name) in names]


def _label_positions(names: list[str], file: DataFile, table: Table) -> list[int]:
    """The column of tags, or else the columns named as the model's labels and those that --labels gives."""
    if file.reading.tags is not None:
        return find_columns(table.names, _present(table, [file.reading.tags]), patterns=False)
    positions = find_columns(table.names, _present(table, names), patterns=False)
    if file.reading.labels is None:
        return positions
    return list(dict.fromkeys(positions + find_labels(table, file.reading.labels).positions))


def _true_labels(wanted: list[str], file: DataFile, table: Table, positions: list[int]) -> np.ndarray:
    reading = file.reading
    if not positions:
        raise NoLabelColumns(
            f"{file.path} lacks the labels {listing(wanted)}. Add them, or name a column of tags with --tags."
        )
    if reading.tags is not None:
        Y, style, _ = tags_in(table, positions[0], reading, wanted)
        names = list(style.tags)
    else:
        names = [table.names[position] for position in positions]
        Y, minus_one = decode_labels(table, positions, reading.empty_label, reading.minus_one_label)
        settle_empty_labels(file, Y, names)
        file.notes += [f"A label of -1 was taken as {minus_one}."] if minus_one else []
    try:
        Y, notes = matched_labels(Y, names, wanted, are_tags=reading.tags is not None)
    except DataError as error:
        raise DataError(f"{file.path}: {error}") from None
    file.notes += notes + remarks.unknown_labels(Y, wanted, unknown_label_advice(reading))
    return Y
