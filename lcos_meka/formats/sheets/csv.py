"""CSV and TSV files, which Arrow cuts into cells."""

import codecs
import csv
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute as pc
from pyarrow import csv as arrow_csv

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.resources import check_fits
from lcos_meka._utils.system import csv_encoding
from lcos_meka.formats.compression import as_utf8, plain_name, writing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.formats.sheets import quoting
from lcos_meka.formats.sheets.header import HEAD_ROWS, under_its_header
from lcos_meka.formats.sheets.sheet import Sheet
from lcos_meka.schema.texts import guarded, texts_of

_CELLS_AT_ONCE = 2**20
_BYTES_PER_CELL = 24  # Its place among the texts, and its value twice. A row costs two cells more.
_OTHER_FORMATS = {
    r"[-+\d,.]*(\s+\d+:[-+\d.eE]+)+\s*(#.*)?": "multi-label LIBSVM text. To read it so, give --format libsvm",
    r"__label__\S+ .*": "a fastText file. Save it as CSV, with a column of tags and one of text",
    r'\{\s*".*\}': "JSON Lines. To read it so, give --format json",
}


def read_csv(content: bytes, path: Path, reading: Reading, remarks: Remarks) -> Sheet:
    if content.startswith(codecs.BOM_UTF8):
        encoding = "utf-8-sig"
    else:
        encoding = reading.encoding or "utf-8"
    content = as_utf8(content, path, reading.encoding)
    head = re.match(rb"(?:[^\r\n]*[\r\n]*){0,%d}" % (4 * HEAD_ROWS), content)[0]  # type: ignore[index]
    if not (reading.format or reading.separator):
        _refuse_other_formats(head, path)
    separator, width = _separator_and_width(head, reading)
    n_lines = int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord("\n")))
    check_fits(path, 2 * len(content) + _BYTES_PER_CELL * (width + 2) * n_lines)
    content, is_quoted = quoting.standard(content, separator, remarks)
    grid, widths = _grid(content, separator, width, is_quoted)
    if len(grid) < n_lines:
        lines = quoting.first_lines(grid, separator, remarks)
        grid = grid.set_axis(lines)
        widths = {lines[row - 1]: count for row, count in widths.items()}
    return replace(
        under_its_header(grid, path, reading, remarks, widths),
        is_text=True,
        favours_comma=separator == ";",
        separator=separator,
        line_end="\r\n" if b"\r" in head else "\n",
        encoding=encoding,
    )


def _refuse_other_formats(head: bytes, path: Path) -> None:
    lines = list(filter(None, (line.decode().strip() for line in head.split(b"\n", 20)[:20])))
    for pattern, what in _OTHER_FORMATS.items():
        if 2 * sum(bool(re.fullmatch(pattern, line)) for line in lines) > len(lines):
            raise DataError(f"{path} looks like {what}.")


def _separator_and_width(head: bytes, reading: Reading) -> tuple[str, int]:
    """The one that cuts most lines into equally many cells. `csv.Sniffer` takes a list's commas for it."""
    stated = reading.separator or ("\t" if reading.format == "tsv" else None)
    scores = {(stated or ",", 1): (1.5 * (stated is None), False, 0)}  # One line shows nothing.
    for separator in (mark for mark in stated or ",;\t|" if mark.encode() in head):
        for lines in quoting.without_quoted_cells(head, separator):
            widths = Counter(line.count(separator.encode()) + 1 for line in lines.splitlines())
            for width, count in widths.items():
                # Without a header, decimal commas cut the rows as evenly as the true separator does.
                score = (count * (width > 1), reading.no_header and separator != ",", width)
                scores[separator, width] = max(score, scores.get((separator, width), score))
    return max(scores, key=scores.__getitem__)


def _grid(content: bytes, separator: str, width: int, is_quoted: bool) -> tuple[pd.DataFrame, dict[int, int]]:
    """Every row by its number from 1, and the widths of those that have not the usual one."""
    odd: list[arrow_csv.InvalidRow] = []

    def cut(text: bytes, n_cells: int) -> pd.DataFrame:
        types = {str(j): pa.string() for j in range(n_cells)}
        quote = '"' if is_quoted else False
        table = arrow_csv.read_csv(
            pa.BufferReader(text or b"\n"),
            arrow_csv.ReadOptions(
                use_threads=False, block_size=max(2**21, len(text) // 8), column_names=list(types)
            ),
            arrow_csv.ParseOptions(
                delimiter=separator,
                quote_char=quote,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(check_utf8=False, column_types=types),
        )
        return table.to_pandas(types_mapper=pd.ArrowDtype)

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        odd.append(row)
        return "skip"

    grid = cut(content, width)
    widths = {row.number: row.actual_columns for row in odd}
    numbers = pd.RangeIndex(1, len(grid) + len(odd) + 1)
    if not odd:
        return grid.set_axis(numbers), {}
    widest = max(width, *widths.values())
    check_fits(
        f"A table of {len(numbers):,} lines and {widest:,} cells", _BYTES_PER_CELL * widest * len(numbers)
    )
    padded = "".join(f"{row.text}{separator * (widest - row.actual_columns)}\n" for row in odd)
    parts = [cut(padded.encode(), widest).set_axis(list(widths)), grid.set_axis(numbers.drop(list(widths)))]
    return pd.concat(parts).sort_index().fillna(""), dict.fromkeys(numbers, width) | widths


def write_csv(frame: pd.DataFrame, path: Path, like: Sheet) -> None:
    """In the style of its sheet, except that a .tsv file always has tabs and a .csv file never."""
    separators = {".tsv": "\t", ".csv": like.separator.replace("\t", ",")}
    separator = separators.get(plain_name(path).suffix.lower(), like.separator)
    if like.is_text:
        own = {name: texts_of(cells) for name, cells in like.frame.items()}
    else:
        own = {}
    table = pa.table({name: guarded(texts_of(cells), own.get(name)) for name, cells in frame.items()})
    names = guarded(pa.chunked_array([table.column_names])).to_pylist()
    is_ascii = "".join(names).isascii() and all(map(_is_ascii, table.columns))
    with writing(path, like.encoding or csv_encoding(is_ascii)) as stream:
        writer = csv.writer(stream, delimiter=separator, lineterminator=like.line_end)
        try:
            if like.header is not None:
                writer.writerow(map(like.header.get, frame.columns, names) if own else names)
            for batch in table.to_batches(_CELLS_AT_ONCE // len(names) + 1):
                writer.writerows(zip(*(cells.to_numpy(False) for cells in batch.columns), strict=True))
        except UnicodeEncodeError as error:
            message = f"{path} cannot be written as {like.encoding}: {error}. Write .xlsx or .arff."
            raise DataError(message) from None


def _is_ascii(texts: pa.ChunkedArray) -> bool:
    return bool(pc.all(pc.string_is_ascii(texts), min_count=0).as_py())
