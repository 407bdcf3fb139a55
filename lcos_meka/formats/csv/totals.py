"""A row at the top or bottom that adds up the others, as spreadsheets often have."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa

from lcos_meka.data.cells.numerals import Numerals, plain_numbers
from lcos_meka.formats.csv.sheet import Sheet

_SAYS_TOTAL = re.compile(
    r"\W*((grand |sub)?total(s|e|es)?|sum(me|a)?|gesamt|totaal|итого|合计|合計|总计)\W*", re.I
)
_COLUMNS_TRIED = 4


def without_totals(sheet: Sheet) -> tuple[Sheet, list[str], list[str]]:
    """Skip a row that says that it is the total and adds up. One that does only either is a doubt."""
    notes, doubts = [], []
    for row in (-1, 0):
        if len(sheet.lines) < 4:
            break
        texts = [cells[row].as_py() for cells in sheet.cells]
        says = any(
            _SAYS_TOTAL.fullmatch(text) and cells[1:-1].index(text).as_py() < 0
            for text, cells in zip(texts, sheet.cells, strict=True)
        )
        # A cell of 0 or 1 is too often the sum of the others by chance.
        telling = (j for j, text in enumerate(texts) if re.search(r"[2-9]|\d\d", text))
        sums = [_adds_up(sheet.cells[j], row, says) for j in islice(telling, _COLUMNS_TRIED)]
        matches, misses = sums.count(True), sums.count(False)
        if says and matches:
            notes.append(f"Skipped line {sheet.lines[row]}, which holds the totals of the other rows.")
            others = slice(1, None) if row == 0 else slice(-1)
            original = None if sheet.original is None else sheet.original[others]
            cells = [cells[others] for cells in sheet.cells]
            sheet = replace(sheet, cells=cells, lines=sheet.lines[others], original=original)
        elif says or (matches > misses and len(sheet.lines) >= 10):
            doubts.append(
                f"Line {sheet.lines[row]} looks like a row of totals, but was read as an example. "
                "If it is one, delete it."
            )
    return sheet, notes, doubts


def _adds_up(cells: pa.ChunkedArray, row: int, says_so: bool) -> bool | None:
    """Whether a cell is the sum of the rest of its column, or None if it is no number."""
    row %= len(cells)
    few = Numerals(pa.array([cells[row].as_py(), *cells[1:-1][:50].to_pylist()]))
    marks = [mark for mark in ".," if few.fits[mark][0]]
    if not marks:
        return None
    sizes = np.abs(few.values(marks[0]))
    if not says_so and np.any(sizes[1:] >= sizes[0]):  # Most rows end here, before any long work.
        return False
    plain = plain_numbers(cells)
    readings = map(Numerals(cells.combine_chunks()).values, marks) if plain is None else [plain]
    with np.errstate(all="ignore"):
        return any(
            np.count_nonzero(np.nan_to_num(values)) > 2
            and np.isclose(np.nansum(np.delete(values, row)), values[row], rtol=1e-3, atol=0)
            for values in readings
        )
