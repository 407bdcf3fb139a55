"""Data as plain Weka, MEKA and Mulan can learn from it: numbers and nominals, with the labels first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.errors import DataError, ParameterError
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.layout import with_labels_first
from lcos_meka.data.relation import relation_with_count
from lcos_meka.features.step import FeatureStep
from lcos_meka.folds.related import kinship_of
from lcos_meka.formats.compression import plain_name
from lcos_meka.formats.loading import read_dataset
from lcos_meka.formats.reading import Reading
from lcos_meka.formats.saving import save
from lcos_meka.messages.features import input_table, step_fields
from lcos_meka.messages.message import pack
from lcos_meka.messages.tables import table_fields
from lcos_meka.schema.giveaways import check_settled


def encoded_paths(files: Sequence[Path], folder: Path) -> list[Path]:
    paths = [folder / f"{plain_name(file).stem}.arff" for file in files]
    if len(set(paths)) < len(paths):
        raise ParameterError(
            "Two of the files have the same name, which their outputs would share. Rename one."
        )
    return paths


def encoded_alike(training: Dataset, others: Sequence[Path], reading: Reading) -> Iterator[Dataset]:
    """The training rows, then each other file's in the same columns, of which it teaches nothing."""
    check_settled(training.columns)
    step = FeatureStep.fitted_to(training) if training.sources else None
    if training.text_columns and training.times is None:
        training = _with_copies_as_groups(training)
    header = _ready(training if step is None else step.encoded(training))
    yield replace(header, notes=())
    by_name = replace(reading, labels=None, tags=None, tag_separator=None, join_by=None, encoder=None)
    for path in others:
        rows = read_dataset(path, by_name, training.schema)
        rows = _ready(rows if step is None else step.encoded(rows))
        origin = replace(rows.origin, relation=header.origin.relation)
        yield replace(rows, columns=header.columns, hierarchy=header.hierarchy, origin=origin)


def _with_copies_as_groups(data: Dataset) -> Dataset:
    """Copies do not show among a file's features as they do in its text."""
    groups = kinship_of(data, with_runs=False).groups
    if len(np.unique(groups)) == len(data):
        return data
    if data.groups is not None and not data.read_by.grouped_by:
        return data.with_groups(groups)
    names = (*data.read_by.grouped_by, *(column.name for column in data.text_columns))
    return replace(data, groups=groups, read_by=replace(data.read_by, grouped_by=names))


def files_for_meka(data: Dataset, folder: Path, as_it_stands: bool = True) -> tuple[Path, Path | None]:
    """The file that `data` was read from, if it suits MEKA's Explorer; else a copy in `folder` that does.

    Where the copy has features of text, the second file says how Java makes those of a test set.
    Labels must come first: the Explorer moves others there, and then saves a header that says "last".
    `as_it_stands` is false if an option changed how the file was read.
    """
    source = data.origin.files[0]
    first = data.columns[: data.Y.shape[1]]
    labels_suit = all(column.role == "label" and column.values == ("0", "1") for column in first)
    header_suits = relation_with_count(data.origin.relation, len(first)) == data.origin.relation
    columns_suit = all(column.role != "carried" for column in data.columns)
    if as_it_stands and source.suffix == ".arff" and labels_suit and header_suits and columns_suit:
        return source, None
    (copy,) = encoded_paths([source], folder)
    check_settled(data.columns)
    step = FeatureStep.fitted_to(data) if data.sources else None
    save(_ready(data if step is None else step.encoded(data)), copy)
    if step is None or data.embeddings is not None:
        return copy, None
    inputs = input_table(data.schema, data.label_names)
    fields = step_fields(data.features, step, inputs.names, data.schema.decimal)
    write_atomically(described := folder / "step", pack({**fields, "inputs": pack(table_fields(inputs))}))
    return copy, described


def _ready(data: Dataset) -> Dataset:
    if not data.features:
        raise DataError("There is no column to learn from. Name any free text with --text.")
    plain = tuple(replace(column, source="", made_of=None) for column in data.columns)
    return with_labels_first(replace(data, columns=plain).without(data.carried_names))
