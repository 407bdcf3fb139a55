"""A survey's header, which names a question once above all of its boxes, or has codes above the questions."""

import re
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from lcos_meka._utils.errors import DataError
from lcos_meka.data.table import MISSING_WORDS

_FEWEST_ROWS_BELOW = 5
_SORTS = {"number": r"[-+$€£]?\d[-+\d\s.,:/eET%]*", "question": r".*\?.*", "word": r"\S+", "phrase": r".+"}


def with_options(rows: list[list[str]], columns: list[pa.ChunkedArray]) -> tuple[list[str], int]:
    """The names, as "question: option" for a box, and the number of rows that hold them.

    `rows` are the first ones from the header on, and `columns` have all the cells below it.
    """
    header = [name.strip() for name in rows[0]]
    named = [j for j, name in enumerate(header) if name]
    spans = [range(start, end) for start, end in pairwise([*named, len(header)])]
    texts = {j: _distinct(columns[j]) for span in spans if len(span) > 1 for j in span}
    questions = [span for span in spans if any(texts[j] for j in span[1:])]
    boxes = [j for span in questions for j in span if texts[j]]
    has_two_rows = bool(boxes) and _is_second_row(rows, boxes, set(named).difference(boxes))
    if has_two_rows:
        texts = {j: {rows[1][j].strip()} - {""} for j in texts}
    names = list(rows[0])
    for span in (span for span in questions if any(len(texts[j]) == 1 for j in span[1:])):
        for j in (j for j in span if len(texts[j]) == 1):
            names[j] = f"{header[span.start]}: {min(texts[j])}"
    return names, 1 + has_two_rows


def _distinct(cells: pa.ChunkedArray) -> set[str]:
    return set(pc.unique(pc.utf8_trim_whitespace(cells)).to_pylist()) - {""}


def _is_second_row(rows: list[list[str]], boxes: list[int], plain: set[int]) -> bool:
    """It has a word for every box, and nothing new in a column that all the rows below it fill."""
    header, second, *below = ([cell.strip() for cell in row] for row in rows)
    has_options = all(any(map(str.isalpha, second[j])) for j in boxes)
    has_gap = any(second[j] in ("", header[j]) and all(row[j] for row in below) for j in plain)
    return bool(below) and has_options and has_gap


def count_descriptions(rows: list[list[str]], first: str, height: int) -> int:
    """How many of the first rows describe the columns, as questions or units do, and are no examples."""
    counts = (count for count in (2, 1) if len(rows) >= count + _FEWEST_ROWS_BELOW)
    for count in counts:
        odd = [_odd_cells(row, rows[count:]) for row in rows[:count]]
        if all(len(cells) > 1 and any("number" in sorts for _, sorts in cells) for cells in odd):
            return count
        if count == 1 and (len(odd[0]) > 1 or any(_sort(cell) == "question" for cell, _ in odd[0])):
            raise DataError(
                f"{first} may describe the columns, as {odd[0][0][0]!r} seems to. If it does, give "
                f"--header-rows={height + 1}. If it is a row, give --header-rows={height}."
            )
    return 0


def _odd_cells(row: list[str], below: list[list[str]]) -> list[tuple[str, set[str]]]:
    """Those of a sort that none beneath them is, with the sorts that are. An example's row has none."""
    odd = []
    for cell, *beneath in zip(row, *below, strict=True):
        sort = _sort(cell)
        if sort == "number" or (sort and cell in beneath):
            return []
        sorts = set(map(_sort, beneath)) - {""}
        is_free_text = "phrase" in sorts and len(set(beneath)) > len(beneath) / 2
        if sort and sorts and sort not in sorts and not is_free_text:
            odd.append((cell, sorts))
    return odd


def _sort(cell: str) -> str:
    cell = "" if cell.strip().lower() in MISSING_WORDS else cell.strip()
    return next((sort for sort, pattern in _SORTS.items() if re.fullmatch(pattern, cell, re.DOTALL)), "")
