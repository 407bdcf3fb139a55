"""New rows, whose features are made only for the batch that is asked for."""

from collections.abc import Iterator

from lcos_meka._utils.progress import track
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix, beside, chunks
from lcos_meka.features.step import FeatureStep
from lcos_meka.schema.user_table import user_table

ROWS_AT_ONCE = 4096


class RowsToAnswer:
    def __init__(self, rows: Dataset, step: FeatureStep | None, as_table: bool) -> None:
        self._own = user_table(rows) if as_table else rows.X
        self._step = step
        self._cells = None if step is None else step.cells_of(rows)

    def __len__(self) -> int:
        return int(self._own.shape[0])

    def encoded(self, rows: slice) -> Matrix:
        if self._step is None or self._cells is None:
            return self._own[rows]
        return beside(self._own[rows], self._step.made_from(self._cells.take(rows)))

    def batches(self, *, is_whole: bool) -> Iterator[tuple[slice, Matrix]]:
        pieces = chunks(len(self), len(self) if is_whole else ROWS_AT_ONCE)
        for rows in track(pieces, "Predicting" if len(pieces) > 1 else None):
            yield rows, self.encoded(rows)
