"""Parquet files, with the index and the categories that pandas keeps in them."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.resources import check_fits
from lcos_meka.formats.compression import check_size, writing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.formats.sheets.sheet import Sheet
from lcos_meka.schema.cells import check_names
from lcos_meka.schema.frames import from_arrow, to_arrow

_BYTES_PER_CELL = 32  # About what reading takes, for the check that a file fits in memory.
_ROWS_AT_ONCE = 2048


def read_parquet(content: bytes, path: Path, _reading: Reading, _remarks: Remarks) -> Sheet:
    try:
        file = parquet.ParquetFile(pa.BufferReader(content))
        check_fits(path, _BYTES_PER_CELL * file.metadata.num_rows * file.metadata.num_columns)
        batches = []
        size = 0
        for batch in file.iter_batches(_ROWS_AT_ONCE):  # No size in the file counts a repeated text.
            batches.append(batch)
            check_size(path, size := size + batch.nbytes)
    except (pa.ArrowException, OSError) as error:
        raise DataError(f"{path} is not a whole Parquet file ({error}). Check what it is.") from None
    table = pa.Table.from_batches(batches, file.schema_arrow)
    check_names(table.column_names, str(path))
    frame = from_arrow(table)
    index = []
    for part in (table.schema.pandas_metadata or {}).get("index_columns", ()):
        if isinstance(part, dict):  # One that counts up is in the metadata alone.
            numbers = range(part["start"], part["stop"], part["step"])
            name = part["name"] or "__index_level_0__"
            if (
                name in frame
                or len(numbers) != len(frame)
                or (numbers == range(len(frame)) and not part["name"])
            ):
                continue
            frame[name] = numbers
            part = name
        index += [part] if part in frame else []
    return Sheet(frame.set_axis(frame.index + 1), index=tuple(index))


def write_parquet(frame: pd.DataFrame, path: Path, like: Sheet) -> None:
    table = to_arrow(frame)
    layout = table[:0].to_pandas()
    if index := [name for name in like.index if name in frame]:
        layout = layout.set_index(index).rename_axis([None if n.startswith("__index_") else n for n in index])
    about = pa.Schema.from_pandas(layout, preserve_index=bool(index)).metadata
    with writing(path) as stream:
        parquet.write_table(table.replace_schema_metadata(about), stream)
