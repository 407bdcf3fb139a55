"""What a model knows of the rows that it was trained on."""

import hashlib
from typing import Any

import numpy as np
import pandas as pd

from lcos_meka._utils.state import kind_of
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.folds.copies import row_hashes
from lcos_meka.java.model import JavaModel
from lcos_meka.schema.inputs import new_rows

_KINDS_WITH_ROWS = ("mlknn", "kernel-part")
# Java's serialisation names the class of every object that it holds.
_WEKA_ROWS = (b"weka.core.DenseInstance", b"weka.core.SparseInstance")


def holds_training_rows(value: Any) -> bool:
    """Whether a fitted model, or any model inside it, would take training rows into its file."""
    if isinstance(value, JavaModel):
        content = value.to_bytes()
        return any(name in content for name in _WEKA_ROWS)
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(map(holds_training_rows, value))
    kind = kind_of(value)
    if kind is None:
        return False
    fitted = [getattr(value, attribute, None) for attribute in value._state.values()]
    return kind in _KINDS_WITH_ROWS or holds_training_rows(fitted)


def rows_digest(model: MultiLabelClassifier, rows: Dataset) -> str:
    """One hash of all the cells that the model reads, in any order of rows. It gives no single row away."""
    rows = new_rows(rows, model.schema_, model.matches_by_name_)
    hashes = row_hashes(rows.X)
    for cells in () if model.feature_step_ is None else model.feature_step_.cells_of(rows).texts.values():
        stripped = np.array([text.strip() for text in cells], dtype=object)
        hashes = pd.util.hash_array(hashes + pd.util.hash_array(stripped))
    return hashlib.sha256(np.sort(hashes).astype("<u8").tobytes()).hexdigest()
