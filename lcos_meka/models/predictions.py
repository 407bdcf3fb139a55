"""A model's answers for a file, as a table beside the file's other columns."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lcos_meka._utils.errors import listing
from lcos_meka._utils.records import Fields
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.layout import as_table
from lcos_meka.data.names import places_of
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import Column, label_column, unused_name
from lcos_meka.formats.reading import SHEET_FORMATS, format_named
from lcos_meka.formats.saving import save
from lcos_meka.formats.sheets.sheet import Sheet
from lcos_meka.formats.sheets.writing import clean, plain_frame, write_frame
from lcos_meka.schema.cells import Frame
from lcos_meka.schema.read import read

_FAR = 3
"""How many training ranges beyond the range a value must lie to be noted."""


def answered(
    model: MultiLabelClassifier, rows: Dataset, at_least_one: bool, top: int | None
) -> tuple[Prediction, list[str]]:
    """`top` gives each row that many labels, whatever the thresholds say."""
    labels, confidences = model.predict_with_confidences(rows)
    notes = doubtful_features(model, rows)
    empty = np.flatnonzero(~labels.any(axis=1))
    if top is not None:
        labels[:] = 0
        for of_row, scores in zip(labels, confidences, strict=True):
            of_row[np.argsort(-scores, kind="stable")[:top]] = 1
    elif len(empty) and at_least_one:
        labels[empty, np.nan_to_num(confidences[empty], nan=-np.inf).argmax(axis=1)] = 1
        labels = model.with_implied_labels(labels)
        notes.append(f"{len(empty)} row(s) had no label, and got the one with the highest confidence.")
    elif len(empty):
        notes.append(f"{len(empty)} row(s) got no label. --at-least-one gives each its likeliest.")
    return Prediction(labels, confidences), notes


def tag_columns(prediction: Prediction, Y: np.ndarray, style: Fields) -> dict[str, list[Any]]:
    """Each row's tags, the likeliest first; their confidences; and its true tags if there are any."""
    name = style["column"]
    tags = np.array(style["names"])
    separator = style["separator"]
    columns: dict[str, list[Any]] = {name: [], f"{name}_confidence": []}
    for labels, confidences in zip(*prediction, strict=True):
        present = np.flatnonzero(labels)
        present = present[np.argsort(-confidences[present], kind="stable")]
        columns[name].append(tags[present].tolist())
        columns[f"{name}_confidence"].append(confidences[present].round(3).tolist())
    if Y.size:
        columns[f"{name}_true"] = [["?"] if np.isnan(row).any() else tags[row == 1].tolist() for row in Y]
    if separator is None:
        return columns
    return {title: [separator.join(map(str, cell)) for cell in cells] for title, cells in columns.items()}


def write_predictions(
    path: Path, rows: Dataset, tags: Fields, names: list[str], prediction: Prediction
) -> list[str]:
    """The file's other columns, those of `tags`, then a column of each kind for each of the `names`."""
    others = other_columns(rows)
    taken = set(names)
    tags = {unused_name(name, taken): cells for name, cells in tags.items()}
    columns = {unused_name(str(name), taken): cells for name, cells in others.items()} | tags
    first_label = len(columns)
    columns |= dict(zip(names, prediction.labels.T, strict=False))
    for ending, values in {"confidence": prediction.confidences, "true": rows.Y}.items():
        if values.size:
            columns |= {unused_name(f"{name}_{ending}", taken): values[:, j] for j, name in enumerate(names)}
    frame = pd.DataFrame(columns, copy=False)
    if format_named(path) in SHEET_FORMATS:
        like = Sheet(frame, index=getattr(rows.origin.cells, "index", ()))
        is_marked = getattr(rows.origin.cells, "encoding", "") == "utf-8-sig"  # As Excel saves and needs it.
        write_frame(frame, path, replace(like, encoding="utf-8-sig") if is_marked else like)
        return []
    kept = [Column(name).carried_as("ignored") for name in frame.columns[:first_label]]
    figures = map(Column, frame.columns[first_label + len(names) :])
    return save(read(Frame(frame, "predictions"), Schema((*kept, *map(label_column, names), *figures))), path)


def other_columns(rows: Dataset) -> pd.DataFrame:
    """Those that are neither features nor labels, as they were typed."""
    others = rows.without([column.name for column in rows.columns if column.content in (None, "vector")])
    cells = rows.origin.cells
    if cells is None:
        return plain_frame(as_table(others))
    places = sorted(place for place in places_of(cells.names, others.carried_names) if place is not None)
    frame = cells.frame.iloc[:, places].reset_index(drop=True)
    if cells.is_text:
        return frame.apply(clean)
    return frame


def doubtful_features(model: MultiLabelClassifier, rows: Dataset) -> list[str]:
    """Notes on features that no new row has, or that lie far outside what the model was trained on."""
    X = rows.X
    features = rows.features
    notes = []
    if model.feature_ranges_ is None:
        ranges = np.full((2, len(features)), np.nan)
    else:
        ranges = model.feature_ranges_
    values, where = (X.data, X.indices) if sparse.issparse(X) else (X, slice(None))

    def count(flags: np.ndarray) -> np.ndarray:
        if sparse.issparse(X):
            return np.bincount(X.indices[flags], minlength=X.shape[1])
        return flags.sum(axis=0)

    missing = [features[j].name for j in np.flatnonzero(count(np.isnan(values)) == X.shape[0])]
    missing += [column.name for column in rows.sources if not any(rows.texts(column))]
    if missing:
        notes.append(f"Missing in every row, so the model had to do without: {listing(missing)}.")
    low, high = ranges
    is_numeric = np.array([feature.kind == "numeric" for feature in features], dtype=bool)
    with np.errstate(over="ignore", invalid="ignore"):
        margin = np.where((high > low) & is_numeric, _FAR * (high - low), np.nan)
        far = count((values < (low - margin)[where]) | (values > (high + margin)[where]))
    found = np.flatnonzero(far)
    if len(found):
        examples = (
            f"{features[j].name!r} in {far[j]} row(s), trained on {low[j]:.6g} to {high[j]:.6g}"
            for j in found[np.argsort(-far[found], kind="stable")][:5]
        )
        more = f"; and {len(found) - 5} more" if len(found) > 5 else ""
        notes.append(f"Far outside the training range, so check the units: {'; '.join(examples)}{more}.")
    return notes
