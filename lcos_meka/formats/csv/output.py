"""A data set as rows of text, and as a CSV or TSV file. A cell that came from a sheet goes back as typed."""

import csv
import math
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from lcos_meka._utils.atomic import replacing
from lcos_meka._utils.errors import DataError
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import chunks, dense
from lcos_meka.data.table import Column, number_text
from lcos_meka.formats.compression import opener, plain_name
from lcos_meka.formats.csv.sheet import WEIGHT_COLUMN, Sheet, compact_labels, guarded

_CELLS_AT_ONCE = 2**20


def write_csv(data: Dataset, path: Path) -> list[str]:
    """In the style of its sheet, except that a .tsv file always has tabs and a .csv file never."""
    cells, like = cells_of(data), data.sheet or Sheet([], [], np.empty(0))
    suffix, separator = plain_name(path).suffix.lower(), like.separator
    separator = "\t" if suffix == ".tsv" else "," if (suffix, separator) == (".csv", "\t") else separator
    with (
        replacing(path) as temporary,
        opener(path)(temporary, "wt", encoding=like.encoding, newline="") as stream,
    ):
        writer = csv.writer(stream, delimiter=separator, lineterminator=like.line_end)
        try:
            writer.writerows([cells.header] if cells.has_header else [])
            for columns in cells.batches():
                writer.writerows(zip(*columns, strict=True))
        except UnicodeEncodeError as error:
            raise DataError(
                f"{path} cannot be written as {like.encoding}: {error}. Write .xlsx or .arff."
            ) from None
    return cells.notes


def cell_text(column: Column, value: float) -> str:
    if math.isnan(value):
        return ""
    if column.kind == "date":
        from lcos_meka.java.arff import zone_offset

        moment = datetime(1970, 1, 1) + timedelta(milliseconds=value + zone_offset(value))
        return moment.isoformat(sep=" ").removesuffix(" 00:00:00")
    if column.kind != "numeric":
        return guarded(column.values[int(value)])
    return str(int(value)) if 1e16 <= abs(value) < 2**64 else number_text(value)  # Integers stay integers.


def cells_of(data: Dataset) -> "Cells":
    return _TypedCells(data) if _has_its_sheet(data) else Cells(data)


def _has_its_sheet(data: Dataset) -> bool:
    """Whether the data came from a sheet, and still has the columns that it had there."""
    if data.sheet is None or data.sheet.labels.shape[1] != data.Y.shape[1]:
        return False
    return {*data.feature_names, *(() if data.sheet.tags else data.label_names)} <= set(data.sheet.names)


class Cells:
    """A data set's header and cells as text. `numeric` says which columns hold numbers."""

    def __init__(self, data: Dataset) -> None:
        self._data, self._weighted = data, bool(np.any(data.weights != 1))
        self.header = [guarded(column.name) for column in data.columns]
        self.numeric = [column.kind == "numeric" or column.role == "label" for column in data.columns]
        self.has_header, self.notes = True, []
        if self._weighted:
            self.header.append(WEIGHT_COLUMN)
            self.numeric.append(True)
            self.notes.append(f"This format has no row weights, so they are in the column {WEIGHT_COLUMN!r}.")

    def batches(self) -> Iterator[list[list[str]]]:
        """Some rows at a time, as a list of cells for each column."""
        for rows in chunks(len(self._data), _CELLS_AT_ONCE / len(self._data.columns)):
            columns = self._columns(self._data.take(rows))
            # A row of empty cells would be skipped on reading.
            for row in (row for row, text in enumerate(columns[0]) if not text.strip()):
                if not any(cells[row].strip() for cells in columns):
                    columns[self._place_for_unknown()][row] = "?"
            yield columns

    def _place_for_unknown(self) -> int:
        return int(self._data.positions("label")[0])

    def _columns(self, part: Dataset) -> list[list[str]]:
        table = part.to_table()
        columns = [_texts(c, values) for c, values in zip(table.columns, dense(table.matrix).T, strict=True)]
        return [*columns, _texts(Column(""), part.weights)] if self._weighted else columns


class _TypedCells(Cells):
    """Each row starts as the line that it came from. Only cells whose values differ are written anew."""

    def __init__(self, data: Dataset) -> None:
        super().__init__(data)
        self._sheet: Sheet = data.sheet
        self._place = {name: j for j, name in enumerate(self._sheet.names)}
        self._added = [c for c in data.columns if c.role == "carried" and c.name not in self._place]
        self._adds_weights = self._weighted and WEIGHT_COLUMN not in self._place
        # Added columns go where they leave labels at either end, and the weights, in place.
        self._at = (
            0 if self._added[:1] == [data.columns[0]] else len(self._place) - (WEIGHT_COLUMN in self._place)
        )
        self._before = self._as_read()
        self._label_spellings = self._spellings()

        numeric = {c.name for c in data.columns if c.kind == "numeric"} | {WEIGHT_COLUMN}
        self.header = self._arranged(self._sheet.header, [c.name for c in self._added], WEIGHT_COLUMN)
        self.numeric = self._arranged(
            [name in numeric for name in self._place], [True] * len(self._added), True
        )
        self.has_header = self._sheet.has_header or len(self.header) > len(self._place)
        self.notes = self.notes if self._adds_weights else []
        if self.has_header and not self._sheet.has_header:
            self.notes.append("The output has a header, so that the added columns are known by their names.")

    def _arranged(self, own: list, added: list, weights: object) -> list:
        return [*own[: self._at], *added, *own[self._at :], *([weights] if self._adds_weights else [])]

    def _place_for_unknown(self) -> int:
        tags = self._sheet.tags
        place = self._place[tags.column if tags else self._data.label_names[0]]
        return place + len(self._added) if place >= self._at else place

    def _as_read(self) -> dict[str, np.ndarray]:
        """The values of the sheet's features and carried cells, by column name."""
        from lcos_meka.data.conform import recode
        from lcos_meka.formats.csv.columns import sheet_table

        columns = [c for c in self._data.columns if c.role != "label" and c.name in self._place]
        positions = [self._place[c.name] for c in columns]
        as_numbers = {"feature": "numeric", "carried": "ignore"}
        stated = {
            self._place[c.name]: as_numbers[c.role] if c.kind == "numeric" else "verbatim" for c in columns
        }
        table = sheet_table(self._sheet, stated, "," if self._sheet.decimal_comma else ".", positions)[0]
        return {
            wanted.name: recode(table.matrix[:, j], given, wanted)[0]
            for j, (given, wanted) in enumerate(zip(table.columns, columns, strict=True))
        }

    def _spellings(self) -> list[dict[int, str]]:
        """How each label column writes 0, 1 and unknown (-1); where it never does, how another one does."""
        if self._sheet.tags or self._sheet.labels is None:
            return []
        own, shared = [], {-1: "?", 0: "0", 1: "1"}
        for name, values in zip(self._data.label_names, self._sheet.labels.T, strict=True):
            seen, rows = np.unique(values, return_index=True)
            own.append(dict(zip(seen.tolist(), self._sheet.typed(name, rows) or (), strict=True)))
            shared |= own[-1]
        return [shared | spelled for spelled in own]

    def _columns(self, part: Dataset) -> list[list[str]]:
        sheet, rows = self._sheet, part.sheet_rows
        assert rows is not None and sheet.labels is not None
        columns = [cells.take(rows).to_pylist() for cells in sheet.cells]
        carried = [c for c in part.columns if c.role == "carried"]
        values = {
            c.name: v
            for c, v in zip([*part.features, *carried], [*dense(part.X).T, *part.carried.T], strict=True)
        }
        for column in (c for c in (*part.features, *carried) if c.name in self._place):
            old, new = self._before[column.name][rows], values[column.name]
            changed = np.flatnonzero((old != new) & ~(np.isnan(old) & np.isnan(new)))
            cells = columns[self._place[column.name]]
            for row, text in zip(changed.tolist(), self._new_texts(column, new[changed]), strict=True):
                cells[row] = text

        labels = compact_labels(part.Y)
        differs = labels != sheet.labels[rows]
        if sheet.tags:
            for row in np.flatnonzero(differs.any(axis=1)).tolist():
                columns[self._place[sheet.tags.column]][row] = guarded(sheet.tags.write(part.Y[row]))
        else:
            names = part.label_names
            for row, j in np.argwhere(differs).tolist():
                columns[self._place[names[j]]][row] = self._label_spellings[j][labels[row, j]]

        weights = self._new_texts(Column(WEIGHT_COLUMN), part.weights) if self._weighted else []
        if WEIGHT_COLUMN in self._place and WEIGHT_COLUMN not in values:
            columns[self._place[WEIGHT_COLUMN]] = weights or ["1"] * len(part)
        return self._arranged(columns, [_texts(c, values[c.name]) for c in self._added], weights)

    def _new_texts(self, column: Column, values: np.ndarray) -> list[str]:
        """Numbers get the file's decimal mark and the column's unit."""
        from lcos_meka.data.cells.numerals import unit_of

        texts = _texts(column, values)
        if column.kind != "numeric" or not texts:
            return texts
        example = np.flatnonzero(~np.isnan(self._before.get(column.name, np.empty(0))))[:1]
        before, after = unit_of("".join(self._sheet.typed(column.name, example) or ()))
        mark = "," if self._sheet.decimal_comma else "."
        return [text and before + text.replace(".", mark) + after for text in texts]


def _texts(column: Column, values: np.ndarray) -> list[str]:
    distinct, inverse = np.unique(values, return_inverse=True)
    return np.array([cell_text(column, value) for value in distinct.tolist()], dtype=object)[inverse].tolist()
