"""How near a row's text is to each label's own name, by a sentence encoder."""

from typing import Self

import numpy as np
from scipy.special import logit

from lcos_meka._utils.state import named_alike
from lcos_meka.classifiers.auto.part import Examples, Part, label_shares
from lcos_meka.data.matrices import Matrix, dense


class LabelNames(Part):
    """It needs no row that has the label, so it helps most where there are few, as with "Western".

    `vectors` are the names' embeddings. The rows' own are the last columns of the points.
    """

    _kind = "label-names-part"
    _state = named_alike("coefficients", "intercepts")

    def __init__(self, vectors: np.ndarray) -> None:
        self.coefficients = vectors - vectors.mean(axis=0)  # What all names share tells none apart.

    def fit(self, examples: Examples, rng: np.random.Generator) -> Self:
        """A standard deviation of nearness counts as one unit of log-odds, until the blend calibrates it."""
        nearness = self._products(examples.points)
        spreads = np.maximum(nearness.std(axis=0), 1e-9)
        self.coefficients = self.coefficients / spreads[:, None]
        self.intercepts = logit(label_shares(examples.Y, examples.weights)) - nearness.mean(axis=0) / spreads
        return self

    def logits(self, points: Matrix) -> np.ndarray:
        return self._products(points) + self.intercepts

    def _products(self, points: Matrix) -> np.ndarray:
        return dense(points[:, -self.coefficients.shape[1] :]) @ self.coefficients.T
