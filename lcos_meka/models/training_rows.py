"""What a model knows of the rows that it was trained on."""

import hashlib
from typing import Any

import numpy as np
import pandas as pd

from lcos_meka._utils.state import kind_of
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.data.conform import conform, texts
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.copies import row_hashes
from lcos_meka.data.table import Table
from lcos_meka.java.model import JavaModel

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


def rows_digest(model: MultiLabelClassifier, rows: Dataset | Table) -> str:
    """One hash of all the cells that the model reads, in any order of rows. It gives no single row away."""
    hashes = row_hashes(conform(rows, model.features_, by_name=model.matches_by_name_, owner="the model"))
    sources = [] if model.feature_step_ is None else model.feature_step_.sources
    for cells in texts(rows, sources):
        stripped = np.array([text.strip() for text in cells], dtype=object)
        hashes = pd.util.hash_array(hashes + pd.util.hash_array(stripped))
    return hashlib.sha256(np.sort(hashes).astype("<u8").tobytes()).hexdigest()
