"""Lines that are no example of their own: a row of totals, and one line for each tag of an item."""

import re
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lcos_meka.data.cells.contents import is_id_name
from lcos_meka.data.cells.numerals import Numerals, mask, plain_numbers
from lcos_meka.data.cells.texts import text_of, text_series, texts_of
from lcos_meka.formats.reading import Remarks

_SAYS_TOTAL = re.compile(
    r"\W*((grand |sub)?total(s|e|es)?|sum(me|a)?|gesamt|totaal|итого|合计|合計|总计)\W*", re.I
)
_COLUMNS_TRIED, _CELLS_TRIED = 4, 1000
_FEWEST_ITEMS = 8
_SHARE_OF_FURTHER_LINES = 0.02
# Where rows are equal by chance, or are copies, their tags are often equal too.
_SHARE_OF_REPEATED_PAIRS = 0.05


def by_item(frame: pd.DataFrame, tags: str, separator: str, remarks: Remarks) -> pd.DataFrame:
    """One row for each item, if the file has a line for each pair of item and tag."""
    cells = text_series(texts_of(frame[tags]), frame.index)
    if cells.iloc[:_CELLS_TRIED].str.contains(r"[|;,\[{<]").mean() > _SHARE_OF_FURTHER_LINES:
        return frame
    items = np.zeros(len(frame), dtype=np.int64)
    most_values = 0
    for name in frame.columns.drop(tags):
        texts = texts_of(frame[name])
        if not is_id_name(name) and not _some_recur(texts):
            return frame
        codes, values = pd.factorize(text_series(texts))
        if len(values) == len(frame) and is_id_name(name):
            continue  # It numbers the lines.
        most_values = max(most_values, len(values))
        items = pd.factorize(items * len(values) + codes)[0]
        if items.max() + 1 > (1 - _SHARE_OF_FURTHER_LINES) * len(frame):
            return frame
    _, firsts = np.unique(items, return_index=True)
    repeated = pd.DataFrame({"item": items, "tag": cells}).duplicated().sum()
    if most_values < _FEWEST_ITEMS or repeated > _SHARE_OF_REPEATED_PAIRS * (len(frame) - len(firsts)):
        return frame
    remarks.notes.append(
        f"Lines that differ only in {tags!r} were joined: {len(frame)} gave {len(firsts)} rows."
    )
    joined = cells.astype(object).groupby(items).agg(lambda of_item: separator.join(filter(None, of_item)))
    return frame.iloc[firsts].assign(**{tags: joined.to_numpy()})


def _some_recur(texts: pa.ChunkedArray) -> bool:
    """By a sample, which spares numbering all the texts. An even one could miss regular repeats."""
    rows = np.random.default_rng(0).choice(len(texts), min(len(texts), _CELLS_TRIED), replace=False)
    sample = texts.take(rows)
    return bool(mask(pc.is_in(texts, sample.combine_chunks())).sum() > len(sample.unique()))


def without_totals(frame: pd.DataFrame, remarks: Remarks) -> pd.DataFrame:
    """Skip a row that says that it is the total and adds up. One that does only either is a doubt."""
    for row in (-1, 0):
        if len(frame) < 4:
            break
        texts = {name: text_of(cell) for name, cell in frame.iloc[row].items()}
        says = any(
            _SAYS_TOTAL.fullmatch(text) and texts_of(frame[name])[1:-1].index(text).as_py() < 0
            for name, text in texts.items()
        )
        # A cell of 0 or 1 is too often the sum of the others by chance.
        telling = (name for name, text in texts.items() if re.search(r"[2-9]|\d\d", text))
        sums = [_adds_up(frame[name], row, says) for name in islice(telling, _COLUMNS_TRIED)]
        if says and True in sums:
            remarks.notes.append(
                f"Skipped line {frame.index[row]}, which holds the totals of the other rows."
            )
            frame = frame.drop(frame.index[row])
        elif says or (sums.count(True) > sums.count(False) and len(frame) >= 10):
            remarks.doubts.append(
                f"Line {frame.index[row]} looks like a row of totals, but was read as an example. "
                "If it is one, delete it."
            )
    return frame


def _adds_up(column: pd.Series, row: int, says_so: bool) -> bool | None:
    """Whether a cell is the sum of the rest of its column, or None if it is no number."""
    row %= len(column)
    few = Numerals(pa.array([text_of(cell) for cell in (column.iloc[row], *column.iloc[1:-1][:50])]))
    marks = [mark for mark in ".," if few.fits[mark][0]]
    if not marks:
        return None
    sizes = np.abs(few.values(marks[0]))
    if not says_so and np.any(sizes[1:] >= sizes[0]):  # Most rows end here, before any long work.
        return False
    cells = texts_of(column)
    plain = plain_numbers(cells)
    readings = map(Numerals(cells.combine_chunks()).values, marks) if plain is None else [plain]
    with np.errstate(all="ignore"):
        return any(
            np.count_nonzero(np.nan_to_num(values)) > 2
            and np.isclose(np.nansum(np.delete(values, row)), values[row], rtol=1e-3, atol=0)
            for values in readings
        )
