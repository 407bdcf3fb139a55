"""Features as other people's methods expect them: numbers that mean what they seem to."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lcos_meka._utils.estimators import last_part, parameters_of, tags_of
from lcos_meka._utils.state import Stored, named_alike
from lcos_meka._utils.types import Estimator
from lcos_meka.data.matrices import Matrix, column, dense, stack_columns, stored, take_columns, with_columns
from lcos_meka.data.table import Column

_MOST_DENSE_CELLS = 2**27


class PlainFeatures(Stored):
    """Nominal features one-hot, and missing values filled and rows dense if the method needs that.

    Every column keeps its number: a nominal's first value stays in its place and the others go at the
    end. One with two values is already 0/1. A missing number is the mean.
    """

    _state = named_alike("sizes", "nominal", "fills", "densifies")

    def __init__(self, X: Matrix, features: Sequence[Column], method: Estimator) -> None:
        self.nominal = [j for j, feature in enumerate(features) if feature.kind == "nominal"]
        expanded = [] if _was_told_nominals(method) else self.nominal
        self.sizes = {j: len(features[j].values) for j in expanded if len(features[j].values) > 2}
        fits_dense = X.shape[0] * (X.shape[1] + sum(self.sizes.values())) <= _MOST_DENSE_CELLS
        takes_missing = _takes_missing(method)
        keeps_missing = takes_missing and np.isnan(stored(X)).any()  # Trees take those only in dense rows.
        self.densifies = bool(fits_dense and (keeps_missing or not tags_of(method).input_tags.sparse))
        is_dense = self.densifies or not sparse.issparse(X)
        self.fills = None if takes_missing and is_dense else self._typical_values(X)

    def encode(self, X: Matrix) -> Matrix:
        codes = {j: column(X, j) for j in self.sizes}
        plain = with_columns(X, {j: (cells == 0).astype(float) for j, cells in codes.items()}).copy()
        values = stored(plain)
        if self.fills is not None:
            fills = self.fills[plain.indices] if sparse.issparse(plain) else self.fills
            np.copyto(values, fills, where=np.isnan(values))
        if codes:
            plain = stack_columns([plain, *(_later_values(codes[j], size) for j, size in self.sizes.items())])
        if self.densifies:
            return dense(plain)
        return plain

    def decode(self, plain: Matrix) -> Matrix:
        """Rows in the original columns. A nominal takes the value that weighs most."""
        start = n_features = plain.shape[1] - sum(size - 1 for size in self.sizes.values())
        codes = {}
        for j, size in self.sizes.items():
            codes[j] = dense(take_columns(plain, [j, *range(start, start + size - 1)])).argmax(axis=1)
            start += size - 1
        X = with_columns(take_columns(plain, range(n_features)), codes)
        values = stored(X)
        is_nominal = np.isin(np.arange(n_features), self.nominal)
        np.rint(values, out=values, where=is_nominal[X.indices] if sparse.issparse(X) else is_nominal)
        return X

    def _typical_values(self, X: Matrix) -> np.ndarray:
        missing = X != X
        known = X.copy()
        np.nan_to_num(stored(known), copy=False)
        counts = X.shape[0] - np.asarray(missing.sum(axis=0)).ravel()
        means = np.asarray(known.sum(axis=0)).ravel() / np.maximum(counts, 1)
        means[self.nominal] = np.rint(means[self.nominal])
        return means


def _later_values(codes: np.ndarray, size: int) -> Matrix:
    rows = np.flatnonzero(codes > 0)
    cells = np.ones(len(rows)), (rows, codes[rows].astype(int) - 1)
    return sparse.csr_matrix(cells, shape=(len(codes), size - 1))


def _was_told_nominals(method: Estimator) -> bool:
    """Its owner gave it column numbers, so it expects the codes."""
    return any(
        last_part(name) == "categorical_features" and not isinstance(value, str | None)
        for name, value in parameters_of(method, deep=True).items()
    )


def _takes_missing(method: Estimator) -> bool:
    """A pipeline's tags do not say, so its steps are asked, up to the first that fills them."""
    for _, step in getattr(method, "steps", [("", method)]):
        if type(step).__module__.startswith("sklearn.impute"):
            break
        if not isinstance(step, str | None) and not tags_of(step).input_tags.allow_nan:
            return False
    return True
