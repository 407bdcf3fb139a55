"""Which lines of a CSV file or a worksheet are titles, the header, or empty."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.cells.sheet import Sheet
from lcos_meka.data.cells.texts import texts_of, unguarded
from lcos_meka.formats.reading import Remarks

HEAD_ROWS = 100
"""How many rows are looked at to find the separator and the header."""
_NUMBER = re.compile(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d+)?")

Head = dict[int, list[str]]
"""The first rows that are not empty, by their lines."""


def under_its_header(grid: pd.DataFrame, path: Path, no_header: bool, remarks: Remarks) -> Sheet:
    """`grid` has every line, with its number as the index."""
    texts = [texts_of(cells) for _, cells in grid.items()]
    is_row = ~_rows_equal_to(texts, [""] * len(texts))
    if empty := grid.index[~is_row].tolist():
        remarks.notes.append(f"Skipped {len(empty)} empty line(s): {_some(empty)}.")
    places = np.flatnonzero(is_row)[:HEAD_ROWS]
    cells = zip(*(column.take(places).to_pylist() for column in texts), strict=True)
    head = dict(zip(grid.index[places].tolist(), map(list, cells), strict=True))
    if titles := count_titles(head, no_header):
        remarks.notes.append(f"Skipped {titles} title line(s) above the header.")
    lines, rows = list(head)[titles:], list(head.values())[titles:]
    if len(rows) < 2 - no_header:
        raise DataError(f"{path} needs a header and at least one row below it.")

    header = [f"column{j + 1}" for j in range(len(texts))]
    n_header_rows = 0
    if not no_header:
        _check_header(rows[0], f"Line {lines[0]} of {path}")
        header, n_header_rows = _with_options(rows, lines, remarks)
        again = _rows_equal_to(texts, list(map(str.strip, rows[0]))) & (grid.index > lines[0])
        if _filled(rows[0]) > 1 and again.any() and not any(map(_NUMBER.fullmatch, rows[0])):
            remarks.notes.append(
                f"Skipped {again.sum()} line(s) that repeat the header: {_some(grid.index[again])}."
            )
            is_row &= ~again
    start = places[titles + n_header_rows]
    frame = grid.iloc[start:] if is_row[start:].all() else grid.iloc[start:][is_row[start:]]
    if not len(frame):
        raise DataError(f"{path} needs a header and at least one row below it.")

    names = [name.strip() for name in unguarded(pa.array(header)).to_pylist()]
    is_used = [(name and not no_header) or _has_cells(texts[j][start:]) for j, name in enumerate(names)]
    used = np.flatnonzero(is_used).tolist()
    typed = [(names[j] or f"Unnamed: {place}", header[j]) for place, j in enumerate(used)]
    check_names([name for name, _ in typed], f"The header in line {lines[0]} of {path}")
    remarks.doubts += [] if no_header else _doubts(rows, lines[0])
    return Sheet(
        frame.iloc[:, used].set_axis(list(dict(typed)), axis=1), header=None if no_header else dict(typed)
    )


def count_titles(head: Head, no_header: bool) -> int:
    """Lines above the table have few cells. So has a survey's header, but rows follow it at once."""
    lines, rows = list(head), list(head.values())
    if no_header or not rows:
        return int(bool(rows) and rows[0][0].startswith("sep="))
    most = max(map(_filled, rows))
    for i, (line, cells) in enumerate(head.items()):
        is_lone = _filled(cells) == 1 < most and cells[0].strip()
        if 2 * _filled(cells) >= most and not is_lone:
            return i
        is_followed = (
            line + 1 in lines and len(cells) == len(head[line + 1]) and 2 * _filled(head[line + 1]) >= most
        )
        if _filled(cells) > 1 and is_followed and not _is_header(rows[i + 1 :], cells):
            return i
    return 0


def _is_header(rows: list[list[str]], above: list[str]) -> bool:
    """Whether the first row could name the columns without the line `above` it."""
    beneath = [cell.strip() for cell, name in zip(rows[0], above, strict=True) if name.strip()]
    return all(beneath) and not any(map(_NUMBER.fullmatch, beneath)) and not _recurring(rows)


def _with_options(rows: list[list[str]], lines: list[int], remarks: Remarks) -> tuple[list[str], int]:
    """The names, and the number of rows that hold them. A survey names a question once above its boxes."""
    header, second, *_ = rows
    named = [j for j, name in enumerate(header) if name.strip()]
    question_of = {j: i for i, end in pairwise([*named, len(header)]) if end > i + 1 for j in range(i, end)}
    boxes = [j for j in question_of if any(cells[j].strip() for cells in rows[1:])]
    # A second row of the header has every option, and nothing beneath the name of a plain column.
    is_second = (
        len(rows) > 2
        and all(re.search(r"[^\W\d]", second[j]) for j in boxes)
        and any(
            second[j].strip() in ("", header[j].strip()) and all(cells[j].strip() for cells in rows[2:])
            for j in named
            if j not in question_of
        )
    )
    options = {j: {cells[j].strip() for cells in rows[1 : 2 if is_second else None]} - {""} for j in boxes}
    questions = {question_of[j] for j in boxes if j not in named and len(options[j]) == 1}
    names = list(header)
    for j in boxes:
        if question_of[j] in questions and len(options[j]) == 1:
            names[j] = f"{header[question_of[j]].strip()}: {min(options[j])}"
    if is_second and questions:
        remarks.notes.append(f"Lines {lines[0]} and {lines[1]} were read as a header of two rows.")
    return names, 1 + bool(is_second and questions)


def check_names(names: Sequence[str], where: str) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise DataError(
            f"{where} repeats {listing(repeated)}. Rename them, or give --no-header if it is a row."
        )


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _has_cells(texts: pa.ChunkedArray) -> bool:
    return bool(texts[0].as_py().strip()) or not _rows_equal_to([texts], [""]).all()


def _rows_equal_to(columns: list[pa.ChunkedArray], texts: list[str]) -> np.ndarray:
    """A mask, for which spaces do not count."""
    equal = np.ones(len(columns[0]) if columns else 0, dtype=bool)
    for cells, text in zip(columns, texts, strict=True):
        if not equal.any():
            break
        left = cells if equal.all() else cells.filter(equal)
        equal[equal.copy()] = pc.equal(pc.utf8_trim_whitespace(left), text).to_numpy()
    return equal


def _some(lines: Sequence[int]) -> str:
    return listing(lines, 5).replace("'", "")


def _check_header(header: list[str], where: str) -> None:
    numbers = [cell.strip() for cell in header if _NUMBER.fullmatch(cell.strip())]
    counts_up = all(n.isdigit() for n in numbers) and all(int(a) < int(b) for a, b in pairwise(numbers))
    if 2 * len(numbers) >= len(header) and not counts_up:  # pandas numbers its unnamed columns.
        raise DataError(
            f"{where} holds numbers where the header should be. Add a row of column names, or give "
            "--no-header, which names the columns column1, column2 and so on."
        )


def _recurring(rows: list[list[str]]) -> list[str]:
    """The first row's cells that are found again below themselves."""
    others = [cells for cells in rows if cells != rows[0]]
    return [
        cell
        for j, cell in enumerate(rows[0])
        if cell.strip() and any([cell] == row[j : j + 1] for row in others)
    ]


def _doubts(rows: list[list[str]], line: int) -> list[str]:
    ticked = {name for name, *cells in zip(*rows, strict=True) if set(cells) == {name, ""}}
    odd = [cell for cell in rows[0] if _NUMBER.fullmatch(cell.strip())]
    odd += [cell for cell in _recurring(rows) if cell not in ticked]
    advice = "If the file has no header, give --no-header."
    return (
        [f"Line {line} was taken as the header, though {listing(odd, 3)} could be data. {advice}"]
        if odd
        else []
    )
