"""Where rows came from. Learners need none of it: it serves to write them back as they were typed."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from lcos_meka._utils.records import Record

if TYPE_CHECKING:
    from lcos_meka.schema.cells import Frame


@dataclass(frozen=True, eq=False)
class Origin:
    relation: str = "data"
    """ARFF's name for the data, which may hold MEKA's options."""
    files: tuple[Path, ...] = ()
    """Those that were read, which `save` will not write over."""
    cells: "Frame | None" = None
    """A sheet's or a frame's own."""
    lines: np.ndarray | None = None
    """Each row's place in `cells`."""
    sparse_rows: np.ndarray | None = None
    """Which rows ARFF writes in its sparse form; by default all those of a sparse matrix."""
    parts: tuple[str, ...] = ()
    """Those of a file that keeps its training and test rows apart, if nobody chose among them."""

    def take(self, rows: Any) -> "Origin":
        by_row = {"lines": self.lines, "sparse_rows": self.sparse_rows}
        taken: Record = {name: part[rows] for name, part in by_row.items() if part is not None}
        return replace(self, **taken)

    def without_cells(self) -> "Origin":
        """For rows whose columns are no longer the file's."""
        return replace(self, cells=None, lines=None)
