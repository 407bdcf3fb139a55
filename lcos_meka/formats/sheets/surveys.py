"""A survey's header, which names a question once, above all of its boxes."""

from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc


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
