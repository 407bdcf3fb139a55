"""CSV text into cells, however a spreadsheet saved it. Arrow cuts; this says which lines are rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.resources import check_fits
from lcos_meka.formats.csv.sheet import HEAD_ROWS, Grid, count_titles, is_blank
from lcos_meka.formats.reading import Reading

_SEPARATORS = ",;\t|"
_HEAD_BYTES = 2**20
_BYTES_PER_CELL = 24  # Its place among the texts, and its value twice. A row costs two cells more.
_LIBSVM_LINE = re.compile(rb"[-+\d,.]*(\s+\d+:[-+\d.eE]+)+\s*(#.*)?")
csv.field_size_limit(2**30)


@dataclass(frozen=True)
class _Dialect:
    separator: str
    quoted: bool = True

    def records(self, content: bytes, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
        """Each record with its first line. This is too slow for more than the head or an error's place."""
        reader = csv.reader(
            io.TextIOWrapper(io.BytesIO(content), "utf-8", "replace", newline=""),
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=not strict and self.separator != " ",
            strict=strict,
        )
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise DataError(f"The row at line {line} has a stray quote ({error}). Mend it.") from None

    def head(self, content: bytes) -> list[tuple[int, list[str]]]:
        end = content.find(b"\n", _HEAD_BYTES) + 1 or len(content)
        records = self.records(content[:end])
        return list(islice((record for record in records if not is_blank(record[1])), HEAD_ROWS))


def cut(content: bytes, path: Path, reading: Reading) -> tuple[Grid, str]:
    """The cells of UTF-8 text, and the separator that parts them."""
    _refuse_libsvm(content, path)
    separator = reading.separator or ("\t" if reading.format == "tsv" else _separator(content, reading))
    dialect, notes = _Dialect(separator), []
    if b'"' in content:
        content, dialect = _settle_quotes(content, dialect)
        notes += [] if dialect.quoted else ["Quotes were read as text, since each line is a whole row."]
    head = dialect.head(content)
    if not head:
        return Grid([], np.empty(0, dtype=int), [], notes), separator
    titles = count_titles([cells for _, cells in head], reading.no_header)
    first_line, first = head[min(titles, len(head) - 1)]
    named = max(j for j, cell in enumerate(first) if cell.strip()) + 1
    width = max(len(first), Counter(len(cells) for _, cells in head[titles:] or head).most_common(1)[0][0])
    n_lines = _count(content, "\n" if b"\n" in content else "\r") + 1
    check_fits(path, 2 * len(content) + _BYTES_PER_CELL * (_count(content, separator) + 3 * n_lines))

    start = 0
    for line_end in islice(re.finditer(rb"\r\n|\r|\n", content), first_line - 1):
        start = line_end.end()
    body = _Body(dialect, width, len(first) if reading.no_header and len(first) == width else named)
    columns = body.cut(memoryview(content)[start:])
    lines = first_line + np.arange(len(columns[0]), dtype=np.int32)
    if dialect.quoted and b'"' in content and lines[-1] < n_lines - content.endswith((b"\n", b"\r")):
        inner = np.zeros(len(lines), dtype=np.int32)
        for cells in columns:
            inner += pc.count_substring_regex(cells, r"\r\n|\r|\n").to_numpy()
        lines[1:] += np.cumsum(inner, dtype=np.int32)[:-1]
        notes += _swallowed_rows(columns, inner, lines, separator)
    for extra in columns[len(first) :]:
        if (row := pc.index(pc.equal(pc.utf8_trim_whitespace(extra), ""), False).as_py()) >= 0:
            body.misfits.append((row, width))
    if body.misfits:
        row, count = min(body.misfits)
        raise DataError(
            f"Line {lines[row]} of {path} has {count} cells, but line {first_line} has {len(first)}. "
            f"Mend it and quote any text that holds {separator!r}, or name another --separator."
        )
    return Grid(columns, lines, [line for line, _ in head[:titles]], notes), separator


def _count(content: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord(character)))


class _Body:
    """Cuts the lines from the header on. A line may lack empty cells at its end, or have more."""

    def __init__(self, dialect: _Dialect, width: int, fewest: int) -> None:
        self._dialect, self._width, self._fewest = dialect, width, fewest
        self._uneven: dict[int, list[str]] = {}
        self.misfits: list[tuple[int, int]] = []

    def cut(self, content: memoryview) -> list[pa.ChunkedArray]:
        names = [str(j) for j in range(self._width)]
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(content),
                arrow_csv.ReadOptions(
                    use_threads=False, block_size=max(2**21, len(content) // 8), column_names=names
                ),
                arrow_csv.ParseOptions(
                    delimiter=self._dialect.separator,
                    quote_char='"' if self._dialect.quoted else False,
                    newlines_in_values=self._dialect.quoted,
                    ignore_empty_lines=False,
                    invalid_row_handler=self._take_uneven,
                ),
                arrow_csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.string())),
            )
        except pa.ArrowInvalid as error:
            raise DataError(f"A row is longer than the limit of 2 MiB ({error}). Shorten it.") from None
        if self._uneven:
            added = pa.table(list(zip(*self._uneven.values(), strict=True)), schema=table.schema)
            is_added = np.zeros(len(table) + len(added), dtype=bool)
            is_added[list(self._uneven)] = True
            order = np.where(is_added, len(table) + np.cumsum(is_added), np.cumsum(~is_added)) - 1
            table = pa.concat_tables([table, added]).take(order)
        return table.columns

    def _take_uneven(self, row: arrow_csv.InvalidRow) -> str:
        _, cells = next(self._dialect.records(row.text.encode(), strict=True), (0, []))
        if not is_blank(cells) and (len(cells) < self._fewest or not is_blank(cells[self._width :])):
            self.misfits.append((row.number - 1, len(cells)))
        self._uneven[row.number - 1] = (cells + [""] * self._width)[: self._width]
        return "skip"


def _separator(content: bytes, reading: Reading) -> str:
    """The one that cuts most of the first rows into equally many cells."""

    def regularity(separator: str) -> tuple[int, bool, int]:
        heads = [_Dialect(separator, quoted).head(content) for quoted in {True, separator != "\t"}]
        widths = [Counter(len(cells) for _, cells in head if len(cells) > 1) for head in heads]
        count, width = max(((n, w) for found in widths for w, n in found.items()), default=(0, 0))
        if 2 * count <= len(heads[0]) and count < 2:
            return 0, False, 0
        # Without a header, decimal commas cut the rows as evenly as the true separator does.
        return count, reading.no_header and separator != ",", width

    present = [separator for separator in _SEPARATORS if separator.encode() in content[:_HEAD_BYTES]]
    scores = {separator: regularity(separator) for separator in present}
    return max(scores, key=scores.__getitem__) if any(score[0] for score in scores.values()) else ","


def _settle_quotes(content: bytes, dialect: _Dialect) -> tuple[bytes, _Dialect]:
    """Arrow takes any quoting without complaint, and an unclosed quote would swallow rows. So check it."""
    mark = rf"\x{ord(dialect.separator):02x}"

    def well_quoted(inside: str) -> bool:
        bare = rf'[^"{mark}\r\n][^{mark}\r\n]*' if spaced else rf' *([^" {mark}\r\n][^{mark}\r\n]*)?'
        cell = rf'("({inside}|"")*"|{bare}|)'
        offsets = pa.py_buffer(np.array([0, len(content)], dtype=np.int64))
        whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(content)])
        return bool(pc.match_substring_regex(whole, rf"\A({cell}[{mark}\r\n])*{cell}\z")[0].as_py())

    spaced, within_a_line = dialect.separator == " ", r'[^"\r\n]'
    if well_quoted(within_a_line if dialect.separator == "\t" else '[^"]'):
        return content, dialect
    if dialect.separator == "\t":
        widths = [line.count(b"\t") for line in content.splitlines() if line.strip()]
        below_titles = widths[next((i for i, width in enumerate(widths) if width), 0) :]
        if len(set(below_titles)) == 1:
            return content, _Dialect("\t", quoted=False)
    if not spaced:  # Spaces around a quoted cell are dropped.
        quoted_cell = rf'(?<![^{mark}\r\n]) *("[^"]*(?:""[^"]*)*") *(?![^{mark}\r\n])'
        content = re.sub(quoted_cell.encode(), rb"\1", content)
    if not well_quoted('[^"]'):
        for _ in dialect.records(content, strict=True):  # This raises at the first fault.
            pass
    return content, dialect


def _swallowed_rows(
    columns: list[pa.ChunkedArray], inner: np.ndarray, lines: np.ndarray, separator: str
) -> list[str]:
    """Account for the lines that lie inside quoted cells."""
    if not len(rows := np.flatnonzero(inner)):
        return []
    marks = sum(pc.count_substring(cells.take(rows), separator).to_numpy() for cells in columns)
    like_rows = rows[marks == inner[rows] * (len(columns) - 1)]
    row = like_rows[0] if len(like_rows) else rows[0]
    advice = " They look like rows. If they are, mend the quotes." if len(like_rows) else ""
    place = f"lines {lines[row]} to {lines[row] + inner[row]}"
    return [f"{inner.sum()} line(s) continue a quoted cell and so give no row, as in {place}.{advice}"]


def _refuse_libsvm(content: bytes, path: Path) -> None:
    lines = content[:_HEAD_BYTES].split(b"\n", 20)[:20]
    if 2 * sum(bool(_LIBSVM_LINE.fullmatch(line)) for line in lines) > len(list(filter(None, lines))):
        raise DataError(f"{path} looks like multi-label LIBSVM text. To read it so, give --format libsvm.")
