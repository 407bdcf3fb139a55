"""A file's cells as they were typed, which a `Dataset` keeps so that they go back so."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lcos_meka.data.cells.kinds import Origin
from lcos_meka.data.cells.rewriting import frame_like, spellings, with_cells, with_written
from lcos_meka.data.cells.texts import holds_text
from lcos_meka.data.matrices import dense
from lcos_meka.data.table import Column

if TYPE_CHECKING:
    from lcos_meka.data.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Sheet:
    frame: pd.DataFrame
    """Its index has each row's line. A CSV file's cells are all text."""
    origin: Origin = field(default_factory=Origin)
    header: dict[str, str] | None = field(default_factory=dict)
    """How each name was typed; None for a file without a header."""
    separator: str = ","
    line_end: str = "\r\n"
    encoding: str = "utf-8"
    index: tuple[str, ...] = ()
    """The columns that were a pandas index."""

    features: tuple[Column, ...] = ()
    X: np.ndarray | None = None
    labels: np.ndarray | None = None
    """With `features` and `X`, what the cells were read as. An unknown label is -1."""

    def read_as(self, data: "Dataset") -> "Sheet":
        return replace(self, features=data.features, X=data.X.copy(), labels=_compact(data.Y))

    def describes(self, data: "Dataset") -> bool:
        """Whether the data still has the features and labels that were read."""
        return self.labels is not None and (self.features, self.labels.shape[1]) == (
            data.features,
            data.Y.shape[1],
        )

    def rows_of(self, data: "Dataset") -> pd.DataFrame:
        """Each row starts as the line that it came from. Only cells whose values differ are written anew."""
        rows = data.sheet_rows
        assert rows is not None and self.X is not None and self.labels is not None
        frame = frame_like(self.frame, self.features, self.X, dense(data.X), rows, self.origin.decimal or ".")
        labels = _compact(data.Y)
        differs = labels != self.labels[rows]
        if data.tags:
            changed = differs.any(axis=1)
            written = list(map(data.tags.write, data.Y[changed]))
            for j, name in enumerate(data.tags.columns):
                frame[name] = with_written(frame[name], changed, [cells[j] for cells in written])
            return frame
        names = data.label_names
        own = [spellings(self.frame[name], codes) for name, codes in zip(names, self.labels.T, strict=True)]
        # Where a column never has a value, it is written as another column has it.
        shared: dict[float, Any] = (
            {-1: "?", 0: "0", 1: "1"} if holds_text(frame[names[0]]) else {-1: None, 0: 0, 1: 1}
        )
        shared |= {code: cell for spelled in own for code, cell in spelled.items()}
        for name, spelled, codes, changed in zip(names, own, labels.T, differs.T, strict=True):
            cells = [spelled.get(code, shared[code]) for code in codes[changed].tolist()]
            frame[name] = with_cells(frame[name], changed, cells)
        return frame


def _compact(Y: np.ndarray) -> np.ndarray:
    compact = (Y == 1).view(np.int8)
    compact[np.isnan(Y)] = -1
    return compact
