"""From a file's bytes to its cells, and from cells to typed columns."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lcos_meka.data.cells.kinds import Origin, read_columns
from lcos_meka.data.table import Table
from lcos_meka.formats.compression import as_utf8, read_bytes
from lcos_meka.formats.csv.cutting import cut
from lcos_meka.formats.csv.sheet import WEIGHT_COLUMN, Sheet, all_unguarded, sheet_of
from lcos_meka.formats.reading import Reading


def read_csv(path: Path, reading: Reading) -> tuple[Sheet, list[str], list[str]]:
    """The cells of a CSV or TSV file, notes, and doubts that may explain a later error."""
    content = read_bytes(path)
    has_mark = content.startswith(codecs.BOM_UTF8)
    content = as_utf8(content, path, reading.encoding)
    grid, separator = cut(content, path, reading)
    sheet, notes, doubts = sheet_of(grid, path, reading.no_header)
    line_end = "\r\n" if b"\r" in content else "\n"
    encoding = "utf-8-sig" if has_mark else reading.encoding or "utf-8"
    return replace(sheet, separator=separator, line_end=line_end, encoding=encoding), notes, doubts


def sheet_table(
    sheet: Sheet, stated: Mapping[int, str], decimal: str | None, positions: Sequence[int] | None = None
) -> tuple[Table, str, list[str]]:
    """The sheet's columns, or those at `positions`, with their decimal mark and notes."""
    names = sheet.names
    weighted = positions is None and names[-1] == WEIGHT_COLUMN
    positions = range(len(names)) if positions is None else positions
    kinds = {j: "nominal" for j in positions if names[j] in sheet.declared} | dict(stated)
    origin = Origin(lambda row: f"line {sheet.lines[row]}", decimal, sheet.separator == ";", all_unguarded)
    columns, matrix, mark, notes = read_columns(
        [names[j] for j in positions],
        [sheet.cells[j] for j in positions],
        {place: kinds[j] for place, j in enumerate(positions) if j in kinds},
        origin,
    )
    weights = np.ones(len(sheet.lines))
    if weighted and columns[-1].kind == "numeric":
        columns, weights, matrix = columns[:-1], matrix[:, -1].copy(), matrix[:, :-1]
    return Table("data", tuple(columns), matrix, weights, np.zeros(len(weights), dtype=bool)), mark, notes
