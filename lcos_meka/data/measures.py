"""Imbalance measures (Charte et al., 2015 and 2019), and the one meaning of "minority"."""

from typing import Any

import numpy as np
from scipy import sparse

from lcos_meka._utils.records import Record
from lcos_meka.data.dataset import Dataset


def positives(Y: np.ndarray) -> np.ndarray:
    """Each label's count of known positive rows."""
    return np.count_nonzero(Y == 1, axis=0)


def irlbl(counts: np.ndarray) -> np.ndarray:
    """The commonest label's count over each label's; NaN for a label without rows."""
    return np.divide(counts.max(), counts, out=np.full(len(counts), np.nan), where=counts > 0)


def mean_ir(counts: np.ndarray, min_positives: int = 1) -> float:
    usable = counts >= min_positives
    if usable.any():
        return float(irlbl(counts)[usable].mean())
    return np.nan


def exceeds(value: Any, mean: Any) -> Any:
    """value > mean, where rounding in the mean does not count."""
    return value > mean * (1 + 1e-12)


def minority(counts: np.ndarray, min_positives: int = 2) -> np.ndarray:
    """Which labels have IRLbl above MeanIR, leaving those with too few rows out of both."""
    return (counts >= min_positives) & exceeds(irlbl(counts), mean_ir(counts, min_positives))


def majority(counts: np.ndarray, min_positives: int = 2) -> np.ndarray:
    return (counts >= min_positives) & exceeds(mean_ir(counts, min_positives), irlbl(counts))


def row_scumble(has: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """For each row, 1 - geometric mean / arithmetic mean of its labels' IRLbl."""
    ratios = np.nan_to_num(irlbl(counts), nan=1.0)
    size = np.maximum(has.sum(axis=1), 1)
    on = sparse.csr_matrix(has)  # A dense product would first copy every label as a float.
    geometric = np.exp(on @ np.log(ratios) / size)
    arithmetic = on @ ratios / size
    scumble = 1 - np.divide(geometric, arithmetic, out=np.ones(len(has)), where=arithmetic > 0)
    return np.where(scumble > 1e-12, scumble, 0.0)


def label_set_ids(has: np.ndarray) -> np.ndarray:
    """A number for each row, equal where the label sets are."""
    packed = np.ascontiguousarray(np.packbits(has, axis=1))
    return np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True)[1]


def describe(data: Dataset) -> Record:
    """The size and imbalance of a data set, as `lcos-meka describe --json` prints them.

    Parameters
    ----------
    data : Dataset

    Returns
    -------
    dict
        "rows", "features" (the columns that are not labels), "used_features" (those that a model learns
        from), "labels" (each one's positive rows), "cardinality", "density", "label_sets",
        "rows_with_unknown_labels", "irlbl", "mean_ir", "max_ir", "cvir", "scumble", "minority_labels"
        and "notes".

    References
    ----------
    Charte, Rivera, del Jesus and Herrera (2015). Addressing imbalance in multilabel classification:
    Measures and random resampling algorithms. Neurocomputing 163.

    Examples
    --------
    >>> from lcos_meka import describe, make_imbalanced
    >>> describe(make_imbalanced(100, random_state=0))["rows"]
    100
    """
    has = data.Y == 1
    counts = positives(data.Y)
    names = data.label_names
    complete = ~np.isnan(data.Y).any(axis=1)
    ratios = irlbl(counts)
    defined = ratios[counts > 0]
    cardinality = float(counts.sum() / len(data))
    return {
        "rows": len(data),
        "features": len(data.schema.feature_names),
        "used_features": len(data.schema.used_names),
        "labels": dict(zip(names, counts.tolist(), strict=True)),
        "cardinality": cardinality,
        "density": cardinality / len(names),
        "label_sets": len(np.unique(label_set_ids(has[complete]))),
        "rows_with_unknown_labels": int(np.count_nonzero(~complete)),
        "irlbl": {name: None if np.isnan(r) else float(r) for name, r in zip(names, ratios, strict=True)},
        "mean_ir": float(defined.mean()) if len(defined) else None,
        "max_ir": float(defined.max()) if len(defined) else None,
        "cvir": float(defined.std(ddof=1) / defined.mean()) if len(defined) > 1 else None,
        "scumble": float(row_scumble(has, counts).mean()),
        "minority_labels": [names[j] for j in np.flatnonzero(minority(counts))],
        "notes": list(data.notes),
    }


def weighed(cells: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each column of a mask, the weight of its rows. A product would first make numbers of all cells."""
    return np.einsum("i,ij->j", weights.astype(float), cells)


def has_both_values(Y: np.ndarray) -> np.ndarray:
    """For each label, whether some row has it and some row is known not to."""
    return (Y == 1).any(axis=0) & (Y == 0).any(axis=0)
