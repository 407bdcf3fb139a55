"""A file read by a model's own schema, so that no row's values depend on the rows beside it."""

from dataclasses import replace
from pathlib import Path

from lcos_meka._utils.errors import DataError, ParameterError, listing
from lcos_meka._utils.records import Fields
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.schema import Schema
from lcos_meka.features.embedding import Embedded
from lcos_meka.formats.loading import read_dataset
from lcos_meka.formats.reading import Reading


def read_for_model(model: MultiLabelClassifier, path: Path, reading: Reading, with_labels: bool) -> Dataset:
    """An encoder in `reading` says where the model's own now is."""
    if reading.encoder is not None:
        makers = [] if model.feature_step_ is None else model.feature_step_.makers
        embedded = [maker for maker in makers if isinstance(maker, Embedded)]
        if not embedded:
            raise ParameterError("The model was trained without an encoder. Leave out --encoder.")
        embedded[0].find_at(reading.encoder)
    rows = read_dataset(
        path, replace(reading, encoder=None), model.schema_, with_labels, model.matches_by_name_
    )
    if with_labels and not (rows.Y >= 0).any():
        raise DataError(
            f"{path} lacks the labels {listing(model.label_names_)}, or none is known, so there is "
            "nothing to score. Add them, name a column of tags with --tags, or run predict without them."
        )
    return rows


def schema_of_card(schema: Schema, card: Fields) -> Schema:
    """Up to format 3 a model's file had the flags by which its training file was read, and no schema."""
    options = card.get("reading", {})
    tags = options.get("tags", ())
    spelled = dict(zip(schema.label_names, card.get("tags", {}).get("names", ()), strict=False))
    return replace(
        schema,
        columns=tuple(replace(c, source=spelled[c.name]) if c.name in spelled else c for c in schema.columns),
        tag_columns=tuple(tags.split(",") if isinstance(tags, str) else tags),
        tag_separators=(options["tag_separator"],) if "tag_separator" in options else (),
        options=options,
        **{name: options.get(name) for name in ("decimal", "empty_label", "minus_one_label")},
    )
