"""A first or last line that adds up the others."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd

from lcos_meka.formats.reading import Remarks
from lcos_meka.formats.sheets.sheet import Sheet
from lcos_meka.schema.numerals import Numerals, plain_numbers
from lcos_meka.schema.texts import text_of, texts_of

_SAYS_TOTAL = re.compile(
    r"\W*((grand |sub)?total(s|e|es)?|sum(me|a)?|gesamt|totaal|итого|合计|合計|总计)\W*", re.I
)
_COLUMNS_TRIED = 4


def without_totals(sheet: Sheet, remarks: Remarks) -> Sheet:
    """Skip a row that says that it is the total and adds up. One that does only either is a doubt."""
    frame = sheet.frame
    columns = {name: sheet[j].given for j, name in enumerate(sheet.names)}
    for row in (-1, 0):
        if len(frame) < 4:
            break
        texts = {name: text_of(cells.array[row]) for name, cells in columns.items()}
        says = any(
            _SAYS_TOTAL.fullmatch(text) and texts_of(columns[name])[1:-1].index(text).as_py() < 0
            for name, text in texts.items()
        )
        # A cell of 0 or 1 is too often the sum of the others by chance.
        telling = (name for name, text in texts.items() if re.search(r"[2-9]|\d\d", text))
        sums = [_adds_up(columns[name], row, says) for name in islice(telling, _COLUMNS_TRIED)]
        if says and True in sums:
            remarks.notes.append(
                f"Skipped line {frame.index[row]}, which holds the totals of the other rows."
            )
            return replace(sheet, frame=frame.drop(frame.index[row]))
        elif says or (sums.count(True) > sums.count(False) and len(frame) >= 10):
            remarks.doubts.append(
                f"Line {frame.index[row]} looks like a row of totals, but was read as an example. "
                "If it is one, delete it."
            )
    return sheet


def _adds_up(column: pd.Series, row: int, says_so: bool) -> bool | None:
    """Whether a cell is the sum of the rest of its column, or None if it is no number."""
    row %= len(column)
    few = Numerals(
        texts_of(pd.concat([column.iloc[row : row + 1], column.iloc[1:-1].iloc[:50]])).combine_chunks()
    )
    marks = [mark for mark in ".," if few.fits[mark][0]]
    if not marks:
        return None
    sizes = np.abs(few.values(marks[0]))
    if not says_so and np.any(sizes[1:] >= sizes[0]):  # Most rows end here, before any long work.
        return False
    cells = texts_of(column)
    plain = plain_numbers(cells)
    readings: Iterable[np.ndarray]
    if plain is None:
        readings = map(Numerals(cells.combine_chunks()).values, marks)
    else:
        readings = [plain]
    with np.errstate(all="ignore"):
        return any(
            np.count_nonzero(np.nan_to_num(values)) > 2
            and np.isclose(np.nansum(np.delete(values, row)), values[row], rtol=1e-3, atol=0)
            for values in readings
        )
