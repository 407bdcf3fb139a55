"""Held-out logits of the parts, and the trials that decide on boosting and on resampling."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.parameters import draw_seed
from lcos_meka._utils.progress import track
from lcos_meka.classifiers.auto.encoding import PointEncoder
from lcos_meka.classifiers.auto.part import Examples, Part, has_both_values
from lcos_meka.classifiers.metrics import average_precision
from lcos_meka.classifiers.resampled import resample
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.folds.splitting import Split, folds_of, most_folds

Maker = Callable[[], Part]
_SMALL_FOLDS = 20
_COLUMNS_TIMES_LABELS_TRIED = 2000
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
        self._encoders = [PointEncoder(data.X[training], data.features) for training, _ in folds]

    @property
    def run_forward(self) -> bool:
        """A forest that scored itself on such folds would have no tree that knows the latest rows."""
        return self._data.times is not None

    def small_folds(self) -> list[Split]:
        """For a forest, each of whose trees stays outside half of them."""
        return inner_folds(self._data, _SMALL_FOLDS, self._rng)

    def held_out(self, makers: dict[str, Maker], sampler: Any = None) -> dict[str, np.ndarray]:
        """Each part's logits for every row; 0 for one that no fold holds out."""
        logits = {name: np.zeros(self._data.Y.shape, np.float32) for name in makers}
        for rows, found in self.by_fold(makers, sampler, f"Cross-validating: {', '.join(makers)}"):
            for name in makers:
                logits[name][rows] = found[name]
        return logits

    def by_fold(
        self, makers: dict[str, Maker], sampler: Any, description: str, labels: Any = slice(None)
    ) -> Iterator[tuple[np.ndarray, dict[str, np.ndarray]]]:
        """A fold's rows and each part's logits for them, trained only when they are asked for."""
        for (training, held_out), encoder in track(
            list(zip(self.folds, self._encoders, strict=True)), description
        ):
            points = encoder.encode(self._data.X)
            Y, weights = self._data.Y[:, labels], self._weights[training]
            examples = resampled(Examples(points[training], Y[training], weights), sampler, self._rng)
            parts = {name: make().fit(examples, self._rng) for name, make in makers.items()}
            del examples  # With many labels they are large.
            yield held_out, {name: part.logits(points[held_out]) for name, part in parts.items()}

    def boosting_pays(self, quick: Maker, others: Iterable[np.ndarray], n_columns: int) -> bool:
        """Whether a few rounds beat the `others` together, on average or clearly on some label.

        They must do so in each of two folds, since among many rare labels one wins a fold by luck.
        Each label has trees of its own, so on wide data only the commonest are tried.
        """
        n_tried = max(_COLUMNS_TIMES_LABELS_TRIED // n_columns, _FEWEST_LABELS_TRIED)
        rarer_value = np.minimum(*(np.sum(value == self._data.Y, axis=0) for value in (0, 1)))
        labels = np.sort(np.argsort(-rarer_value, kind="stable")[:n_tried])
        together = np.mean([logits[:, labels] for logits in others], axis=0)
        on_average, on_label = True, np.ones(len(labels), dtype=bool)
        for rows, found in islice(self.by_fold({"quick": quick}, None, "Trying boosted trees", labels), 2):
            Y = self._data.Y[np.ix_(rows, labels)]
            judged = has_both_values(Y)
            gains = average_precisions(Y, found["quick"]) - average_precisions(Y, together[rows])
            on_average &= mean_of(gains) > 0.01
            on_label &= judged
            on_label[judged] &= gains > 0.8 / np.sqrt(np.sum(Y[:, judged] == 1, axis=0))
            if not (on_average or on_label.any()):
                return False
        return True

    def resampling_gains(
        self, makers: dict[str, Maker], sampler: Any, plain: dict[str, np.ndarray]
    ) -> dict[str, tuple[float, np.ndarray | None]]:
        """For each part, the gain in macro average precision, and its logits if the gain is clear.

        A part's trial ends at the first fold after which it is behind.
        """
        Y, running, seen = self._data.Y, dict(makers), np.zeros(len(self._data), dtype=bool)
        logits, gains = {name: np.zeros(Y.shape, np.float32) for name in makers}, {}
        for rows, found in self.by_fold(running, sampler, "Trying resampling"):
            seen[rows] = True
            for name, values in found.items():
                logits[name][rows] = values
                with_it, without = (average_precisions(Y[seen], of[name][seen]) for of in (logits, plain))
                gains[name] = with_it - without
                if gains[name].sum() <= 0:
                    del running[name]
            if not running:
                break
        return {
            name: (mean_of(gain), logits[name] if name in running and _is_clear(gain) else None)
            for name, gain in gains.items()
        }


def resampled(examples: Examples, sampler: Any, rng: np.random.Generator) -> Examples:
    """The sampler sees the encoded points, so it can interpolate words as well as numbers."""
    if sampler is None:
        return examples
    data = resample(
        sampler, replace(Dataset.from_arrays(examples.points, examples.Y), weights=examples.weights), rng
    )
    return Examples(data.X, data.Y, data.weights)


def average_precisions(Y: np.ndarray, scores: Matrix) -> np.ndarray:
    """Of the labels that have both values."""
    has, lacks = Y == 1, Y == 0
    labels = np.flatnonzero(has.any(axis=0) & lacks.any(axis=0))
    return np.array([average_precision(scores[has[:, j], j], scores[lacks[:, j], j]) for j in labels])


def mean_of(values: np.ndarray) -> float:
    return float(values.sum() / max(len(values), 1))


def _is_clear(gains: np.ndarray) -> bool:
    """Whether the labels' mean gain is worth having, and twice its standard error."""
    return bool(gains.mean() > max(0.005, 2 * gains.std() / np.sqrt(max(len(gains) - 1, 1))))
