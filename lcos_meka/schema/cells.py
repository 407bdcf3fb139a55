"""A table's cells as its format gives them, before any column has a meaning."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.matrices import column
from lcos_meka.data.table import Column, Table
from lcos_meka.schema.numerals import Numerals, mask, plain_numbers
from lcos_meka.schema.texts import texts_of, unguarded


class RawColumn:
    """One column. Slow work is done once, on its distinct texts, which `codes` spreads over the rows."""

    def __init__(self, given: pd.Series, place: str = "row {}", is_guarded: bool = False) -> None:
        self.given = given.infer_objects() if given.dtype == object else given
        self.name = str(given.name)
        self._place = place
        self._is_guarded = is_guarded
        self.is_typed = self.given.dtype.kind in "iufm"
        """Whether its format stores it as numbers."""

    def __len__(self) -> int:
        return len(self.given)

    @cached_property
    def texts(self) -> pa.ChunkedArray:
        return texts_of(self.given)

    @cached_property
    def numbers(self) -> np.ndarray | None:
        """Its values, if each cell is missing or a number as programs write them."""
        if self.given.dtype.kind == "m":
            return self.given.dt.total_seconds().to_numpy(float, na_value=np.nan)
        if self.is_typed:
            return self.given.to_numpy(float, na_value=np.nan)
        return plain_numbers(self.texts)

    @cached_property
    def comma_numbers(self) -> np.ndarray | None:
        """The same for text that has a comma where programs write a point."""
        for part in (self.texts[:200], self.texts):
            values = plain_numbers(pc.replace_substring(part, ",", "."))
            if values is None:
                return None
        if self.holds("."):
            return None
        return values

    @cached_property
    def _encoded(self) -> tuple[pa.Array, np.ndarray]:
        if self.is_typed or self.given.dtype.name == "category":  # Only the distinct cells become text.
            codes, cells = self.given.factorize(use_na_sentinel=False)
            return texts_of(pd.Series(cells)).combine_chunks(), codes
        encoded = self.texts.dictionary_encode().combine_chunks()  # The chunks share one dictionary.
        return encoded.dictionary, encoded.indices.to_numpy()

    @cached_property
    def distinct(self) -> pa.Array:
        """With "" for a missing cell, and no apostrophe that only guards a formula."""
        if self._is_guarded:
            return unguarded(self._encoded[0])
        return self._encoded[0]

    @property
    def codes(self) -> np.ndarray:
        return self._encoded[1]

    @cached_property
    def uses(self) -> np.ndarray:
        """How many rows have each distinct text."""
        return np.bincount(self.codes, minlength=len(self.distinct))

    @cached_property
    def is_unique(self) -> bool:
        """Whether no two cells are equal. Numbers show that sooner than their texts."""
        if self.numbers is not None and pd.Index(self.numbers).is_unique:
            return True
        return len(self.distinct) == len(self)

    @cached_property
    def is_filled(self) -> np.ndarray:
        """Which distinct texts are more than spaces or a question mark."""
        is_blank = pc.or_(pc.equal(self.distinct, ""), pc.equal(self.distinct, "?"))
        return ~mask(pc.or_(is_blank, pc.utf8_is_space(self.distinct)))

    @cached_property
    def trimmed(self) -> pa.Array:
        return pc.utf8_trim_whitespace(self.distinct)

    @cached_property
    def fractions(self) -> np.ndarray:
        """For each distinct text, the fraction that a column of mixed types has as such; else NaN."""
        fractions = np.full(len(self.distinct), np.nan)
        if self.given.dtype == object:
            is_typed = np.array([isinstance(cell, float) for cell in self.given], dtype=bool)
            fractions[self.codes[is_typed]] = self.given[is_typed]
        return fractions

    @cached_property
    def numerals(self) -> Numerals:
        """Of the distinct texts. A typed number says nothing of their decimal mark, so it counts as 0."""
        return Numerals(pc.if_else(np.isnan(self.fractions), self.trimmed, "0"))

    def holds(self, mark: str) -> bool:
        return not self.is_typed and bool(pc.any(pc.match_substring(self.texts, mark)).as_py())

    def where(self, found: np.ndarray) -> str:
        """The first cell whose text is among the `found` distinct ones."""
        row = int(np.argmax(found[self.codes]))
        place = self._place.format(self.given.index[row])
        return f"{self.trimmed[self.codes[row]].as_py()[:80]!r} in {place}, column {self.name!r}"


class Cells:
    """Indexing gives a `RawColumn`, whose work `infer` and `read` then share."""

    relation: str
    index: tuple[str, ...] = ()
    """The columns that were a pandas index."""
    favours_comma: bool = False
    """Whether 1,234 has a decimal comma when no other number shows the mark."""

    @property
    def names(self) -> list[str]:
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError

    def declared(self, position: int) -> Column | None:
        """The column as its format declares it, if it does."""
        return None

    def take(self, rows: np.ndarray) -> "Cells":
        raise NotImplementedError

    def _column(self, position: int) -> RawColumn:
        raise NotImplementedError

    @cached_property
    def _columns(self) -> dict[int, RawColumn]:
        return {}

    def __getitem__(self, position: int) -> RawColumn:
        if position not in self._columns:
            self._columns[position] = self._column(position)
        return self._columns[position]


@dataclass(frozen=True, eq=False)
class Frame(Cells):
    """Those of a frame, or of a CSV, Excel, Parquet or JSON file. Its index has each row's line."""

    frame: pd.DataFrame
    relation: str = "data"
    index: tuple[str, ...] = ()
    favours_comma: bool = False
    is_text: bool = False
    """Whether it is a CSV file's: all text, with an apostrophe before what looks like a formula."""

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Frame":
        names = [str(name) for name in frame.columns]
        check_names(names, "The frame")
        return cls(frame.set_axis(names, axis=1))

    @cached_property
    def names(self) -> list[str]:
        return self.frame.columns.tolist()

    def __len__(self) -> int:
        return len(self.frame)

    def take(self, rows: np.ndarray) -> "Frame":
        return replace(self, frame=self.frame.iloc[rows])

    def _column(self, position: int) -> RawColumn:
        return RawColumn(self._series[position], "line {}" if self.is_text else "row {}", self.is_text)

    @cached_property
    def _series(self) -> list[pd.Series]:
        return [cells for _, cells in self.frame.items()]


@dataclass(frozen=True, eq=False)
class Declared(Cells):
    """Those of a table that declares its columns' kinds, as ARFF does. Most are never looked at."""

    table: Table
    parts: tuple[str, ...] = ()
    """See `Origin.parts`."""

    @property
    def relation(self) -> str:  # type: ignore[override]
        return self.table.relation

    @cached_property
    def names(self) -> list[str]:
        return self.table.names

    def __len__(self) -> int:
        return len(self.table.weights)

    def declared(self, position: int) -> Column:
        return self.table.columns[position]

    def take(self, rows: np.ndarray) -> "Declared":
        by_row = {name: getattr(self.table, name)[rows] for name in ("matrix", "weights", "sparse_rows")}
        return Declared(replace(self.table, **by_row))

    def values(self, position: int) -> np.ndarray:
        return column(self._by_column, position)

    @cached_property
    def _by_column(self) -> Any:
        matrix = self.table.matrix
        if sparse.issparse(matrix):
            return matrix.tocsc()
        return matrix

    def _column(self, position: int) -> RawColumn:
        declared = self.declared(position)
        values: Any = self.values(position)
        if declared.kind == "date":
            values = pd.to_datetime(values, unit="ms")
        elif declared.kind != "numeric":
            places, texts = pd.factorize(np.array(declared.values, dtype=object))
            codes = np.append(places, -1)[np.nan_to_num(values, nan=-1).astype(int)]
            values = pd.Categorical.from_codes(codes, texts)
        return RawColumn(
            pd.Series(values, pd.RangeIndex(1, len(self) + 1), name=declared.name), "data row {}"
        )


def check_names(names: Sequence[str], where: str) -> None:
    index = pd.Index(names)
    if index.has_duplicates:
        raise DataError(f"{where} repeats {listing(index[index.duplicated()].unique())}. Rename them.")
