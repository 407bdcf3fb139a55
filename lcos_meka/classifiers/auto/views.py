"""A part that sees only some of the columns that were made from text."""

from collections.abc import Collection, Sequence
from typing import Self

import numpy as np
from scipy import sparse

from lcos_meka._utils.state import named_alike
from lcos_meka.classifiers.auto.part import Examples, Part
from lcos_meka.data.matrices import Matrix, by_density, dense, take_columns
from lcos_meka.data.table import Column
from lcos_meka.folds.splitting import Split


def columns_made_of(kinds: Collection[str], columns: Sequence[Column]) -> np.ndarray:
    """Their places, counted from the end: each fold's encoder has its own number of columns before them."""
    return np.flatnonzero([column.made_of in kinds for column in columns]) - len(columns)


class Without(Part):
    """`hidden` is what `columns_made_of` gave."""

    _kind = "part-without-columns"
    _state = named_alike("part", "hidden", "is_dense")

    def __init__(self, part: Part, hidden: np.ndarray) -> None:
        self.part = part
        self.hidden = hidden

    def fit(self, examples: Examples, rng: np.random.Generator) -> Self:
        self.part.fit(self._shown(examples), rng)
        return self

    def fit_and_score(
        self, examples: Examples, rng: np.random.Generator, folds: Sequence[Split]
    ) -> np.ndarray:
        return self.part.fit_and_score(self._shown(examples), rng, folds)

    def _shown(self, examples: Examples) -> Examples:
        points = by_density(take_columns(examples.points, self._seen(examples.points)))
        self.is_dense = not sparse.issparse(points)
        return examples._replace(points=points)

    def logits(self, points: Matrix) -> np.ndarray:
        return self.part.logits(self._points(points))

    def importances(self, points: Matrix) -> np.ndarray | None:
        own = self.part.importances(self._points(points))
        if own is None:
            return None
        importances = np.zeros((len(own), points.shape[1]), dtype=np.float32)
        importances[:, self._seen(points)] = own
        return importances

    def _points(self, points: Matrix) -> Matrix:
        seen = take_columns(points, self._seen(points))
        if self.is_dense:
            return dense(seen)
        return seen

    def _seen(self, points: Matrix) -> np.ndarray:
        return np.delete(np.arange(points.shape[1]), self.hidden)
