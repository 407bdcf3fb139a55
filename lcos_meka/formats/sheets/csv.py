"""CSV and TSV files. Arrow cuts a regular one, and Python's reader one whose lines differ."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.cells.kinds import Origin
from lcos_meka.data.cells.sheet import Sheet
from lcos_meka.data.cells.texts import guarded, texts_of
from lcos_meka.formats.compression import as_utf8, plain_name, read_bytes, writing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.formats.sheets.header import HEAD_ROWS, count_titles, under_its_header

_HEAD_BYTES = 2**20
_CELLS_AT_ONCE = 2**20
_BYTES_PER_CELL = 24  # Its place among the texts, and its value twice. A row costs two cells more.
_BYTES_PER_PYTHON_CELL = 80
_OTHER_FORMATS = {
    r"[-+\d,.]*(\s+\d+:[-+\d.eE]+)+\s*(#.*)?": "multi-label LIBSVM text. To read it so, give --format libsvm",
    r"__label__\S+ .*": "a fastText file. Save it as CSV, with a column of tags and one of text",
    r'\{\s*".*\}': "JSON Lines. To read it so, give --format json",
}
csv.field_size_limit(2**30)


def read_csv(path: Path, reading: Reading, remarks: Remarks) -> Sheet:
    content = read_bytes(path)
    encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else reading.encoding or "utf-8"
    content = as_utf8(content, path, reading.encoding)
    head = content[: content.find(b"\n", _HEAD_BYTES) + 1 or None]
    if not (reading.format or reading.separator):
        _refuse_other_formats(head, path)
    separator = reading.separator or _separator(head, reading)
    n_cells = _count(content, separator) + 3 * _count(content, "\n")
    check_fits(path, 2 * len(content) + _BYTES_PER_CELL * n_cells)

    is_regular = b'"' not in content or _is_well_quoted(content, separator, r'[^"\r\n]')
    grid = _cut_by_arrow(content, separator, is_regular) if is_regular or separator == "\t" else None
    if grid is None:
        check_fits(path, 3 * len(content) + _BYTES_PER_PYTHON_CELL * n_cells)
        grid = _cut_by_python(content, separator, path, reading.no_header, remarks)
    elif not is_regular:
        remarks.notes.append("Quotes were read as text, since each line is a whole row.")
    return replace(
        under_its_header(grid, path, reading.no_header, remarks),
        origin=Origin("line {}", favours_comma=separator == ";", is_guarded=True),
        separator=separator,
        line_end="\r\n" if b"\r" in head else "\n",
        encoding=encoding,
    )


def _count(content: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord(character)))


def _refuse_other_formats(head: bytes, path: Path) -> None:
    lines = list(filter(None, (line.decode().strip() for line in head.split(b"\n", 20)[:20])))
    for pattern, what in _OTHER_FORMATS.items():
        if 2 * sum(bool(re.fullmatch(pattern, line)) for line in lines) > len(lines):
            raise DataError(f"{path} looks like {what}.")


def _reader(content: bytes, separator: str, **dialect: Any) -> Any:
    lines = io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")
    return csv.reader(lines, delimiter=separator, **dialect)


def _separator(head: bytes, reading: Reading) -> str:
    """The one that cuts most lines into equally many cells. `csv.Sniffer` takes a list's commas for it."""
    if reading.format == "tsv":
        return "\t"
    scores = {",": (1.5, False, 0)}  # One line shows nothing.
    for separator, quote in [*((mark, '"') for mark in ",;\t|"), ("\t", None)]:
        if separator.encode() in head:
            rows = islice(_reader(head, separator, quotechar=quote, skipinitialspace=True), HEAD_ROWS)
            for width, count in Counter(len(cells) for cells in rows if len(cells) > 1).items():
                # Without a header, decimal commas cut the rows as evenly as the true separator does.
                score = (count, reading.no_header and separator != ",", width)
                scores[separator] = max(score, scores.get(separator, score))
    return max(scores, key=scores.__getitem__)


def _is_well_quoted(content: bytes, separator: str, inside: str) -> bool:
    """Arrow takes any quoting without complaint, and an unclosed quote would swallow rows."""
    mark = rf"\x{ord(separator):02x}"
    padding = "" if separator == " " else " *"
    cell = rf'("({inside}|"")*"|{padding}([^" {mark}\r\n][^{mark}\r\n]*)?)'
    offsets = pa.py_buffer(np.array([0, len(content)], dtype=np.int64))
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(content)])  # No copy.
    return bool(pc.match_substring_regex(whole, rf"\A({cell}[{mark}\r\n])*{cell}\z")[0].as_py())


def _cut_by_arrow(content: bytes, separator: str, is_quoted: bool) -> pd.DataFrame | None:
    """None unless each line is one row, of as many cells as the first."""
    quote = '"' if is_quoted else None
    first = next(_reader(content, separator, quotechar=quote), None) or [""]
    types = {str(j): pa.string() for j in range(len(first))}
    block_size = max(2**21, len(content) // 8)
    with suppress(pa.ArrowInvalid):
        table = arrow_csv.read_csv(
            pa.BufferReader(content),
            arrow_csv.ReadOptions(use_threads=False, block_size=block_size, column_names=list(types)),
            arrow_csv.ParseOptions(delimiter=separator, quote_char=quote or False, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(check_utf8=False, column_types=types),
        )
        return table.to_pandas(types_mapper=pd.ArrowDtype).set_axis(pd.RangeIndex(1, len(table) + 1))
    return None


def _cut_by_python(
    content: bytes, separator: str, path: Path, no_header: bool, remarks: Remarks
) -> pd.DataFrame:
    """A line may lack empty cells at its end, or have more, and a quoted cell may go on over several."""
    if separator != " " and not _is_well_quoted(content, separator, '[^"]'):
        ends = rf"[^\x{ord(separator):02x}\r\n]"
        content = re.sub(rf'(?<!{ends}) *("[^"]*(?:""[^"]*)*") *(?!{ends})'.encode(), rb"\1", content)
    rows = dict(_rows_by_line(content, separator, remarks))
    filled = {line: cells for line, cells in rows.items() if any(map(str.strip, cells))}
    head = dict(islice(filled.items(), HEAD_ROWS))
    lines = list(filled)[count_titles(head, no_header) :]
    first = rows[lines[0]] if lines else [""]
    fewest = max((j + 1 for j, cell in enumerate(first) if cell.strip() or no_header), default=0)
    for line in lines:
        if len(rows[line]) < fewest or any(map(str.strip, rows[line][len(first) :])):
            raise DataError(
                f"Line {line} of {path} has {len(rows[line])} cells, but line {lines[0]} has {len(first)}. "
                f"Mend it and quote any text that holds {separator!r}, or name another --separator."
            )
    even = ((cells + [""] * len(first))[: len(first)] for cells in rows.values())
    return pd.DataFrame(even, list(rows), dtype=pd.ArrowDtype(pa.string()))


def _rows_by_line(content: bytes, separator: str, remarks: Remarks) -> Iterator[tuple[int, list[str]]]:
    reader, line = _reader(content, separator, strict=True), 1
    continued = {}
    try:
        for cells in reader:
            yield line, cells
            if further := reader.line_num - line:
                looks_like_rows = "".join(cells).count(separator) == further * (len(cells) - 1)
                continued[line, reader.line_num] = looks_like_rows
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(f"The row at line {line} has a stray quote ({error}). Mend it.") from None
    if continued:
        start, end = min(continued)
        count = sum(last - first for first, last in continued)
        advice = " They look like rows. If they are, mend the quotes." if all(continued.values()) else ""
        remarks.notes.append(
            f"{count} line(s) continue a quoted cell and give no row, as in lines {start} to {end}.{advice}"
        )


def write_csv(frame: pd.DataFrame, path: Path, like: Sheet) -> None:
    """In the style of its sheet, except that a .tsv file always has tabs and a .csv file never."""
    separators = {".tsv": "\t", ".csv": like.separator.replace("\t", ",")}
    separator = separators.get(plain_name(path).suffix.lower(), like.separator)
    own = {name: texts_of(cells) for name, cells in like.frame.items()} if like.origin.is_guarded else {}
    table = pa.table({name: guarded(texts_of(cells), own.get(name)) for name, cells in frame.items()})
    names = guarded(pa.chunked_array([table.column_names])).to_pylist()
    with writing(path, like.encoding) as stream:
        writer = csv.writer(stream, delimiter=separator, lineterminator=like.line_end)
        try:
            if like.header is not None:
                writer.writerow(map(like.header.get, frame.columns, names) if own else names)
            for batch in table.to_batches(_CELLS_AT_ONCE // len(names) + 1):
                writer.writerows(zip(*(cells.to_numpy(False) for cells in batch.columns), strict=True))
        except UnicodeEncodeError as error:
            message = f"{path} cannot be written as {like.encoding}: {error}. Write .xlsx or .arff."
            raise DataError(message) from None
