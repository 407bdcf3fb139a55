"""What the blended learners have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from lcos_meka._utils.state import Stored
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.measures import weighed
from lcos_meka.folds.splitting import Split


class Examples(NamedTuple):
    """Encoded rows, their labels with NaN for unknown, and their weights, whose mean is about 1."""

    points: Matrix
    Y: np.ndarray
    weights: np.ndarray


class Part(Stored, ABC):
    """A learner that a library trains, and that predicts from arrays of its own."""

    @abstractmethod
    def fit(self, examples: Examples, rng: np.random.Generator) -> Self: ...

    @abstractmethod
    def logits(self, points: Matrix) -> np.ndarray:
        """The log-odds of each row and label."""

    def fit_and_score(
        self, examples: Examples, rng: np.random.Generator, folds: Sequence[Split]
    ) -> np.ndarray:
        """Train once, and give out-of-fold logits too. Only a forest can."""
        raise NotImplementedError

    def importances(self, points: Matrix) -> Matrix | None:
        """How much each label (a row) leans on each column of the training points, if the part can say."""
        return None


def label_shares(Y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Of the rows where each label is known; never quite 0 or 1."""
    return (weighed(Y == 1, weights) + 0.1) / (weighed(~np.isnan(Y), weights) + 1)


def column_spreads(points: Matrix) -> np.ndarray:
    """Standard deviations."""
    if not sparse.issparse(points):
        return points.std(axis=0)
    squares, means = (np.asarray(part.mean(axis=0)).ravel() for part in (points.power(2), points))
    return np.sqrt(np.maximum(squares - means**2, 0))
