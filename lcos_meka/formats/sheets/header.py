"""Which lines of a CSV file or a worksheet are titles, the header, or empty."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.formats.sheets.sheet import Sheet
from lcos_meka.formats.sheets.surveys import count_descriptions, with_options
from lcos_meka.schema.cells import check_names
from lcos_meka.schema.texts import texts_of, unguarded

HEAD_ROWS = 50
"""How many rows are looked at to find the separator and the header."""
_NUMBER = re.compile(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d+)?")

Head = dict[int, list[str]]
"""The first rows that are not empty, by their lines."""


def under_its_header(
    grid: pd.DataFrame,
    path: Path,
    reading: Reading,
    remarks: Remarks,
    widths: Mapping[int, int] | None = None,
) -> Sheet:
    """`grid` has every line, with its number as the index. `widths` count their cells, if those differ."""
    no_header = reading.no_header
    texts = [texts_of(cells) for _, cells in grid.items()]
    is_row = ~_rows_equal_to(texts, [""] * len(texts))
    if empty := grid.index[~is_row].tolist():
        remarks.notes.append(f"Skipped {len(empty)} empty line(s): {_some(empty)}.")
    places = np.flatnonzero(is_row)[:HEAD_ROWS]
    lines = grid.index[places].tolist()
    end = places.max(initial=0) + 1  # Taking from whole columns would copy them.
    head = (cells[:end].to_numpy()[places] for cells in texts)
    rows = list(map(list, zip(*head, strict=True)))
    as_cut = {line: cells[: (widths or {}).get(line)] for line, cells in zip(lines, rows, strict=True)}
    if titles := _count_titles(as_cut, no_header):
        remarks.notes.append(f"Skipped {titles} title line(s) above the header.")
    places = places[titles:]
    lines = lines[titles:]
    rows = rows[titles:]
    if len(rows) < 2 - no_header:
        raise DataError(f"{path} needs a header and at least one row below it.")

    if widths:
        _check_widths(grid[is_row].loc[lines[0] :], widths, no_header, path)

    header = [f"column{j + 1}" for j in range(len(texts))]
    height = 0
    if not no_header:
        header, height = _header(rows, [cells[places[1] :] for cells in texts], lines, path, reading, remarks)
        is_repeat = _rows_equal_to(texts, rows[0]) & (grid.index > lines[0])
        repeats = grid.index[is_repeat].tolist()
        if repeats and _filled(rows[0]) > 1 and not any(map(_NUMBER.fullmatch, rows[0])):
            remarks.notes.append(f"Skipped {len(repeats)} line(s) that repeat the header: {_some(repeats)}.")
            is_row &= ~is_repeat
    start = places[height]
    frame = grid.iloc[start:] if is_row[start:].all() else grid.iloc[start:][is_row[start:]]

    names = [name.strip() for name in unguarded(pa.array(header)).to_pylist()]
    used = [j for j, name in enumerate(names) if (name and not no_header) or _has_cells(texts[j][start:])]
    names = [names[j] or f"Unnamed: {place}" for place, j in enumerate(used)]
    check_names(names, f"The header in line {lines[0]} of {path}")
    if no_header:
        typed = None
    else:
        typed = {name: header[j] for name, j in zip(names, used, strict=True)}
    if (len(used)) != (len(texts)):
        frame = frame.iloc[:, used]
    return Sheet(frame.set_axis(names, axis=1), header=typed)


def _header(
    rows: list[list[str]],
    below: list[pa.ChunkedArray],
    lines: list[int],
    path: Path,
    reading: Reading,
    remarks: Remarks,
) -> tuple[list[str], int]:
    """The names, and how many rows they take."""
    if reading.header or reading.header_rows:
        if not 0 <= reading.header_rows < len(rows):
            raise DataError(
                f"{path} has no row below a header of {reading.header_rows}. Check --header-rows."
            )
        return rows[0], reading.header_rows or 1
    _check_header(rows, lines[0], path, remarks)
    names, height = with_options(rows, below)
    height += count_descriptions(rows[height:], f"Line {lines[height]} of {path}", height)
    if height > 1:
        remarks.notes.append(
            f"Lines {lines[0]} to {lines[height - 1]} were read as the header. --header takes one."
        )
    return names, height


def _check_widths(table: pd.DataFrame, widths: Mapping[int, int], no_header: bool, path: Path) -> None:
    """A line may lack empty cells at the header's end, or have more empty ones."""
    first = table.index[0]
    names = table.iloc[0, : widths[first]].tolist()
    fewest = max(j + 1 for j, name in enumerate(names) if name.strip() or no_header)
    overflows = table.iloc[:, len(names) :].apply(lambda cells: cells.str.strip() != "").any(axis=1)
    for line in table.index[overflows | (table.index.map(widths) < fewest)][:1]:
        raise DataError(
            f"Line {line} of {path} has {widths[line]} cells, but line {first} has {len(names)}. "
            "Mend it and quote any text that holds the separator, or name another --separator."
        )


def _count_titles(head: Head, no_header: bool) -> int:
    """Lines above the table have few cells. So has a survey's header, but rows follow it at once."""
    rows = list(head.values())
    if no_header or not rows:
        return int(bool(rows) and rows[0][0].startswith("sep="))
    most = max(map(_filled, rows))
    for i, (line, cells) in enumerate(head.items()):
        is_lone = _filled(cells) == 1 < most and cells[0].strip()
        if 2 * _filled(cells) >= most and not is_lone:
            return i
        below = head.get(line + 1, [])
        is_followed = len(below) == len(cells) and 2 * _filled(below) >= most
        if _filled(cells) > 1 and is_followed and not _is_header(rows[i + 1 :], cells):
            return i
    return 0


def _is_header(rows: list[list[str]], above: list[str]) -> bool:
    """Whether the first row could name the columns without the line `above` it."""
    beneath = [cell.strip() for cell, name in zip(rows[0], above, strict=True) if name.strip()]
    return all(beneath) and not any(map(_NUMBER.fullmatch, beneath)) and not _recurring(rows)


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _has_cells(texts: pa.ChunkedArray) -> bool:
    return bool(texts[0].as_py().strip()) or not _rows_equal_to([texts], [""]).all()


def _rows_equal_to(columns: list[pa.ChunkedArray], texts: list[str]) -> np.ndarray:
    """A mask, for which spaces alone are an empty text."""
    equal = np.ones(len(columns[0]) if columns else 0, dtype=bool)
    for cells, text in zip(columns, texts, strict=True):
        if not equal.any():
            break
        left = cells if equal.all() else cells.filter(equal)
        if text:
            same = pc.equal(left, text)
        else:
            same = pc.or_(pc.equal(left, ""), pc.utf8_is_space(left))
        equal[equal.copy()] = same.to_numpy()
    return equal


def _some(lines: Sequence[int]) -> str:
    return listing(lines, 5).replace("'", "")


def _check_header(rows: list[list[str]], line: int, path: Path, remarks: Remarks) -> None:
    """A name that is a number, or is found again below itself, may be a cell of the first row."""
    numbers = [cell.strip() for cell in rows[0] if _NUMBER.fullmatch(cell.strip())]
    counts_up = all(n.isdigit() for n in numbers) and all(int(a) < int(b) for a, b in pairwise(numbers))
    if 2 * len(numbers) >= len(rows[0]) and not counts_up:  # pandas numbers its unnamed columns.
        raise DataError(
            f"Line {line} of {path} holds numbers where the header should be. If they name the columns, give "
            "--header. If they are a row, give --no-header, which names them column1, column2 and so on."
        )
    ticked = {name for name, *cells in zip(*rows, strict=True) if set(cells) == {name, ""}}
    if odd := numbers + [cell for cell in _recurring(rows) if cell not in ticked]:
        remarks.doubts.append(
            f"Line {line} was taken as the header, though {listing(odd, 3)} could be data. "
            "If the file has no header, give --no-header."
        )


def _recurring(rows: list[list[str]]) -> list[str]:
    """The first row's cells that are found again below themselves."""
    below = {cell for row in rows if row != rows[0] for cell in enumerate(row)}
    return [text for j, text in enumerate(rows[0]) if text.strip() and (j, text) in below]
