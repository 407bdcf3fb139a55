"""A further column for each label, which tells the learner how near a row is to that label's border."""

import numpy as np
from scipy import sparse

from lcos_meka._utils.state import Stored, named_alike
from lcos_meka.classifiers.auto.base import row_weights
from lcos_meka.classifiers.auto.encoding import PointEncoder
from lcos_meka.classifiers.auto.logistic import Logistic
from lcos_meka.classifiers.auto.part import Examples, column_spreads
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix, beside, stored
from lcos_meka.data.table import Column, unused_name
from lcos_meka.messages.message import Message
from lcos_meka.teaching.stand_in import cuts_for

# A hint rises over so many logits, with the border half way. Most rows lie below, so sparse rows stay sparse.
_LOGITS = 4


class Hints(Stored):
    """A logistic regression on the taught rows. lcosmeka.meka.Hints applies it in Java."""

    _kind = "hints"
    _state = named_alike("encoder", "part", "height")

    def __init__(self, lesson: Dataset, originals: Matrix) -> None:
        """The scales come from the `originals`, since rows that lie between others are less spread."""
        self.encoder = PointEncoder(originals, lesson.features)
        points = self.encoder.encode(lesson.X)
        self.part = Logistic().fit(Examples(points, lesson.Y, row_weights(lesson)), np.random.default_rng(0))
        self.height = _spread(originals)
        borders = cuts_for(self.part.logits(points), np.sum(lesson.Y == 1, axis=0))
        self.part.intercepts = (self.part.intercepts - borders) / _LOGITS + 0.5
        self.part.coefficients /= _LOGITS

    def of(self, X: Matrix) -> Matrix:
        hints = self.height * self.part.logits(self.encoder.encode(X)).clip(0, 1)
        if sparse.issparse(X):
            return sparse.csr_matrix(hints)
        return hints

    def beside(self, X: Matrix) -> Matrix:
        return beside(X, self.of(X))

    def added_to(self, data: Dataset) -> Dataset:
        taken = {column.name for column in data.columns}
        columns = [Column(unused_name(f"hint of {name}", taken)) for name in data.label_names]
        return data.with_features(self.of(data.X), columns)


def hint_fields(hints: Hints, attributes: np.ndarray) -> Message:
    """As Java takes them. `attributes` has the place of each feature in Java's rows."""
    encoder = hints.encoder
    (bag,) = encoder.bags or [np.empty(0, dtype=int)]
    (idf,) = encoder.idfs or [np.empty(0)]
    return {
        "numeric": attributes[encoder.numeric],
        "knots": encoder.knots,
        "levels": encoder.levels,
        "gapped": attributes[encoder.numeric[encoder.gapped]],
        "nominal": attributes[encoder.nominal],
        "sizes": encoder.sizes,
        "bag": attributes[bag],
        "idf": idf,
        "ready": attributes[encoder.ready],
        "scale": np.array([encoder.scale]),
        "coefficients": hints.part.coefficients.T,
        "intercepts": hints.part.intercepts,
        "height": np.array([hints.height]),
    }


def _spread(X: Matrix) -> float:
    """A typical row's distance from the centre.

    A hint is as high, so that it counts with a learner that does not scale its columns, whatever their units.
    """
    known = X.copy()
    np.nan_to_num(stored(known), copy=False)
    with np.errstate(over="ignore", invalid="ignore"):
        spread = np.linalg.norm(column_spreads(known))
    if 0 < spread < np.inf:
        return float(spread)
    return 1.0
