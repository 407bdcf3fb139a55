"""One column's cells as the numbers that stand for them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from lcos_meka._utils.errors import DataError
from lcos_meka.data.kinship.groups import group_numbers
from lcos_meka.data.names import fold
from lcos_meka.data.table import LEARNED_FROM, MISSING_WORDS, Column, number_text, truth_of
from lcos_meka.schema.cells import Cells, Declared, RawColumn

_SHORT_INTEGER = r"^(0|-?[1-9]\d{0,14})?$"


def numbers(raw: RawColumn, mark: str | None) -> np.ndarray:
    mark = mark or "."
    if raw.numbers is not None and (mark == "." or raw.is_typed):
        return raw.numbers
    if mark == "," and raw.comma_numbers is not None:
        return raw.comma_numbers
    numerals = raw.numerals
    wrong = numerals.is_known & ~numerals.is_number
    if wrong.any():
        raise DataError(f"{raw.where(wrong)} is not a number. Mend or empty the cell.")
    wrong = numerals.is_known & ~numerals.fits[mark]
    if wrong.any():
        raise DataError(
            f"{raw.where(wrong)} is not a number with the decimal mark {mark!r}. Mend it, or give --decimal."
        )
    return np.where(np.isnan(raw.fractions), numerals.values(mark), raw.fractions)[raw.codes]


def positions(raw: RawColumn, values: Sequence[str]) -> tuple[np.ndarray, list[str]]:
    """Each cell's place among a nominal's values, and the texts that have none.

    Where no value is spelled as the cell is, 1.0 finds 1, Clay finds clay, and yes finds True.
    """
    exact = {value: position for position, value in enumerate(values)}
    loose = {_loosely(value): position for value, position in exact.items()}
    truths = {truth_of(value): position for value, position in exact.items()}

    def position(text: str) -> float:
        by_truth = np.nan if None in truths else truths.get(truth_of(text), np.nan)
        return exact.get(text, exact.get(text.strip(), loose.get(_loosely(text), by_truth)))

    texts = raw.distinct.to_pylist()
    found = np.array(list(map(position, texts)), dtype=float)
    unseen = (texts[place] for place in np.flatnonzero(np.isnan(found)))
    return found[raw.codes], [text for text in unseen if fold(text) not in MISSING_WORDS]


def groups(raw: RawColumn) -> np.ndarray:
    """Spaces around a value do not count, and a row with none is a group of its own."""
    of_text = raw.trimmed.dictionary_encode().indices.to_numpy()
    return group_numbers(np.where(raw.is_filled, of_text, np.nan)[raw.codes], len(raw))


def _loosely(text: str) -> str:
    with suppress(ValueError):
        return str(int(text))
    with suppress(ValueError):
        return number_text(float(text))
    return fold(text)


def carried(cells: Cells, place: int, column: Column) -> tuple[Column, np.ndarray]:
    """The column with the values that its cells point to, and those cells. Nothing of them is lost."""
    if isinstance(cells, Declared):
        declared = cells.declared(place)
        as_declared = {name: getattr(declared, name) for name in ("kind", "values", "pattern", "weight")}
        return replace(column, **as_declared), cells.values(place)
    raw = cells[place]
    if column.content not in LEARNED_FROM and raw.numbers is not None and _are_shortest(raw):
        return replace(column, kind="numeric"), raw.numbers
    is_filled = raw.is_filled
    texts = raw.distinct if is_filled.all() else raw.distinct.filter(is_filled)
    places = np.where(is_filled, np.cumsum(is_filled) - 1, np.nan)
    return replace(column, values=tuple(texts.to_numpy(zero_copy_only=False))), places[raw.codes]


def _are_shortest(raw: RawColumn) -> bool:
    """Whether numbers give the same texts back, with no leading zero or 20th digit lost."""
    if raw.given.dtype.kind == "m":
        return False
    others = raw.texts.filter(pc.invert(pc.match_substring_regex(raw.texts, _SHORT_INTEGER))).unique()
    texts = (text.as_py() for text in others)
    return all(fold(text) in MISSING_WORDS or number_text(float(text)) == text for text in texts)
