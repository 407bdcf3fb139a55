"""A model's predictions for a file, as a data set that can be saved."""

import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import LcosMekaWarning, listing
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.data.conform import conform, texts
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import dense
from lcos_meka.data.table import Column, Table, label_column, unused_name
from lcos_meka.formats.reading import Reading
from lcos_meka.models.new_rows import read_for_model

_MOST_COPIED_COLUMNS = 50
_FAR = 3
"""How many training ranges beyond the range a value must lie to be noted."""


def predict_file(
    model: MultiLabelClassifier,
    path: Path,
    reading: Reading,
    keep_labels: bool = False,
    at_least_one: bool = False,
) -> Dataset:
    """The file's other columns, such as IDs, then the labels, confidences, and true labels if kept."""
    rows = read_for_model(model, path, reading, with_labels=keep_labels)
    labels, confidences = model.predict_with_confidences(rows.table)
    labels, notes = labels.astype(float), [*rows.notes, *doubtful_features(model, rows.table)]
    if len(empty := np.flatnonzero(~labels.any(axis=1))) and at_least_one:
        labels[empty, np.nan_to_num(confidences[empty], nan=-np.inf).argmax(axis=1)] = 1
        labels = model.with_implied_labels(labels)
        notes.append(f"{len(empty)} row(s) had no label, and got the one with the highest confidence.")
    elif len(empty):
        notes.append(f"{len(empty)} row(s) got no label. --at-least-one gives each its likeliest.")

    others = rows.others
    if (count := len(others.columns)) > _MOST_COPIED_COLUMNS:
        notes.append(f"Of {count} unused columns, only the first {_MOST_COPIED_COLUMNS} were copied.")
        others = others.select(range(_MOST_COPIED_COLUMNS))
    names = model.label_names_
    taken = set(names)
    copied = [replace(c, name=unused_name(c.name, taken), role="carried") for c in others.columns]
    endings = ["confidence"] if rows.Y is None else ["confidence", "true"]
    added = [Column(unused_name(f"{name}_{ending}", taken)) for ending in endings for name in names]
    return replace(
        Dataset.from_columns(
            confidences if rows.Y is None else np.hstack([confidences, rows.Y]), labels, [], []
        ),
        columns=(*copied, *map(label_column, names), *added),
        carried=dense(others.matrix),
        relation="predictions",
        notes=tuple(notes),
        files=rows.files,
    )


def doubtful_features(model: MultiLabelClassifier, table: Table) -> list[str]:
    """Notes on features that no new row has, or that lie far outside what the model was trained on."""
    with warnings.catch_warnings(action="ignore", category=LcosMekaWarning):  # Predicting gives the same.
        X = conform(table, model.features_, by_name=model.matches_by_name_, owner=type(model).__name__)
    features, notes = model.features_, []
    ranges = np.full((2, len(features)), np.nan) if model.feature_ranges_ is None else model.feature_ranges_
    values, where = (X.data, X.indices) if sparse.issparse(X) else (X, slice(None))

    def count(flags: np.ndarray) -> np.ndarray:
        return (
            np.bincount(X.indices[flags], minlength=X.shape[1]) if sparse.issparse(X) else flags.sum(axis=0)
        )

    missing = [features[j].name for j in np.flatnonzero(count(np.isnan(values)) == X.shape[0])]
    sources = [] if model.feature_step_ is None else model.feature_step_.sources
    missing += [c.name for c, cells in zip(sources, texts(table, sources), strict=True) if not any(cells)]
    if missing:
        notes.append(f"Missing in every row, so the model had to do without: {listing(missing)}.")
    low, high = ranges
    is_numeric = np.array([feature.kind == "numeric" for feature in features], dtype=bool)
    with np.errstate(over="ignore", invalid="ignore"):
        margin = np.where((high > low) & is_numeric, _FAR * (high - low), np.nan)
        far = count((values < (low - margin)[where]) | (values > (high + margin)[where]))
    if len(found := np.flatnonzero(far)):
        examples = (
            f"{features[j].name!r} in {far[j]} row(s), trained on {low[j]:.6g} to {high[j]:.6g}"
            for j in found[np.argsort(-far[found], kind="stable")][:5]
        )
        more = f"; and {len(found) - 5} more" if len(found) > 5 else ""
        notes.append(f"Far outside the training range, so check the units: {'; '.join(examples)}{more}.")
    return notes
