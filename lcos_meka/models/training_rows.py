"""What a model knows of the rows that it was trained on."""

import base64
import hashlib
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binom

from lcos_meka._utils.records import Record
from lcos_meka._utils.state import kind_of
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.hashes import row_hashes
from lcos_meka.folds.related import kinship_of
from lcos_meka.java.model import JavaModel
from lcos_meka.schema.inputs import new_rows

_BITS_A_ROW = 8  # So few that many other rows seem present too, and no row can be recovered.
_COPIES_THAT_AGREE = 0.9
_CHANCE_OF_A_FALSE_ALARM = 1e-3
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


def marks_of(model: MultiLabelClassifier, rows: Dataset) -> Record:
    """For a model's card, what its training rows are known by.

    The digest is of all rows together. The sketch has one bit for each row, which an eighth of all
    possible rows share, so it can neither give a row back nor prove that one was there.
    """
    hashes = _hashes(model, rows)
    bits = np.zeros(_BITS_A_ROW * len(np.unique(hashes)), dtype=bool)
    bits[hashes % len(bits)] = True
    alike = _share_equal_by_chance(hashes, rows)
    sketch = {
        "bits": base64.b64encode(np.packbits(bits).tobytes()).decode(),
        "chance": alike + (1 - alike) * bits.mean(),
    }
    return {"training_digest": _digest(hashes), "training_sketch": sketch}


def _share_equal_by_chance(hashes: np.ndarray, rows: Dataset) -> float:
    """A fresh row equals a training row as often. Copies do not count, and they have the same labels."""
    is_repeated = pd.Index(hashes).duplicated()
    with_labels = pd.Index(hashes + row_hashes(rows.Y)).duplicated()
    if rows.times is None and with_labels.sum() > _COPIES_THAT_AGREE * is_repeated.sum():
        hashes = hashes[np.unique(kinship_of(rows, with_runs=False).groups, return_index=True)[1]]
    return float(pd.Index(hashes).duplicated(keep=False).mean())


def suspected_rows(model: MultiLabelClassifier, card: Record, rows: Dataset) -> np.ndarray:
    """A mask of the rows that may be training rows. It is empty unless more are than chance allows."""
    hashes = _hashes(model, rows)
    if card.get("training_digest") == _digest(hashes):
        return np.ones(len(rows), dtype=bool)
    sketch = card.get("training_sketch")
    if sketch is None:
        return np.zeros(len(rows), dtype=bool)
    bits = np.unpackbits(np.frombuffer(base64.b64decode(sketch["bits"]), np.uint8)).astype(bool)
    is_hit = bits[hashes % len(bits)]
    distinct = bits[np.unique(hashes) % len(bits)]
    return is_hit & (binom.sf(distinct.sum() - 1, len(distinct), sketch["chance"]) < _CHANCE_OF_A_FALSE_ALARM)


def _hashes(model: MultiLabelClassifier, rows: Dataset) -> np.ndarray:
    """For each row, of all the cells that the model reads."""
    rows = new_rows(rows, model.schema_, model.matches_by_name_)
    hashes = row_hashes(rows.X)
    for cells in () if model.feature_step_ is None else model.feature_step_.cells_of(rows).texts.values():
        stripped = np.array([text.strip() for text in cells], dtype=object)
        hashes = pd.util.hash_array(hashes + pd.util.hash_array(stripped))
    return hashes


def _digest(hashes: np.ndarray) -> str:
    return hashlib.sha256(np.sort(hashes).astype("<u8").tobytes()).hexdigest()
