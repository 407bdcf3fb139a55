"""Numbers, categories and words as one matrix of points, on scales that suit every part."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.special import ndtr

from lcos_meka._utils.records import Record
from lcos_meka._utils.state import Stored, named_alike
from lcos_meka.data.matrices import (
    Matrix,
    by_density,
    dense,
    stored,
    take_columns,
    tidy,
    unit_rows,
)
from lcos_meka.data.table import Column

_QUANTILES = np.concatenate([[0], ndtr(np.linspace(-3, 3, 31)), [1]])
_FARTHEST_Z = 4  # It bounds what one outlier can do to a linear model.
_FEWEST_COLUMNS_IN_A_BAG = 50  # Fewer sparse columns are more likely flags than a vocabulary.
# Beside words, a handful of numbers must not weigh as much as a whole text.
_COLUMNS_A_BAG_IS_WORTH = 20
READY = ("words", "characters", "values", "embedding")
# Between two numbers nearer to 0 than this, as p-values can be, the slope of a line overflows.
_SMALLEST = 1e-280


class PointEncoder(Stored):
    """Learns its scales from the training rows alone.

    A number becomes the mean of its z-score and its standardised rank, and a category a 0/1 column. A *bag*,
    the columns of a wide and mostly empty X, becomes TF-IDF rows of length 1. The terms and embeddings that
    the feature step made are on that scale already.
    """

    _kind = "point-encoder"
    _state = named_alike(
        *("numeric", "knots", "levels", "gapped", "nominal", "sizes"), *("bags", "idfs", "ready", "scale")
    )

    def __init__(self, X: Matrix, features: Sequence[Column]) -> None:
        sizes = np.array([len(feature.values) for feature in features], dtype=int)
        is_ready = np.array([feature.made_of in READY for feature in features])
        in_bag = np.zeros(len(features), dtype=bool)
        in_bag[~is_ready] = _bag_columns(take_columns(X, np.flatnonzero(~is_ready)))
        in_bag &= sizes <= 2
        self.ready = np.flatnonzero(is_ready)
        self.bags = [np.flatnonzero(in_bag)] if in_bag.any() else []
        self.idfs = [_idf(tidy(take_columns(X, bag))) for bag in self.bags]
        self.nominal = np.flatnonzero(~in_bag & (sizes > 0))
        self.sizes = sizes[self.nominal]
        self.numeric = np.flatnonzero(~in_bag & ~is_ready & (sizes == 0))
        numbers = self._numbers(X)
        maps = np.array([_number_map(values) for values in numbers.T]).reshape(-1, 2, len(_QUANTILES))
        self.knots = maps[:, 0]
        self.levels = maps[:, 1]
        self.gapped = np.flatnonzero(np.isnan(numbers).any(axis=0))
        fewest_columns = _COLUMNS_A_BAG_IS_WORTH if self.bags or len(self.ready) else 1
        self.scale = max(len(self.numeric) + len(self.nominal), fewest_columns) ** -0.5

    def encode(self, X: Matrix) -> Matrix:
        numbers = self._numbers(X)
        missing = np.isnan(numbers)
        for values, knots, levels in zip(numbers.T, self.knots, self.levels, strict=True):
            values[:] = np.interp(values, knots, levels)
        numbers = self.scale * np.hstack([np.where(missing, 0, numbers), missing[:, self.gapped]])
        categories = self.scale * _one_hot(dense(take_columns(X, self.nominal)), self.sizes)
        wide = [
            _tf_idf(tidy(take_columns(X, bag)), idf) for bag, idf in zip(self.bags, self.idfs, strict=True)
        ]
        if len(self.ready):
            wide.append(sparse.csr_matrix(take_columns(X, self.ready)))
        if wide or categories.shape[1] > 3 * (numbers.shape[1] + len(self.nominal)):
            return sparse.hstack([sparse.csr_matrix(numbers), categories, *wide], format="csr")
        return np.hstack([numbers, dense(categories)])

    def columns(self, features: Sequence[Column]) -> list[Column]:
        """Those of the points."""
        numeric = [features[j] for j in self.numeric.tolist()]
        nominal = [features[j] for j in self.nominal.tolist()]
        return [
            *numeric,
            *(Column(f"{numeric[j].name} missing") for j in self.gapped),
            *(Column(f"{feature.name}={value}") for feature in nominal for value in feature.values),
            *(features[j] for wide in (*self.bags, self.ready) for j in wide.tolist()),
        ]

    def _numbers(self, X: Matrix) -> np.ndarray:
        numbers = dense(take_columns(X, self.numeric))
        numbers[np.abs(numbers) < _SMALLEST] = 0
        return numbers

    def __setstate__(self, state: Record) -> None:
        """Release 0.1 had one `bag` of X's own columns, and after those the words of each text as a bag."""
        if "bag" in state:
            state = dict(state)
            bag = state.pop("bag")
            own = [bag] if len(bag) else []
            first = len(state["numeric"]) + len(state["nominal"]) + len(bag)
            ends = np.cumsum([first, *map(len, state["idfs"][len(own) :])])
            state["bags"] = own + [np.arange(start, end) for start, end in pairwise(ends)]
            state["ready"] = np.empty(0, dtype=int)
        super().__setstate__(state)


def _bag_columns(X: Matrix) -> np.ndarray:
    if X.shape[1] < _FEWEST_COLUMNS_IN_A_BAG or not sparse.issparse(X := by_density(X)):
        return np.zeros(X.shape[1], dtype=bool)
    return X.getnnz(axis=0) < 0.9 * X.shape[0]


def _number_map(values: np.ndarray) -> np.ndarray:
    """Rising values of a column, and what each becomes. Beyond the ends, a value counts as the end."""
    values = np.sort(values[~np.isnan(values)])
    if not len(values) or values[0] == values[-1]:
        return np.zeros((2, len(_QUANTILES)))
    knots = values[np.round(_QUANTILES * (len(values) - 1)).astype(int)]
    size = np.abs(values).max()
    _, place = np.unique(knots, return_inverse=True)
    ranks = (np.bincount(place, _QUANTILES) / np.bincount(place))[place]
    levels = np.zeros(len(knots))
    for candidate in (knots / size, ranks):
        mapped = np.interp(values, knots, candidate)
        levels += np.clip((candidate - mapped.mean()) / mapped.std(), -_FARTHEST_Z, _FARTHEST_Z) / 2
    return np.array([knots, levels])


def _one_hot(codes: np.ndarray, sizes: np.ndarray) -> Matrix:
    rows, columns = np.nonzero(~np.isnan(codes))
    places = (np.cumsum(sizes) - sizes)[columns] + codes[rows, columns].astype(int)
    return sparse.csr_matrix((np.ones(len(rows)), (rows, places)), shape=(len(codes), sizes.sum()))


def _idf(counts: Matrix) -> np.ndarray:
    """The root of the usual weight, and 0 for a word that fewer than two training rows have."""
    rows = counts.getnnz(axis=0)
    return np.where(rows > 1, np.sqrt(1 + np.log((1 + counts.shape[0]) / (1 + rows))), 0)


def _tf_idf(counts: Matrix, idf: np.ndarray) -> Matrix:
    points = counts.copy()
    values = np.nan_to_num(stored(points))
    points.data = np.sign(values) * np.log1p(np.abs(values)) * idf[points.indices]
    points.eliminate_zeros()
    return unit_rows(points)
