"""Rows on their way back: in the kinds of X and y that were given, and in a file's own columns."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from lcos_meka.data.arrays import as_frame, holds_tags, holds_texts, is_frame, label_values
from lcos_meka.data.cells import vectors
from lcos_meka.data.conform import conform
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import provenance_cells
from lcos_meka.data.matrices import column, dense, take_columns, with_columns
from lcos_meka.data.table import EXACT_INTEGERS


def features_like(given: Any, data: Dataset, source_rows: np.ndarray) -> Any:
    """`data.X` in the kind that was `given`. Each row takes its other cells from one of the `source_rows`."""
    if is_frame(given):
        from lcos_meka.data.cells.rewriting import frame_like

        before = conform(given, data.features, by_name=True, owner="the sampler")
        frame = frame_like(given, data.features, before, data.X, source_rows)
        cells = provenance_cells(data.full_lineage)
        return frame.assign(**{name: cells[name] for name in cells if name in given.columns})
    if hasattr(given, "to_frame"):
        return features_like(as_frame(given), data, source_rows).iloc[:, 0].rename(given.name)
    if holds_texts(given) or _has_long_integers(given):
        frame = features_like(as_frame(given), data, source_rows)
        cells = frame.to_numpy(dtype=None if frame.dtypes.nunique() == 1 else object)
        return cells.ravel() if np.ndim(given) == 1 else cells
    X = with_columns(
        data.X,
        {
            j: np.append(feature.codes, np.nan)[np.nan_to_num(column(data.X, j), nan=-1).astype(int)]
            for j, feature in enumerate(data.features)
            if feature.codes
        },
    )
    X = X.astype(np.float32) if getattr(given, "dtype", None) == np.float32 else X
    return type(given)(X) if sparse.issparse(given) else X


def _has_long_integers(X: Any) -> bool:
    is_integer = isinstance(X, np.ndarray) and X.dtype.kind in "iu"
    return is_integer and max(float(X.max()), -float(X.min())) >= EXACT_INTEGERS


def labels_like(given: Any, Y: np.ndarray) -> Any:
    """Y in the kind that was `given`, and with -1 for absent if that was so."""
    if holds_tags(given):
        from lcos_meka.data.cells.rewriting import tags_like

        return tags_like(given, Y)
    if sparse.issparse(given):
        return type(given)(
            (np.where(Y == 0, -1, Y) if np.any(given.tocsr().data == -1) else Y).astype(given.dtype)
        )
    if np.any(label_values(given) == -1):
        Y = np.where(Y == 0, -1, Y)
    if is_frame(given):
        import pandas as pd

        columns = {j: pd.Series(Y[:, j]).astype(dtype) for j, dtype in enumerate(given.dtypes)}
        return pd.DataFrame(columns).set_axis(given.columns, axis=1)
    return Y.astype(np.asarray(given).dtype)


def with_vectors_gathered(data: Dataset) -> Dataset:
    """Each vector's numbers go back into one cell, which is written anew only if they have changed."""
    places = vectors.vector_places(data.features)
    sources = [source for source in data.columns if source.name in places]
    if not sources:
        return data
    carried, rewritten = data.carried.copy(), {}
    for source in sources:
        texts, numbers = data.texts(source), dense(take_columns(data.X, places[source.name]))
        as_read = vectors.read_vectors(texts, source.name, numbers.shape[1])
        changed = np.flatnonzero((np.abs(numbers - as_read) > 0).any(axis=1))
        texts[changed] = [vectors.vector_text(numbers[row]) for row in changed]
        place_of = {text: place for place, text in enumerate(dict.fromkeys(filter(None, texts)))}
        carried[:, data.carried_place(source)] = [place_of.get(text, np.nan) for text in texts]
        rewritten[source.name] = replace(source, values=tuple(place_of))
    own = [j for j, feature in enumerate(data.features) if feature.made_of != "vector"]
    columns = tuple(rewritten.get(c.name, c) for c in data.columns if c.made_of != "vector")
    return replace(data, X=take_columns(data.X, own), columns=columns, carried=carried)
