"""A table's rows as points, in each of the ways in which two rows can be alike. Dates take no part."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix, beside, by_density, dense, stored, take_columns, tidy, unit_rows

_MOST_DENSE_COLUMNS = 200
_MOST_DEVIATIONS = 4  # So that a few outliers do not make all other rows look alike.
_OF_A_NOMINAL = 0.7  # Two values then lie as far apart as a deviation.
_FEWEST_FINE_VALUES = 20
_FINE_COLUMNS = range(3, 33)
_HALF_OF_THE_CELLS = 0.73
_HASHED_TERMS = 2**18
_LOOKED_AT_CHARACTERS = 2000  # Copies show in a text's beginning, so the rest is not read.
_SPELLED_CHARACTERS = 300
# With longer "words" the script has no spaces, and runs of characters stand in for them.
_CHARACTERS_OF_A_WORD = 15


class View(NamedTuple):
    """`points` has a row for each row of the table."""

    name: str
    """What is compared, for a note."""
    points: Matrix
    largest_radius: float = 0.9
    """How far apart copies may lie, as a share of the usual distance."""


def number_view(data: Dataset) -> View | None:
    """Numbers, nominals, categories and lists. One column alone repeats by its nature, and has no view."""
    others = [data.cells(column) for column in data.sources if column.content in ("category", "list")]
    if len(data.features) + len(others) < 2:
        return None
    nominal = [j for j, column in enumerate(data.features) if len(column.values) > 2]
    numeric = np.setdiff1d(np.arange(len(data.features)), nominal)
    parts = [_scaled(take_columns(data.X, numeric))] if len(numeric) else []
    if codes := [*dense(take_columns(data.X, nominal)).T, *others]:
        hot = _OF_A_NOMINAL * _one_hot(codes)
        parts.append(hot if hot.shape[1] > _MOST_DENSE_COLUMNS else hot.toarray())
    return View("their features", reduce(beside, parts))


def cell_view(data: Dataset) -> View | None:
    """Which of many possible values a row has. Copies share most, however far off a mistyped cell is."""
    if not _FINE_COLUMNS.start <= len(data.features) <= _MOST_DENSE_COLUMNS:
        return None
    fine = [cells for cells in dense(data.X).T if _is_fine(cells)][: _FINE_COLUMNS.stop]
    if len(fine) >= _FINE_COLUMNS.start:
        return View("most of their cells", _one_hot(fine), _HALF_OF_THE_CELLS)
    return None


def text_view(data: Dataset) -> View | None:
    """Words and pairs of them; or runs of four characters, for sequences and scripts without spaces."""
    from sklearn.feature_extraction.text import HashingVectorizer

    if not data.text_columns:
        return None
    parts = []
    for column in data.text_columns:
        places, texts = pd.factorize(data.texts(column))
        starts = [text[:_LOOKED_AT_CHARACTERS] for text in texts]
        hashing = HashingVectorizer(n_features=_HASHED_TERMS, binary=True, norm=None, alternate_sign=False)
        if sum(map(len, starts)) > _CHARACTERS_OF_A_WORD * sum(text.count(" ") + 1 for text in starts):
            hashing.set_params(analyzer="char", ngram_range=(4, 4))
            starts = [text[:_SPELLED_CHARACTERS] for text in starts]
        else:
            hashing.set_params(ngram_range=(1, 2), token_pattern=r"\w+")
        parts.append(hashing.transform(starts)[places])
    return View("their text", unit_rows(tidy(sum(parts))))


def _scaled(X: Matrix) -> Matrix:
    """Standard scores; or, for the counts of a wide sparse table, rows of one length."""
    X = by_density(X) if X.shape[1] > _MOST_DENSE_COLUMNS else dense(X)
    if sparse.issparse(X):
        np.nan_to_num(stored(X), copy=False)
        X.data /= np.maximum(dense(abs(X).max(axis=0)).ravel(), 1e-100)[X.indices]
        return unit_rows(X)
    is_known = ~np.isnan(X)
    counts = np.maximum(is_known.sum(axis=0), 1)
    scores = np.where(is_known, X, 0.0)
    scores /= np.maximum(np.abs(scores).max(axis=0, initial=0), 1e-100)  # Huge numbers have no square.
    is_flag = ((scores == 0) | (scores == 1)).all(axis=0)  # Scaled up, flags would part rows into cells.
    scores -= scores.sum(axis=0) / counts
    scores *= is_known
    spreads = np.sqrt(np.einsum("ij,ij->j", scores, scores) / counts)
    scores /= np.where(is_flag, 1, np.maximum(spreads, 1e-14))
    return scores.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS, out=scores)


def _is_fine(cells: np.ndarray) -> bool:
    """Whether two rows seldom have the same value."""
    sizes = np.bincount(pd.factorize(cells, use_na_sentinel=False)[0])
    return bool(_FEWEST_FINE_VALUES * (sizes @ sizes) <= len(cells) ** 2)


def _one_hot(columns: Sequence[np.ndarray]) -> Matrix:
    codes = np.column_stack([pd.factorize(cells, use_na_sentinel=False)[0] for cells in columns])
    ends = np.cumsum(codes.max(axis=0) + 1)
    codes[:, 1:] += ends[:-1]
    starts = np.arange(len(codes) + 1) * len(columns)
    return sparse.csr_matrix((np.ones(codes.size), codes.ravel(), starts), (len(codes), ends[-1]))
