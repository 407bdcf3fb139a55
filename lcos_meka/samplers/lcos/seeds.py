"""The boundary rows from which seeds are drawn (section 4.3)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lcos_meka.samplers.lcos.weights import above_threshold, normalised

Boundary = tuple[int, np.ndarray, np.ndarray]
"""A label's number, the rows of one of its boundaries, and their weights."""


@dataclass(frozen=True)
class Pool:
    """Pairs of a boundary row and the minority label on whose boundary it lies, each with a weight."""

    rows: np.ndarray
    labels: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, boundaries: Sequence[Boundary]) -> "Pool":
        labels, rows, weights = zip(*boundaries, strict=True)
        return cls(np.concatenate(rows), np.repeat(labels, list(map(len, rows))), np.concatenate(weights))

    def heaviest(self) -> "Pool":
        """Each row once, with the largest of its weights."""
        return self._first_of_each_row(-self.weights)

    def lightest(self) -> "Pool":
        return self._first_of_each_row(self.weights)

    def above(self, beta: float) -> "Pool":
        return Pool(self.rows, self.labels, above_threshold(self.weights, beta))

    def by_row(self, numbering: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The distinct rows in the given numbering, and the chance that a draw gives each."""
        rows, place = np.unique(self.rows, return_inverse=True)
        return numbering[rows], normalised(np.bincount(place, self.weights).astype(float))

    def draw(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Rows above their labels, drawn by weight with replacement."""
        if not count:
            return np.array([self.rows[:0], self.labels[:0]])
        drawn = rng.choice(len(self.rows), count, p=normalised(self.weights))
        return np.array([self.rows[drawn], self.labels[drawn]])

    def _first_of_each_row(self, key: np.ndarray) -> "Pool":
        order = np.lexsort((key, self.rows))
        first = order[np.unique(self.rows[order], return_index=True)[1]]
        return Pool(self.rows[first], self.labels[first], self.weights[first])


def mixed(outer: Pool, n_outer: int, inner: Pool, n_inner: int, gives_row: np.ndarray) -> Pool:
    """One pool with the same mix of outer and inner seeds, less those that would give no row."""
    rows = np.concatenate([outer.rows, inner.rows])
    chances = np.concatenate([n_outer * normalised(outer.weights), n_inner * normalised(inner.weights)])
    return Pool(rows, np.concatenate([outer.labels, inner.labels]), chances * gives_row[rows])
