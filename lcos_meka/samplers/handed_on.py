"""Which rows a sampler added to arrays and frames, and their weights.

Those have no place for either, and a Pipeline hands on nothing else. So the latest outputs are remembered,
without their cells, and known again by their labels, or by their rows if those were shuffled or split.
"""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.lineage import Lineage
from lcos_meka.data.kinship.marks import checksum

_MOST_OUTPUTS = 32  # Enough for the folds of a search, without keeping every output for ever.


class _Output(NamedTuple):
    labels: tuple[int, str]
    sums: np.ndarray
    lineage: Lineage
    weights: np.ndarray


_outputs: deque[_Output] = deque(maxlen=_MOST_OUTPUTS)


def remember(result: Dataset) -> None:
    if result.lineage is not None and result.lineage.added.any():
        _outputs.appendleft(_Output(_labels(result), _sums(result), result.lineage, result.weights))


def recalled(data: Dataset, with_weights: bool = True) -> Dataset:
    """With the lineage and the weights that its rows had, if they are a sampler's output."""
    if not _outputs or data.lineage is not None:
        return data
    labels = _labels(data)
    sums = _sums(data)
    for output in tuple(_outputs):
        rows = np.arange(len(data)) if output.labels == labels else _places(sums, output.sums)
        if rows is not None and output.lineage.added[rows].any():
            if with_weights and np.all(data.weights == 1):
                weights = output.weights[rows]
            else:
                weights = data.weights
            return replace(data, lineage=output.lineage[rows], weights=weights)
    return data


def _labels(data: Dataset) -> tuple[int, str]:
    """They outlast any step that changes the features."""
    return len(data), checksum(data.Y)


def _sums(data: Dataset) -> np.ndarray:
    """For each row a weighted sum of its cells, which hardly another row has."""
    X = data.X
    Y = data.Y
    factors = np.random.default_rng(0).random(X.shape[1] + Y.shape[1])
    of_X = factors[: X.shape[1]]
    of_Y = factors[X.shape[1] :]
    if sparse.issparse(X):
        sums = X @ of_X
    else:
        sums = np.einsum("ij,j->i", np.ascontiguousarray(X), of_X)
    return sums + np.einsum("ij,j->i", np.ascontiguousarray(Y), of_Y)


def _places(sums: np.ndarray, of_output: np.ndarray) -> np.ndarray | None:
    """The first row of the output that equals each row, if every row has one."""
    if len(sums) > len(of_output) or not (np.isnan(sums[0]) or sums[0] in of_output):
        return None
    firsts = np.flatnonzero(~pd.Index(of_output).duplicated())
    found = pd.Index(of_output[firsts]).get_indexer(sums)
    if np.all(found >= 0):
        return firsts[found]
    return None
