"""A sampler's rows on their way back, in the types of the X and y that were given."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lcos_meka._utils.types import TableLike
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.origin import Origin
from lcos_meka.data.table import EXACT_INTEGERS
from lcos_meka.schema.arrays import array_like, label_values
from lcos_meka.schema.cells import Frame
from lcos_meka.schema.frames import as_frame, frame_like, unnamed_frame
from lcos_meka.schema.inputs import tag_cells, tags_of
from lcos_meka.schema.rewriting import rewritten


def features_like(given: TableLike, data: Dataset, source_rows: np.ndarray) -> TableLike:
    """`data.X`. Each row takes its other cells from one of the `source_rows`."""
    frame = unnamed_frame(given) if _has_long_integers(given) else as_frame(given)
    if frame is None:
        return array_like(given, data.X, data.features)
    origin = Origin(cells=Frame.of(frame), lines=source_rows)
    return frame_like(given, rewritten(replace(data.without(data.label_names), origin=origin)))


def _has_long_integers(X: Any) -> bool:
    is_integer = isinstance(X, np.ndarray) and X.dtype.kind in "iu"
    return is_integer and max(float(X.max()), -float(X.min())) >= EXACT_INTEGERS


def labels_like(given: Any, Y: np.ndarray, source_rows: np.ndarray) -> TableLike:
    """Y, with -1 for absent if that was so."""
    cells = tag_cells(given)
    if cells is not None:
        frame = rewritten(tags_of(cells).with_rows(source_rows, Y[:, :0], Y))
        if isinstance(given, list | tuple):
            return type(given)(frame.iloc[:, 0])
        return frame_like(given, frame)
    if np.any((given.tocsr().data if sparse.issparse(given) else label_values(given)) == -1):
        Y = np.where(Y == 0, -1, Y)
    if not hasattr(given, "columns"):
        return array_like(given, Y, ())
    frame = pd.DataFrame(as_frame(given))
    columns = {name: pd.Series(Y[:, j]).astype(dtype) for j, (name, dtype) in enumerate(frame.dtypes.items())}
    return frame_like(given, pd.DataFrame(columns))
