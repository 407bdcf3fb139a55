"""A data set as a frame for a writer. A cell that came from a sheet goes back as it was typed."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lcos_meka._utils.resources import check_fits
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.layout import as_table
from lcos_meka.data.matrices import dense
from lcos_meka.data.names import places_of
from lcos_meka.data.table import EXACT_INTEGERS, WEIGHT_COLUMN, Column, Table
from lcos_meka.formats.reading import format_named
from lcos_meka.formats.sheets import csv, excel, json, parquet
from lcos_meka.formats.sheets.sheet import Sheet
from lcos_meka.schema.label_columns import own_columns
from lcos_meka.schema.rewriting import numbers_or_integers, rewritten, with_vectors_gathered
from lcos_meka.schema.texts import text_series, texts_of, unguarded

_WRITERS = {
    "csv": csv.write_csv,
    "excel": excel.write_excel,
    "parquet": parquet.write_parquet,
    "json": json.write_json,
}
_BYTES_PER_CELL = 32


def write_sheet(data: Dataset, path: Path) -> list[str]:
    """Returns notes on what had to change."""
    if isinstance(data.origin.cells, Sheet):
        like = data.origin.cells
    else:
        like = Sheet(pd.DataFrame())
    has_tags = any(name in like.names for name in data.read_by.tag_columns)
    needed = data.without(data.label_names) if has_tags else data
    check_fits(path, _BYTES_PER_CELL * len(data) * len(needed.columns))
    frame = plain_frame(as_table(with_vectors_gathered(needed)))
    if data.origin.cells is like:
        frame = _as_typed(data, like, frame, format_named(path) == "csv")
    notes = []
    if np.any(data.weights != 1):
        name = own_columns(like.names).get(WEIGHT_COLUMN, WEIGHT_COLUMN)
        frame[name] = data.weights
        if data.read_by.decimal == "," and like.is_text and format_named(path) == "csv":
            frame[name] = text_series(texts_of(frame[name])).str.replace(".", ",")
        if name not in like.names:
            notes.append(f"This format has no row weights, so they are in the column {name!r}.")
    if like.header is None and list(frame) != list(like.frame):
        like = replace(like, header={})
        notes.append("The output has a header, so that the added columns are known by their names.")
    write_frame(frame, path, like)
    return notes


def write_frame(frame: pd.DataFrame, path: Path, like: Sheet) -> None:
    kind = format_named(path)
    if kind in ("csv", "excel") and (is_empty := frame.isna().all(axis=1)).any():  # Reading would skip those.
        frame = frame.assign(**{frame.columns[0]: frame.iloc[:, 0].astype(object).mask(is_empty, "?")})
    _WRITERS[str(kind)](frame, path, like)


def plain_frame(table: Table) -> pd.DataFrame:
    columns = zip(table.columns, dense(table.matrix).T, strict=True)
    typed = {column.name: _typed(column, cells) for column, cells in columns}
    return pd.DataFrame(typed, range(len(table.weights)))


def _typed(column: Column, cells: np.ndarray) -> Any:
    if column.kind == "date":
        from lcos_meka.java.arff import zone_offset

        return pd.to_datetime([cell + zone_offset(np.nan_to_num(cell)) for cell in cells], unit="ms")
    if column.kind == "numeric" or column.role == "label":
        return numbers_or_integers(cells)
    codes = np.nan_to_num(cells, nan=-1).astype(int)
    if column.kind == "nominal":
        return pd.Categorical.from_codes(codes, list(column.values))
    return np.array([*column.values, None], dtype=object)[codes]


def clean(cells: pd.Series) -> pd.Series:
    """A CSV file's cells for another format: without the apostrophes, and missing where they are empty."""
    texts = text_series(unguarded(texts_of(cells)), cells.index)
    return texts.mask(texts == "")


def _as_typed(data: Dataset, sheet: Sheet, plain: pd.DataFrame, as_csv: bool) -> pd.DataFrame:
    """The sheet's cells in its order. Columns that it lacks go where they leave the labels at their end."""
    plain = plain.rename(columns=_names_in(sheet, data))
    tags = data.read_by.tag_columns
    columns = {name: cells for name, cells in rewritten(data).items() if name in plain or name in tags}
    if sheet.is_text and not as_csv:
        columns = {name: _from_text(cells, plain.get(name)) for name, cells in columns.items()}
    elif as_csv and not sheet.is_text and data.read_by.decimal:  # Numbers that were text may have commas.
        as_text = [c.name for c in data.features if c.kind == "numeric" and c.name in columns]
        columns |= {name: plain[name] for name in as_text if columns[name].dtype.kind not in "iu"}
    added = {name: cells for name, cells in plain.items() if name not in columns}
    return pd.DataFrame(added | columns if data.columns[0].name in added else columns | added)


def _names_in(sheet: Sheet, data: Dataset) -> dict[str, str]:
    """A later file may spell the schema's names in its own way."""
    names = [column.name for column in data.columns if column.role != "label" or not data.read_by.tag_columns]
    places = zip(names, places_of(sheet.names, names), strict=True)
    return {name: sheet.names[place] for name, place in places if place is not None}


def _from_text(typed: pd.Series, values: pd.Series | None) -> pd.Series:
    """What a CSV file's column was read as, unless that has lost digits."""
    if values is None:
        return clean(typed)
    if not pd.api.types.is_numeric_dtype(values) or not (values.abs() >= EXACT_INTEGERS).any():
        return values
    with suppress(ValueError):
        return clean(typed).astype("int64[pyarrow]")
    if typed.str.fullmatch(r"-?\d{16,}").any():
        return clean(typed)
    return values
