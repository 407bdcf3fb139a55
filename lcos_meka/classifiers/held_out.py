"""The one loop over folds, and the scores that it gives of original rows."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from lcos_meka._utils.errors import DataError, LcosMekaWarning
from lcos_meka._utils.progress import track
from lcos_meka.data.dataset import Dataset
from lcos_meka.folds.splitting import Split

Fold = TypeVar("Fold", bound=tuple)
"""A `Split`, or any tuple that begins as one does."""


class HeldOut(NamedTuple):
    """Scores of rows that their learners did not see, with those rows' labels and weights."""

    scores: np.ndarray
    Y: np.ndarray
    weights: np.ndarray


def out_of_fold(
    folds: Sequence[Fold], score: Callable[[Fold], np.ndarray], description: str | None = None
) -> np.ndarray:
    """For each of the `scored_rows`, its mean score in the folds that hold it out.

    `score` gives a fold's held-out rows x labels, or a stack of several such.
    """
    rows = scored_rows(folds)
    total: Any = None
    for fold in track(folds, description):
        scores = score(fold)
        if total is None:
            total = np.zeros((*scores.shape[:-2], len(rows), scores.shape[-1]), scores.dtype)
        total[..., np.searchsorted(rows, fold[1]), :] += scores
    return np.divide(total, times_held_out(folds)[:, None], out=total)


def scored_rows(folds: Sequence[Fold]) -> np.ndarray:
    """Those that some fold holds out, in rising order. Rows that a sampler added are never among them."""
    return np.unique(np.concatenate([fold[1] for fold in folds]))


def times_held_out(folds: Sequence[Fold]) -> np.ndarray:
    """For each of the `scored_rows`."""
    return np.unique(np.concatenate([fold[1] for fold in folds]), return_counts=True)[1]


def learned_rows(folds: Sequence[Split], data: Dataset) -> np.ndarray:
    """Those that the folds use. Thresholds would not fit a model that had learned from any other."""
    rows = np.unique(np.concatenate([part for fold in folds for part in fold]))
    n_rows = len(data)
    lineage = data.full_lineage
    if lineage.taught.any() and not lineage.added[rows].any():
        raise DataError(
            "These rows come from a sampler whose teacher has seen every original row, so no fold can learn "
            "from them, and they would have no effect. Train TaughtClassifier(learner) on the original rows."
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
    if added.all():
        return data.weights
    return data.weights * ~added


def among(rows: np.ndarray, folds: Sequence[Split]) -> list[Split]:
    """The same folds of only these rising rows, which are numbered anew."""
    return [
        (np.flatnonzero(np.isin(rows, training)), np.flatnonzero(np.isin(rows, held_out)))
        for training, held_out in folds
    ]
