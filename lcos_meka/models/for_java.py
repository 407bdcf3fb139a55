"""Data as plain Weka, MEKA and Mulan can learn from it: numbers and nominals, with the labels first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lcos_meka._utils.errors import DataError, ParameterError
from lcos_meka.data.conform import conform
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import lineage_in_table
from lcos_meka.data.labels import relation_with_count
from lcos_meka.data.matrices import beside
from lcos_meka.features.step import FeatureStep, encoded
from lcos_meka.formats.compression import plain_name
from lcos_meka.formats.reading import Reading
from lcos_meka.formats.saving import save
from lcos_meka.models.new_rows import Expected, NewRows, NoLabelColumns, read_rows


def encoded_paths(files: Sequence[Path], folder: Path) -> list[Path]:
    paths = [folder / f"{plain_name(file).stem}.arff" for file in files]
    if len(set(paths)) < len(paths):
        raise ParameterError(
            "Two of the files have the same name, which their outputs would share. Rename one."
        )
    return paths


def encoded_alike(training: Dataset, others: Sequence[Path], reading: Reading) -> Iterator[Dataset]:
    """The training rows, then each other file's in the same columns, of which it teaches nothing."""
    step = FeatureStep.fitted_to(training) if training.sources else None
    header = _ready(training if step is None else step.encoded(training))
    yield replace(header, notes=())
    for path in others:
        rows = _with_any_labels(Expected(training.features, training.label_names), path, reading)
        X = conform(rows.table, training.features, by_name=True, owner="the training file")
        X = X if step is None else beside(X, step.made(rows.table))
        assert rows.Y is not None
        alike = Dataset.from_columns(X, rows.Y, header.features, header.label_names)
        yield replace(
            alike,
            columns=header.columns,
            weights=rows.table.weights,
            relation=header.relation,
            hierarchy=header.hierarchy,
            notes=rows.notes,
            files=rows.files,
            lineage=lineage_in_table(rows.table, rows.Y),
        )


def file_for_meka(data: Dataset, folder: Path, as_it_stands: bool = True) -> Path:
    """The file that `data` was read from, if it suits MEKA's Explorer; else a copy in `folder` that does.

    Labels must come first: the Explorer moves others there, and then saves a header that says "last".
    `as_it_stands` is false if an option changed how the file was read.
    """
    source, first = data.files[0], data.columns[: data.Y.shape[1]]
    labels_suit = all(column.role == "label" and column.values == ("0", "1") for column in first)
    header_suits = relation_with_count(data.relation, len(first)) == data.relation
    columns_suit = all(column.role != "carried" for column in data.columns)
    if as_it_stands and source.suffix == ".arff" and labels_suit and header_suits and columns_suit:
        return source
    (copy,) = encoded_paths([source], folder)
    save(_ready(encoded(data)), copy)
    return copy


def _with_any_labels(expected: Expected, path: Path, reading: Reading) -> NewRows:
    by_name = replace(reading, labels=None)  # A count would take an unlabelled file's features for labels.
    try:
        return read_rows(expected, path, by_name, with_labels=True)
    except NoLabelColumns:
        rows = read_rows(expected, path, by_name)
    unknown = np.full((len(rows.table.weights), len(expected.label_names)), np.nan)
    return rows._replace(
        Y=unknown, notes=(*rows.notes, f"{path} has no labels, so they are written as unknown.")
    )


def _ready(data: Dataset) -> Dataset:
    if not data.features:
        raise DataError("There is no column to learn from. Name any free text with --text.")
    plain = tuple(replace(column, source="", made_of=None) for column in data.columns)
    return replace(data, columns=plain).without_carried().with_labels_first()
