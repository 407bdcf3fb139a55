"""Held-out logits of the parts, and the trial that decides on boosting."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.parameters import draw_seed
from lcos_meka._utils.progress import track
from lcos_meka._utils.types import Estimator
from lcos_meka.classifiers.auto.encoding import PointEncoder
from lcos_meka.classifiers.auto.part import Examples, Part
from lcos_meka.classifiers.held_out import out_of_fold, scored_rows
from lcos_meka.classifiers.metrics import average_precision
from lcos_meka.classifiers.resampled import seeded_sampler
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.measures import has_both_values
from lcos_meka.folds.splitting import Split, folds_of, most_folds

Maker = Callable[[], Part]
_EncodedFold = tuple[np.ndarray, np.ndarray, PointEncoder]
# With many folds, the halves on which the trees grow differ nearly as random halves would.
_SMALL_FOLDS = 20
_COLUMNS_TIMES_LABELS_TRIED = 2000  # Boosting's time grows with both, so this bounds the trial.
_FEWEST_LABELS_TRIED = 6


def inner_folds(data: Dataset, wanted: int, rng: np.random.Generator) -> list[Split]:
    """Fewer where there are fewer rows or groups."""
    if len(data) < 2:
        raise DataError("1 sample is too few to learn from. Give at least two labelled rows.")
    return folds_of(data, min(wanted, max(most_folds(data), 2)), draw_seed(rng))


class Trials:
    """Inner folds. Each is encoded by scales that come from its own training rows."""

    def __init__(
        self, data: Dataset, weights: np.ndarray, folds: list[Split], rng: np.random.Generator
    ) -> None:
        self._data = data
        self._weights = weights
        self._rng = rng
        self.folds = folds
        self._encoded_folds = [(*fold, PointEncoder(data.X[fold[0]], data.features)) for fold in folds]

    def small_folds(self) -> list[Split]:
        """For a forest, each of whose trees stays outside half of them.

        There are none in time, where no tree would then know the latest rows.
        """
        if self._data.times is None:
            return inner_folds(self._data, _SMALL_FOLDS, self._rng)
        return []

    def held_out(self, makers: dict[str, Maker], sampler: Estimator | None = None) -> dict[str, np.ndarray]:
        """Each part's logits for the rows that the folds hold out."""
        score = partial(self._logits, makers.values(), sampler, slice(None))
        logits = out_of_fold(self._encoded_folds, score, f"Cross-validating: {', '.join(makers)}")
        return dict(zip(makers, logits, strict=True))

    def _logits(
        self, makers: Iterable[Maker], sampler: Estimator, labels: Any, fold: _EncodedFold
    ) -> np.ndarray:
        training, held_out, encoder = fold
        points = encoder.encode(self._data.X)
        examples = Examples(points[training], self._data.Y[:, labels][training], self._weights[training])
        examples = resampled(examples, sampler, self._rng)
        parts = [make().fit(examples, self._rng) for make in makers]
        del examples  # With many labels they are large.
        return np.array([part.logits(points[held_out]) for part in parts], dtype=np.float32)

    def boosting_pays(self, quick: Maker, others: Iterable[np.ndarray], n_columns: int) -> bool:
        """Whether a few rounds beat the `others` together, on average or clearly on some label.

        They must do so in each of two folds, since among many rare labels one wins a fold by luck.
        Each label has trees of its own, so on wide data only the commonest are tried.
        """
        n_tried = max(_COLUMNS_TIMES_LABELS_TRIED // n_columns, _FEWEST_LABELS_TRIED)
        rarer_value = np.minimum(*(np.sum(value == self._data.Y, axis=0) for value in (0, 1)))
        labels = np.sort(np.argsort(-rarer_value, kind="stable")[:n_tried])
        together = np.mean([logits[:, labels] for logits in others], axis=0)
        on_average = True
        on_label = np.ones(len(labels), dtype=bool)
        for fold in track(self._encoded_folds[:2], "Trying boosted trees"):
            Y = self._data.Y[np.ix_(fold[1], labels)]
            (boosted,) = self._logits([quick], None, labels, fold)
            rows = np.searchsorted(scored_rows(self.folds), fold[1])
            judged = has_both_values(Y)
            gains = average_precisions(Y, boosted) - average_precisions(Y, together[rows])
            on_average &= mean_of(gains) > 0.01
            on_label &= judged
            on_label[judged] &= gains > 0.8 / np.sqrt(np.sum(Y[:, judged] == 1, axis=0))
            if not (on_average or on_label.any()):
                return False
        return True


def resampled(examples: Examples, sampler: Estimator, rng: np.random.Generator) -> Examples:
    """The sampler sees the encoded points, so it can interpolate words as well as numbers."""
    if sampler is None:
        return examples
    rows = replace(Dataset.from_arrays(examples.points, examples.Y), weights=examples.weights)
    data, _ = seeded_sampler(sampler, rng).resample_quietly(rows)
    return Examples(data.X, data.Y, data.weights)


def average_precisions(Y: np.ndarray, scores: Matrix) -> np.ndarray:
    """Of the labels that have both values."""
    has = Y == 1
    lacks = Y == 0
    labels = np.flatnonzero(has.any(axis=0) & lacks.any(axis=0))
    return np.array([average_precision(scores[has[:, j], j], scores[lacks[:, j], j]) for j in labels])


def mean_of(values: np.ndarray) -> float:
    return float(values.sum() / max(len(values), 1))
