"""A table's cells as they were typed, from a CSV, Excel or Parquet file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.cells.tags import TagStyle

if TYPE_CHECKING:
    import pyarrow as pa

WEIGHT_COLUMN = "lcos_row_weight"
HEAD_ROWS = 200
"""How many rows are looked at to find the separator and the header."""
FORMULA = r"'*[=+\-@\t\r]"
HARMLESS = r"[-+][\d\s.,()/%$€£-]*(\d[eE][-+]?\d+)?"
"""Signed numbers, phone numbers and dashes, which name no function or cell."""
_FORMULA, _HARMLESS = re.compile(FORMULA), re.compile(HARMLESS)
_NUMBER = re.compile(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d+)?")


class Grid(NamedTuple):
    """Columns of text from the header down, with each row's line and the title lines above."""

    columns: list["pa.ChunkedArray"]
    lines: np.ndarray
    titles: list[int]
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Sheet:
    """The cells as a CSV file would hold them, and the style in which to write them back."""

    header: list[str]
    cells: list["pa.ChunkedArray"]
    lines: np.ndarray
    separator: str = ","
    line_end: str = "\r\n"
    encoding: str = "utf-8"
    has_header: bool = True
    decimal_comma: bool = False
    tags: TagStyle | None = None
    labels: np.ndarray | None = None
    """The labels that the cells were read as, with -1 for unknown."""
    declared: Sequence[str] = field(default_factory=tuple)
    """The columns that the file itself declares nominal."""
    original: "pa.Table | None" = None
    """A Parquet file's columns in their own types."""

    @cached_property
    def names(self) -> list[str]:
        return [unguarded(name).strip() or f"Unnamed: {j}" for j, name in enumerate(self.header)]

    def typed(self, name: str, rows: np.ndarray) -> list[str] | None:
        """Some cells of a column, if there is one of this name."""
        names = self.names
        return self.cells[names.index(name)].take(rows).to_pylist() if name in names else None

    def rows_holding(self, name: str, text: str) -> np.ndarray:
        return _rows_where([self.cells[self.names.index(name)]], [text])


def compact_labels(Y: np.ndarray) -> np.ndarray:
    compact = (Y == 1).view(np.int8)
    compact[np.isnan(Y)] = -1
    return compact


def guarded(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


def all_unguarded(texts: "pa.Array") -> "pa.Array":
    """`unguarded` for each text; the same array if none has an apostrophe in front."""
    import pyarrow.compute as pc

    if not pc.any(pc.starts_with(texts, "'")).as_py():
        return texts
    return pc.replace_substring_regex(texts, f"^'({FORMULA})", r"\1", max_replacements=1)


def is_blank(cells: Sequence[str]) -> bool:
    return not any(map(str.strip, cells))


def count_titles(head: list[list[str]], no_header: bool) -> int:
    """How many of the first rows that are not empty stand above the table."""
    if no_header:
        return int(head[0][0].startswith("sep="))
    filled = max(map(_filled, head))
    return next(
        i for i, cells in enumerate(head) if 2 * _filled(cells) >= filled and not len(cells) == 1 < filled
    )


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def sheet_of(grid: Grid, path: Path, no_header: bool) -> tuple[Sheet, list[str], list[str]]:
    """Part the header from the rows. Also returns notes, and doubts that may explain a later error."""
    columns, lines, titles, notes = grid
    notes = [f"Skipped {len(titles)} title line(s) above the header.", *notes] if titles else list(notes)
    blank = _rows_where(columns, [""] * len(columns))
    empty_lines = sorted({*range(1, lines[0] if len(lines) else 0), *lines[blank].tolist()} - set(titles))
    if empty_lines:
        notes.append(f"Skipped {len(empty_lines)} empty line(s): {_some(empty_lines)}.")
    if len(lines) - len(blank) < 2 - no_header:
        raise DataError(f"{path} needs a header and at least one row below it.")

    first_line, skipped = lines[0], blank
    if no_header:
        header = [f"column{j + 1}" for j in range(len(columns))]
    else:
        header = [cells[0].as_py() for cells in columns]
        _check_header(header, f"Line {first_line} of {path}")
        again = _rows_where(columns, [name.strip() for name in header])[1:]
        if _filled(header) > 1 and len(again) and not any(_NUMBER.fullmatch(name) for name in header):
            notes.append(f"Skipped {len(again)} line(s) that repeat the header: {_some(lines[again])}.")
            skipped = np.concatenate([blank, again])
    keep = np.ones(len(lines), dtype=bool)
    keep[skipped], start = False, int(not no_header)
    columns = [cells[start:].filter(keep[start:]) if len(skipped) else cells[start:] for cells in columns]
    used = [j for j, name in enumerate(header) if (name.strip() and not no_header) or _is_used(columns[j])]
    sheet = Sheet(
        [header[j] for j in used],
        [columns[j] for j in used],
        lines[start:][keep[start:]],
        has_header=not no_header,
    )
    if not len(sheet.lines):
        raise DataError(f"{path} needs a header and at least one row below it.")
    check_names(sheet, f"The header in line {first_line} of {path}")
    return sheet, notes, [] if no_header else _doubt_header(sheet, first_line)


def check_names(sheet: Sheet, where: str) -> None:
    if repeated := [name for name, count in Counter(sheet.names).items() if count > 1]:
        raise DataError(
            f"{where} repeats {listing(repeated)}. Rename them, or give --no-header if it is a row."
        )


def _rows_where(columns: list["pa.ChunkedArray"], texts: list[str]) -> np.ndarray:
    """The rows that hold these texts, apart from spaces."""
    import pyarrow.compute as pc

    rows = None
    for cells, text in zip(columns, texts, strict=True):
        same = pc.equal(pc.utf8_trim_whitespace(cells if rows is None else cells.take(rows)), text).to_numpy()
        rows = np.flatnonzero(same) if rows is None else rows[same]
        if not len(rows):
            break
    return np.empty(0, dtype=int) if rows is None else rows


def _is_used(cells: "pa.ChunkedArray") -> bool:
    return (
        bool(cells[0].as_py().strip()) or len(_rows_where([cells], [""])) < len(cells)
        if len(cells)
        else False
    )


def _some(lines: Sequence[int] | np.ndarray) -> str:
    return listing(lines, 5).replace("'", "")


def _check_header(header: list[str], where: str) -> None:
    numbers = [cell.strip() for cell in header if _NUMBER.fullmatch(cell.strip())]
    counts_up = all(n.isdigit() for n in numbers) and all(int(a) < int(b) for a, b in pairwise(numbers))
    if 2 * len(numbers) >= len(header) and not counts_up:  # pandas numbers its unnamed columns.
        raise DataError(
            f"{where} holds numbers where the header should be. Add a row of column names, or give "
            "--no-header, which names the columns column1, column2 and so on."
        )


def _doubt_header(sheet: Sheet, line: int) -> list[str]:
    """A name that is a number, or is found again below itself, may be a cell of the first row."""
    odd = [
        name
        for name, cells in zip(sheet.header, sheet.cells, strict=True)
        if _NUMBER.fullmatch(name.strip()) or (name.strip() and cells[:HEAD_ROWS].index(name).as_py() >= 0)
    ]
    if not odd:
        return []
    return [
        f"Line {line} was taken as the header, though {listing(odd, 3)} could be data. "
        "If the file has no header, give --no-header."
    ]
