"""Which rows of a set of folds are scored, and which may be learned from."""

import warnings
from collections.abc import Sequence

import numpy as np

from lcos_meka._utils.errors import DataError, LcosMekaWarning
from lcos_meka.data.dataset import Dataset
from lcos_meka.folds.splitting import Split


def scored_rows(folds: Sequence[Split]) -> np.ndarray:
    """Those that some fold holds out, in rising order. Rows that a sampler added are never among them."""
    return np.unique(np.concatenate([held_out for _, held_out in folds]))


def learned_rows(folds: Sequence[Split], data: Dataset) -> np.ndarray:
    """Those that the folds use. Thresholds would not fit a model that had learned from any other."""
    rows = np.unique(np.concatenate([part for fold in folds for part in fold]))
    n_rows, lineage = len(data), data.full_lineage
    if lineage.taught.any() and not lineage.added[rows].any():
        raise DataError(
            "These rows come from a sampler whose teacher has seen every original row, so no fold can learn "
            "from them, and they would have no effect. Train on the original rows with the sampler inside: "
            "TunedThresholds(ResampledClassifier(learner, sampler)), or auto's resampling=sampler."
        )
    if len(rows) < n_rows:
        warnings.warn(
            f"{n_rows - len(rows):,} row(s) that resampling added were left out, as no fold could learn from "
            "them without seeing its test rows. Give the model the original rows and the sampler instead.",
            LcosMekaWarning,
            stacklevel=2,
        )
    return rows


def original_weights(data: Dataset) -> np.ndarray:
    """For thresholds that are set on the training rows: an added row counts for nothing, unless all are."""
    added = data.full_lineage.added
    return data.weights if added.all() else data.weights * ~added


def among(rows: np.ndarray, folds: Sequence[Split]) -> list[Split]:
    """The same folds of only these rising rows, which are numbered anew."""
    return [
        (np.flatnonzero(np.isin(rows, training)), np.flatnonzero(np.isin(rows, held_out)))
        for training, held_out in folds
    ]
