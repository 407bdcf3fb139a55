"""The one rule for what a column holds, in a file or a frame: numbers, a few values, or neither."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.cells.contents import counts_rows, is_id_name
from lcos_meka.data.cells.dates import is_date
from lcos_meka.data.cells.numerals import Numerals, comma_numbers, is_missing, mask, plain_numbers
from lcos_meka.data.cells.texts import text_of, texts_of, unguarded
from lcos_meka.data.kinship.marks import SYNTHETIC_COLUMN, said_to_be_added, snake_case
from lcos_meka.data.labels import truth_of
from lcos_meka.data.table import MISSING_WORDS, Column, Table, number_text

MOST_NOMINAL_VALUES = 50
_BLANK = ("", "?")
_LONGEST_BLANK = 8
_MANY_TEXTS = 10_000
_SHORT_INTEGER = r"^(0|-?[1-9]\d{0,14})?$"

Read = tuple[Column, np.ndarray]


@dataclass(frozen=True)
class Origin:
    """What the rule needs to know of where the cells come from."""

    place: str = "row {}"
    """For messages, with the frame's index."""
    decimal: str | None = None
    favours_comma: bool = False
    """Whether 1,234 has a decimal comma when no other number shows the mark."""
    is_guarded: bool = False
    """Whether an apostrophe stands before text that looks like a formula."""
    refuses: bool = True
    """False carries a column of doubtful numbers instead, as suits one that a frame declares to be text."""


USERS_FRAME = Origin(refuses=False)


class Typed(NamedTuple):
    table: Table
    decimal: str
    notes: list[str]


def frame_names(frame: pd.DataFrame) -> list[str]:
    names = pd.Index([str(name) for name in frame.columns])
    if names.has_duplicates:
        raise DataError(f"The frame repeats {listing(names[names.duplicated()])}. Rename them.")
    return names.tolist()


def read_columns(frame: pd.DataFrame, stated: Mapping[int, str], origin: Origin = USERS_FRAME) -> Typed:
    """Give each column a kind and its values. Only text is guessed at: a number stays the number that it is.

    `stated` overrules the rule by position: "numeric", "nominal", "text", "ignore", "id", "label", "tags",
    or "verbatim" for texts that stay exactly as they are.
    """
    frame = frame.set_axis(frame_names(frame), axis=1)
    originals = _original_rows(frame)
    readers = [_Reader(cells, stated.get(j), origin, originals) for j, (_, cells) in enumerate(frame.items())]
    matrix = np.empty(frame.shape, order="F")
    columns: dict[int, Column] = {}
    for j, reader in enumerate(readers):
        if read := reader.read():
            columns[j], matrix[:, j] = read
    written = [j for j in range(len(readers)) if j not in columns]
    plain = [j for j, c in columns.items() if c.role == "feature" and readers[j].is_plain_text]
    try:
        mark = origin.decimal or _decimal_mark(
            [readers[j] for j in written], [readers[j] for j in plain], origin
        )
    except DataError:
        if origin.refuses:
            raise
        for j in written:
            columns[j], matrix[:, j] = readers[j].as_string(_BLANK)
        written, mark = [], "."
    if mark == ",":
        written += [j for j in plain if readers[j].holds(".")]
    for j in written:
        columns[j], matrix[:, j] = readers[j].as_written_numbers(mark)

    notes = ["Commas in numbers were read as decimal commas."] if mark == "," else []
    if examples := list(filter(None, (readers[j].example_of_style(mark) for j in sorted(written)))):
        notes.append(f"Read as numbers: {', '.join(examples[:8])}.")
    if padded := [columns[j].name for j in plain if j not in stated and readers[j].has_leading_zeros()]:
        notes.append(
            f"Read as numbers in spite of leading zeros: {listing(padded)}. "
            "If they are codes, give them to --nominal or --ignore."
        )
    notes += [reader.doubt for reader in readers if reader.doubt][:8]
    return Typed(Table.of([columns[j] for j in range(len(readers))], matrix), mark, notes)


def _original_rows(frame: pd.DataFrame) -> np.ndarray | slice:
    """Kinds are judged by these, since added rows make texts recur and row numbers repeat."""
    marks = [name for name in frame.columns if snake_case(name) == SYNTHETIC_COLUMN]
    return ~said_to_be_added(texts_of(frame[marks[0]]).to_pylist()) if marks else slice(None)


def _decimal_mark(written: list["_Reader"], plain: list["_Reader"], origin: Origin) -> str:
    """The one mark that suits all the numbers that a table has as text."""
    if not any(reader.holds(",") or reader.numerals.needing(",").any() for reader in written):
        return "."
    readers = written + [reader for reader in plain if reader.holds(".")]

    def first(which: Callable[[Numerals], np.ndarray], among: list[_Reader] = readers) -> str | None:
        return next((r.where(found) for r in among if (found := which(r.numerals)).any()), None)

    comma = first(lambda n: n.needing(","))
    point = first(lambda n: n.needing("."), [reader for reader in readers if reader.with_commas is None])
    if comma and point:
        raise DataError(
            f"Numbers are written with both commas ({comma}) and points ({point}). "
            "Use one decimal mark, or give one of the columns to --ignore."
        )
    if comma or point:
        return "," if comma else "."
    doubtful = first(lambda n: n.ambiguous(","))
    if doubtful and not (origin.favours_comma and not first(lambda n: n.ambiguous("."))):
        raise DataError(
            f"{doubtful} may hold a decimal comma or a thousands separator. "
            "Name the decimal mark with --decimal comma or --decimal point."
        )
    return "," if doubtful else "."


class _Reader:
    """Reads one column. Slow work is done on its distinct texts, which `_codes` spreads over the rows."""

    def __init__(
        self, cells: pd.Series, stated: str | None, origin: Origin, originals: np.ndarray | slice
    ) -> None:
        self._given = cells.infer_objects() if cells.dtype == object else cells
        self._name, self._stated, self._origin, self._originals = str(cells.name), stated, origin, originals
        self._is_typed = pd.api.types.is_numeric_dtype(self._given)
        self.is_plain_text = False
        """Whether it was read as numbers that are written as programs write them."""
        self.doubt: str | None = None
        self.with_commas: np.ndarray | None = None
        """The values, if the cells are plain numbers but for a comma."""

    def read(self) -> Read | None:
        """The column, or None for numbers that must wait until the decimal mark is known."""
        is_declared = self._given.dtype.name == "category" or self._given.dtype.kind == "b"
        match self._stated:
            case "verbatim":
                return self.as_string(())
            case "tags":
                return self.as_string(("?",))
            case "text":
                return self.as_string(_BLANK)
            case "ignore":
                return self._as_carried()
            case "id":
                column, cells = self._as_carried()
                return replace(column, content="id"), cells
            case None | "nominal" if is_declared or (self._stated and self._is_typed):
                return self._as_declared()
            case "nominal":
                return self._as_nominal(_BLANK if self._words.any() else MISSING_WORDS)
        numbers = (
            self._given.to_numpy(float, na_value=np.nan) if self._is_typed else plain_numbers(self._cells)
        )
        if self._stated == "label":  # Where it is text, an empty cell and a "?" stay apart.
            if numbers is None or np.isnan(numbers).any():
                return self._as_nominal(("",))
            return Column(self._name), numbers
        if numbers is None:
            return self._by_its_texts()
        if self._stated != "numeric":
            if is_id_name(self._name) and not np.any((numbers < 0) | (numbers % 1 > 0)):
                return self._as_carried()
            # Real numbers that happen to rise by 1 are measurements.
            if self._given.dtype.kind != "f" and counts_rows(numbers[self._originals]):
                return Column(self._name, role="carried"), numbers
        self.is_plain_text = not self._is_typed
        return Column(self._name), numbers

    def _as_declared(self) -> Read:
        categories = pd.Categorical(self._given)
        column = Column(self._name, "nominal", tuple(map(text_of, categories.categories)))
        return column, np.where(categories.codes < 0, np.nan, categories.codes)

    def _by_its_texts(self) -> Read | None:
        self.with_commas = comma_numbers(self._cells)
        if self._stated == "numeric" or self.with_commas is not None:
            return None
        if self._is_plainly_text():
            return self.as_string(_BLANK)
        if not self._words.any():
            return None
        few = pc.unique(self._texts.take(np.flatnonzero(self._known)[: 20 * MOST_NOMINAL_VALUES])).to_pylist()
        if len(few) <= MOST_NOMINAL_VALUES and all(truth_of(text) is not None for text in few):
            return self._as_nominal(MISSING_WORDS)
        uses = np.bincount(self._codes)
        numbers, words = uses[self.numerals.is_number].sum(), uses[self._words].sum()
        if numbers >= 4 * words and self._origin.refuses:
            return None
        if numbers >= words:
            self.doubt = (
                f"A column of mostly numbers was taken as text, since it holds {self.where(self._words)}."
            )
        most = min(MOST_NOMINAL_VALUES, max(len(self._codes[self._originals]) / 2, 2))
        if len(few) <= most and not all(map(is_date, few)):
            return self._as_nominal(_BLANK)
        return self.as_string(_BLANK)

    def _is_plainly_text(self) -> bool:
        """Whether an even sample of many distinct texts has no number, which spares a look at them all."""
        distinct = self._encoded.dictionary
        if len(distinct) < max(20 * MOST_NOMINAL_VALUES, len(self._codes) / 2):
            return False
        sample = distinct.take(np.linspace(0, len(distinct) - 1, 200, dtype=int))
        return not Numerals(pc.utf8_trim_whitespace(sample)).is_number.any()

    def as_written_numbers(self, mark: str) -> Read:
        if mark == "," and self.with_commas is not None:
            return Column(self._name), self.with_commas
        if (wrong := self._known & ~self.numerals.fits[mark]).any():
            advice = (
                f"is not a number with the decimal mark {mark!r}. Mend the cell, or check --decimal"
                if self.numerals.is_number[np.argmax(wrong)]
                else "is not a number. Mend or empty the cell"
                if self._stated
                else "is not a number, though most of the column is. Mend or empty the cell, "
                "or give the column to --nominal or --ignore"
            )
            raise DataError(f"{self.where(wrong)} {advice}.")
        values = self.numerals.values(mark)[self._codes]
        return Column(self._name), np.where(np.isnan(self._fractions), values, self._fractions)

    def _as_carried(self) -> Read:
        """As numbers only if that loses nothing, such as leading zeros or a 20th digit."""
        numbers = plain_numbers(self._cells)
        if numbers is not None and (
            pc.all(pc.match_substring_regex(self._cells, _SHORT_INTEGER)).as_py()
            or all(_is_shortest(text.as_py()) for text in self._texts)
        ):
            return Column(self._name, role="carried"), numbers
        return self.as_string(_BLANK)

    def as_string(self, missing: Sequence[str]) -> Read:
        texts = self._encoded.dictionary
        absent = pc.binary_length(texts).to_numpy() <= _LONGEST_BLANK  # Only these are trimmed and looked at.
        short = pc.utf8_trim_whitespace(texts.take(np.flatnonzero(absent)))
        absent[absent.copy()] = mask(pc.is_in(short, pa.array(missing, pa.string())))
        texts = texts.filter(~absent) if absent.any() else texts
        cleaned = unguarded(texts) if self._origin.is_guarded else texts
        values = texts if cleaned is texts else pc.unique(cleaned)
        return self._coded(Column(self._name, "string", role="carried"), values, cleaned, absent)

    def _as_nominal(self, missing: Sequence[str]) -> Read:
        absent = mask(pc.is_in(pc.ascii_lower(self._texts), pa.array(missing)))
        present = self._texts.filter(~absent)
        typed = (unguarded(present) if self._origin.is_guarded else present).to_pylist()
        texts = pa.array([unicodedata.normalize("NFC", text) for text in typed], pa.string())
        return self._coded(Column(self._name, "nominal"), pc.unique(texts).sort(), texts, absent)

    def _coded(self, column: Column, values: pa.Array, texts: pa.Array, absent: np.ndarray) -> Read:
        """`texts` are the distinct ones that are not `absent`, each of which is among the `values`."""
        positions = np.full(len(absent), np.nan)
        positions[~absent] = (
            np.arange(len(texts)) if values is texts else pc.index_in(texts, values).to_numpy()
        )
        return replace(column, values=tuple(values.to_numpy(zero_copy_only=False))), positions[self._codes]

    def holds(self, mark: str) -> bool:
        return bool(pc.any(pc.match_substring(self._cells, mark)).as_py())

    def has_leading_zeros(self) -> bool:
        return bool(pc.any(pc.match_substring_regex(self._cells[:100], r"^0\d+$")).as_py())

    def example_of_style(self, mark: str) -> str | None:
        """A cell with grouped thousands or a unit, and its value."""
        if mark == "," and self.with_commas is not None:
            return None
        styled = self._known & mask(pc.match_substring_regex(self.numerals.texts, rf"[^-+\deE{mark}]"))
        if not styled.any():
            return None
        text = self._texts[int(np.argmax(styled))].as_py()
        value = Numerals(pa.array([text])).values(mark)[0]
        return f"{self._name!r} ({text} is {number_text(value)})"

    def where(self, found: np.ndarray) -> str:
        """The first cell whose text is among the `found` distinct ones."""
        row = int(np.argmax(found[self._codes]))
        place = self._origin.place.format(self._given.index[row])
        return f"{self._texts[self._codes[row]].as_py()!r} in {place}, column {self._name!r}"

    @cached_property
    def _cells(self) -> pa.ChunkedArray:
        return texts_of(self._given)

    @cached_property
    def _fractions(self) -> np.ndarray:
        """Those that a column has as numbers among its texts, with NaN elsewhere."""
        if self._given.dtype != object:
            return np.full(len(self._given), np.nan)
        return np.array(
            [cell if isinstance(cell, float | Decimal) else np.nan for cell in self._given], float
        )

    @cached_property
    def _encoded(self) -> pa.DictionaryArray:
        chunks = self._cells.dictionary_encode().chunks  # They share one dictionary.
        if not chunks:
            return pa.array([], pa.string()).dictionary_encode()
        if len(chunks[-1].dictionary) > _MANY_TEXTS:
            pa.default_memory_pool().release_unused()  # Arrow would keep its hash table's memory.
        indices = pa.concat_arrays([chunk.indices for chunk in chunks])
        return pa.DictionaryArray.from_arrays(indices, chunks[-1].dictionary, safe=False)

    @cached_property
    def _codes(self) -> np.ndarray:
        return self._encoded.indices.to_numpy()

    @cached_property
    def _texts(self) -> pa.Array:
        return pc.utf8_trim_whitespace(self._encoded.dictionary)

    @cached_property
    def numerals(self) -> Numerals:
        if self._given.dtype != object:
            return Numerals(self._texts)
        # Typed numbers say nothing of the texts' decimal mark.
        is_typed = np.isin(np.arange(len(self._texts)), self._codes[~np.isnan(self._fractions)])
        return Numerals(pc.if_else(is_typed, "0", self._texts))

    @cached_property
    def _known(self) -> np.ndarray:
        return ~mask(is_missing(self._texts))

    @cached_property
    def _words(self) -> np.ndarray:
        return self._known & ~self.numerals.is_number


def _is_shortest(text: str) -> bool:
    return text in _BLANK or (text.lower() not in MISSING_WORDS and number_text(float(text)) == text)
