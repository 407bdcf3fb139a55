"""Parquet files. Their cells are read as text, so that one rule serves them and CSV files."""

import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from lcos_meka._utils.atomic import replacing
from lcos_meka._utils.errors import DataError
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.cells.numerals import Numerals
from lcos_meka.data.dataset import Dataset
from lcos_meka.formats.compression import opener, read_bytes
from lcos_meka.formats.csv.output import cells_of
from lcos_meka.formats.csv.sheet import (
    FORMULA,
    HARMLESS,
    Sheet,
    all_unguarded,
    check_names,
    guarded,
    unguarded,
)
from lcos_meka.formats.reading import Reading

_BYTES_PER_CELL = 48


def read_parquet(path: Path, reading: Reading) -> tuple[Sheet, list[str], list[str]]:
    try:
        file = parquet.ParquetFile(pa.BufferReader(read_bytes(path)))
        about = file.metadata
        unpacked = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
        check_fits(path, 2 * unpacked + _BYTES_PER_CELL * about.num_rows * about.num_columns)
        table = file.read()
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, OSError) as error:
        raise DataError(f"{path} is not a whole Parquet file ({error}). Check what it is.") from None
    if not table.num_rows or not table.num_columns:
        raise DataError(f"{path} has no rows. Add some.")
    sheet = Sheet(
        [guarded(name) for name in table.column_names],
        [_as_text(cells) for cells in table.columns],
        np.arange(1, table.num_rows + 1),
        declared=[field.name.strip() for field in table.schema if pa.types.is_dictionary(field.type)],
        original=table,
    )
    check_names(sheet, str(path))
    return sheet, [], []


def _as_text(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type):
        wide = cells.cast(pa.float64()) if pa.types.is_floating(cells.type) else cells
        return wide.cast(pa.string()).fill_null("")
    try:
        texts = cells.cast(pa.string()).fill_null("")
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):  # Lists, structures and bytes.
        values = cells.to_pylist()
        as_json = ["" if v is None else json.dumps(v, ensure_ascii=False, default=str) for v in values]
        return pa.chunked_array([as_json], pa.string())
    risky = pc.and_not(
        pc.match_substring_regex(texts, f"^{FORMULA}"), pc.match_substring_regex(texts, f"^{HARMLESS}$")
    )
    return pc.if_else(risky, pc.binary_join_element_wise("'", texts, ""), texts)


def write_parquet(data: Dataset, path: Path) -> list[str]:
    """A column that came from Parquet keeps its type, unless new rows do not fit it."""
    cells, sheet = cells_of(data), data.sheet
    batches = [[pa.array(texts, pa.string()) for texts in columns] for columns in cells.batches()]
    nominal = {column.name for column in data.features if column.kind == "nominal"}
    columns = {}
    for j, name in enumerate(map(unguarded, cells.header)):
        texts, column = pa.chunked_array([batch[j] for batch in batches], pa.string()), None
        if sheet is not None and sheet.original is not None and name in sheet.original.column_names:
            as_read = sheet.cells[sheet.original.column_names.index(name)].take(data.sheet_rows)
            column = _like(sheet.original[name].take(data.sheet_rows), as_read, texts)
        if column is None and cells.numeric[j]:
            column = _numbers(texts, "," if sheet is not None and sheet.decimal_comma else ".")
        if column is None:
            column = _plain(texts).dictionary_encode() if name in nominal else _plain(texts)
        columns[name] = column
    with replacing(path) as temporary, opener(path)(temporary, "wb") as stream:
        parquet.write_table(pa.table(columns), stream)
    return cells.notes


def _like(
    original: pa.ChunkedArray, as_read: pa.ChunkedArray, texts: pa.ChunkedArray
) -> pa.ChunkedArray | None:
    if texts.equals(as_read):
        return original
    with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError, pa.ArrowTypeError, ValueError):
        if pa.types.is_nested(original.type):
            values = [json.loads(text) if text else None for text in texts.to_pylist()]
            return pa.chunked_array([values], original.type)
        return _plain(texts).cast(original.type)
    return None


def _numbers(texts: pa.ChunkedArray, mark: str) -> pa.ChunkedArray:
    """Whole numbers if all are. Long integers among fractions stay text, which alone holds both."""
    trimmed = pc.utf8_trim_whitespace(texts)
    with suppress(pa.ArrowInvalid):
        return _plain(trimmed).cast(pa.int64())
    if pc.any(pc.match_substring_regex(trimmed, r"^-?\d{16,}$")).as_py():
        values = Numerals(trimmed.combine_chunks()).values(mark).tolist()
        if any(
            t.lstrip("-").isdigit() and int(t) != v for t, v in zip(trimmed.to_pylist(), values, strict=True)
        ):
            return _plain(texts)
    return pa.chunked_array([pa.array(Numerals(trimmed.combine_chunks()).values(mark), from_pandas=True)])


def _plain(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Empty cells as nulls, and no apostrophe before what a spreadsheet would run."""
    return pc.if_else(pc.equal(texts, ""), None, all_unguarded(texts))
