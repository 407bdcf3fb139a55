"""The one rule for what a column is, by its name and its cells."""

import unicodedata
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow.compute as pc

from lcos_meka._utils.errors import DataError
from lcos_meka.data.table import MISSING_WORDS, Column, truth_of
from lcos_meka.schema.cells import Cells, RawColumn
from lcos_meka.schema.contents import are_dates, by_its_texts, date_notation, is_id_name, sample_of
from lcos_meka.schema.dates import AS_NUMBERS
from lcos_meka.schema.flags import flag
from lcos_meka.schema.numerals import Numerals
from lcos_meka.schema.texts import text_of

# A column with more is a large category, of which the feature step makes sparse columns.
MOST_NOMINAL_VALUES = 50
NUMBERS_THE_ROWS = "it numbers the rows"
_ROWS_OF_A_CATEGORY = 10
_MOST_VALUES_OF_A_FLAG = 7
_FEWEST_COUNTED = 10
_FEWEST_SHUFFLED = 30  # Fewer counts may all differ by chance.
_MOST_YEARS = 200


def stated_column(cells: Cells, position: int, kind: str) -> Column:
    """For one that is given to a flag such as --ignore or --text."""
    column = Column(cells.names[position], reason=f"it is given to --{kind}")
    declared = cells.declared(position)
    if kind.endswith("time"):
        return _time_column(cells, position, is_ignored=kind != "time")
    if kind in ("ignore", "groups"):
        return column.carried_as("ignored", column.reason)
    if declared and declared.kind == "relational":
        raise DataError(f"{column.name!r} is relational, so it cannot be {kind}. Leave it out of --{kind}.")
    if kind == "text":
        return column.carried_as("text", column.reason)
    if declared and declared.kind == kind:
        return declared
    if kind == "numeric":
        return column
    return nominal_column(cells[position], column.reason)


def _time_column(cells: Cells, position: int, is_ignored: bool) -> Column:
    """Of dates a model may still learn the weekday and the like. Numbers are only a place in time."""
    raw = cells[position]
    column = Column(cells.names[position])
    reason = "it is the time"
    if raw.numbers is None and are_dates(sample_of(raw)):
        return column.carried_as("ignored" if is_ignored else "date", reason, date_notation(raw))
    if raw.numbers is None and not raw.numerals.is_number.any():
        raise DataError(
            f"{raw.name!r} holds neither dates nor numbers, so it cannot be the --time. "
            "Write its cells as in 2024-03-31, or name another column."
        )
    return column.carried_as("ignored", reason, AS_NUMBERS)


def guessed_column(cells: Cells, position: int) -> Column:
    """A number stays the number that it is, and what a format declares holds wherever it could be meant."""
    declared = cells.declared(position)
    name = cells.names[position]
    if declared and declared.kind in ("date", "relational"):
        return declared.carried_as("date" if declared.kind == "date" else "ignored")
    if name in cells.index or (is_id_name(name) and _tells_rows_apart(cells[position])):
        return Column(name).carried_as("id", "it is named like an ID")
    if declared and declared.kind == "string":
        return by_its_texts(cells[position])
    if declared:
        is_text = _are_too_many(len(declared.values), len(cells)) and _has_own_values(cells[position])
        if is_text:
            return by_its_texts(cells[position])
        return declared
    return _undeclared_column(cells[position])


def _undeclared_column(raw: RawColumn) -> Column:
    if raw.given.dtype.name == "category":
        if _has_own_values(raw):
            return by_its_texts(raw)
        return nominal_column(raw)
    if is_id_name(raw.name) and not _has_fractions(raw):
        return nominal_column(raw, "it is named like an ID, but its few values recur")
    if raw.numbers is not None:
        # Real numbers that happen to rise by 1 are measurements.
        if counts_rows(raw.numbers) and raw.given.dtype.kind not in "fm" and not raw.holds("."):
            return Column(raw.name).carried_as("id", NUMBERS_THE_ROWS)
        return Column(raw.name)
    if raw.comma_numbers is not None or _holds_written_numbers(raw):
        return Column(raw.name)
    most = min(MOST_NOMINAL_VALUES, max(len(raw) / 2, 2))
    if len(raw.distinct) > 20 * most:
        return by_its_texts(raw)
    texts = {text for text in sample_of(raw) if text.lower() not in MISSING_WORDS}
    if all(truth_of(text) is not None for text in texts):
        return nominal_column(raw)
    is_few = len(texts) <= most and not are_dates(list(texts)) and not any(text[0] == "[" for text in texts)
    if is_few:
        return nominal_column(raw)
    return by_its_texts(raw)


def nominal_column(raw: RawColumn, reason: str = "") -> Column:
    """Declared categories and typed numbers keep their order. Among words, "None" is a value."""
    if raw.given.dtype.name == "category":
        return Column(raw.name, "nominal", tuple(map(text_of, raw.given.cat.categories)), reason=reason)
    texts = {unicodedata.normalize("NFC", text) for text in raw.trimmed.to_pylist()} - {"", "?"}
    known = {text for text in texts if text.lower() not in MISSING_WORDS}
    if {text.lower() for text in known} <= {"true", "false"}:
        values = sorted({text.title() for text in known})
    elif raw.numbers is not None:
        values = sorted(known, key=lambda text: (float(text), text))
    else:
        values = sorted(known if all(truth_of(text) is not None for text in known) else texts)
    return Column(raw.name, "nominal", tuple(values), reason=reason)


def _has_fractions(raw: RawColumn) -> bool:
    return raw.numbers is not None and bool(np.any(raw.numbers % 1 > 0))


def _tells_rows_apart(raw: RawColumn) -> bool:
    """Whether its values are too many, or have too few rows each, to be a category's."""
    if _has_fractions(raw):
        return False
    if raw.is_unique:
        return True
    uses = raw.uses[raw.is_filled]
    if len(uses) <= _MOST_VALUES_OF_A_FLAG:
        return 2 * len(uses) > uses.sum()
    return len(uses) > min(MOST_NOMINAL_VALUES, uses.sum() / _ROWS_OF_A_CATEGORY)


def _are_too_many(n_values: int, n_rows: int) -> bool:
    return n_values > max(n_rows / 2, 2 * _ROWS_OF_A_CATEGORY)


def _has_own_values(raw: RawColumn) -> bool:
    """Whether most rows have one of their own, as where Weka's CSV loader has declared text nominal."""
    return _are_too_many(len(raw.distinct), len(raw))


def counts_rows(numbers: np.ndarray) -> bool:
    """Whether they are row numbers, perhaps shuffled or with the gaps that a split or a sampler leaves."""
    if len(numbers) < _FEWEST_COUNTED or len(set(numbers[:_FEWEST_COUNTED].tolist())) < _FEWEST_COUNTED:
        return False
    if numbers[0] % 1 or (len(numbers) < _FEWEST_SHUFFLED and not np.all(np.diff(numbers) > 0)):
        return False
    low = numbers.min()
    high = numbers.max()
    starts_well = 0 <= low < _FEWEST_COUNTED or (low > 0 and len(numbers) > _MOST_YEARS)
    if not (starts_well and high - low < 2 * len(numbers)):
        return False
    return bool(np.all(numbers % 1 == 0) and len(np.unique(numbers)) == len(numbers))


def _holds_written_numbers(raw: RawColumn) -> bool:
    """A few words among numbers are more likely slips than values, so they are refused."""
    some = raw.distinct.take(np.linspace(0, len(raw.distinct) - 1, 200, dtype=int))
    if not Numerals(pc.utf8_trim_whitespace(some)).is_number.any():  # This spares a look at them all.
        return False
    numerals = raw.numerals
    is_word = numerals.is_known & ~numerals.is_number
    if raw.uses[numerals.is_number].sum() < 4 * raw.uses[is_word].sum() or not numerals.share_one_unit():
        return False
    if is_word.any() and not all(
        truth_of(text) is not None for text in raw.trimmed.filter(is_word).to_pylist()
    ):
        raise DataError(
            f"{raw.where(is_word)} is not a number, though most of the column is. Mend or empty the cell, "
            f"or give {flag(nominal=raw.name)} or {flag(ignore=raw.name)}."
        )
    return not is_word.any()


def decimal_mark(numeric: Sequence[RawColumn], usual: str | None, favours_comma: bool) -> str | None:
    """The one mark that suits all the numbers that a table has as text; None if none has a comma.

    The `usual` mark holds unless a cell shows the other.
    """
    written = [raw for raw in numeric if raw.numbers is None]
    if usual != "," and not any(raw.holds(",") or raw.numerals.needing(",").any() for raw in written):
        return usual
    with_points = [raw for raw in numeric if raw.holds(".")]

    def first(among: Sequence[RawColumn], which: Callable[[Numerals], np.ndarray]) -> str | None:
        return next((raw.where(found) for raw in among if (found := which(raw.numerals)).any()), None)

    comma = first(written, lambda numerals: numerals.needing(","))
    point = first(with_points, lambda numerals: numerals.needing("."))
    if comma and point:
        raise DataError(
            f"Numbers are written with both commas ({comma}) and points ({point}). "
            "Use one decimal mark, or give one of the columns to --ignore."
        )
    if comma or point:
        if comma:
            return ","
        return "."
    doubtful = first(written, lambda numerals: numerals.ambiguous(","))
    if usual or not doubtful:
        return usual or "."
    if favours_comma and not with_points:
        return ","
    raise DataError(
        f"{doubtful} may hold a decimal comma or a thousands separator. "
        "Name the decimal mark with --decimal comma or --decimal point."
    )
