"""Parquet files, with the index and the categories that pandas keeps in them."""

from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.cells.sheet import Sheet
from lcos_meka.data.cells.texts import texts_of
from lcos_meka.formats.compression import check_size, read_bytes, writing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.formats.sheets.header import check_names

_BYTES_PER_CELL = 32
_ROWS_AT_ONCE = 2048


def read_parquet(path: Path, _reading: Reading, _remarks: Remarks) -> Sheet:
    try:
        file = parquet.ParquetFile(pa.BufferReader(read_bytes(path)))
        check_fits(path, _BYTES_PER_CELL * file.metadata.num_rows * file.metadata.num_columns)
        batches, size = [], 0
        for batch in file.iter_batches(_ROWS_AT_ONCE):  # No size in the file counts a repeated text.
            batches.append(batch)
            check_size(path, size := size + batch.nbytes)
    except (pa.ArrowException, OSError) as error:
        raise DataError(f"{path} is not a whole Parquet file ({error}). Check what it is.") from None
    table = pa.Table.from_batches(batches, file.schema_arrow)
    check_names(table.column_names, str(path))
    table = table.cast(
        pa.schema(f.with_type(pa.string()) if f.type == pa.string_view() else f for f in table.schema)
    )
    frame = table.to_pandas(types_mapper=_pandas_type, ignore_metadata=True)
    about = file.schema_arrow.pandas_metadata or {}
    declared = {
        column.get("field_name")
        for column in about.get("columns", ())
        if column["pandas_type"] == "categorical"
    }
    frame = frame.astype(dict.fromkeys(declared.intersection(frame), "category"))
    index = tuple(name for name in frame if name in about.get("index_columns", ()))
    return Sheet(frame.set_axis(frame.index + 1), index=index)


def _pandas_type(kind: pa.DataType) -> Any:
    return None if pa.types.is_dictionary(kind) else pd.ArrowDtype(kind)


def write_parquet(frame: pd.DataFrame, path: Path, like: Sheet) -> None:
    table = pa.table({name: _column(cells) for name, cells in frame.items()})
    layout = table[:0].to_pandas()
    if index := [name for name in like.index if name in frame]:
        layout = layout.set_index(index).rename_axis([None if n.startswith("__index_") else n for n in index])
    about = pa.Schema.from_pandas(layout, preserve_index=bool(index)).metadata
    with writing(path) as stream:
        parquet.write_table(table.replace_schema_metadata(about), stream)


def _column(cells: pd.Series) -> Any:
    try:
        return pa.array(cells)
    except (pa.ArrowException, OverflowError):  # Only text holds cells of several types.
        return texts_of(cells)
