"""A table as Weka holds one: typed columns over a matrix of numbers, with no idea of labels."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from scipy import sparse

from lcos_meka._utils.records import Record
from lcos_meka.data.matrices import Matrix, take_columns

Kind = Literal["numeric", "nominal", "string", "date", "relational"]
Role = Literal["feature", "label", "carried"]
Content = Literal["text", "list", "category", "date", "vector", "id", "labels", "ignored", "doubtful"]
MadeOf = Literal["words", "characters", "values", "embedding", "date", "vector"]

LEARNED_FROM: tuple[Content, ...] = ("text", "list", "category", "date")
"""The contents of which a model makes features."""

WEIGHT_COLUMN = "lcos_row_weight"
"""Where a format without row weights gets them."""
MISSING_WORDS = ("", "?", "na", "n/a", "nan", "null", "none", "#n/a", "<na>")
"""What stands for a missing number or label, in any letter case."""
EXACT_INTEGERS = 2.0**53
"""From here on, a float does not hold every whole number."""
_TRUTHS = {"0": 0, "false": 0, "no": 0, "f": 0, "n": 0, "1": 1, "true": 1, "yes": 1, "t": 1, "y": 1}


@dataclass(frozen=True)
class Column:
    """One column. A nominal, string or relational cell holds a position in `values`."""

    name: str
    kind: Kind = "numeric"
    values: tuple[str, ...] = ()
    role: Role = "feature"
    """A carried column, such as text or an ID, is not in X."""
    pattern: str = ""
    """A date's format, or a relational column's inner header."""
    weight: float = 1.0
    codes: tuple[float, ...] = ()
    """For a nominal column of an array, the numbers that stand for `values`."""
    content: Content | None = None
    """What a carried column holds."""
    source: str = ""
    """The carried column from which a feature was made; or a label's name in the file, if that differs."""
    made_of: MadeOf | None = None
    notation: str = ""
    """A list's separator, a date's order, the text that ticks a label, or a doubtful column's kind."""
    reason: str = field(default="", compare=False)
    """Why it has its role, where that is not plain."""

    def text_of(self, cell: float) -> str:
        """The text of a cell that is not missing."""
        if self.values:
            return self.values[int(cell)]
        return number_text(cell)

    def texts(self, cells: np.ndarray) -> np.ndarray:
        """Each cell's text, with "" where it is missing."""
        distinct, place = np.unique(cells, return_inverse=True)
        write = _date_text if self.kind == "date" else self.text_of
        found = ("" if np.isnan(cell) else write(cell) for cell in distinct.tolist())
        return np.array(["" if text.strip() in ("", "?") else text for text in found], dtype=object)[place]

    def carried_as(self, content: Content, reason: str = "", notation: str = "") -> "Column":
        """As a schema has it: by what it holds, and with none of its cells."""
        return Column(self.name, "string", role="carried", content=content, notation=notation, reason=reason)

    def __setstate__(self, state: Record) -> None:
        vars(self).update(state)
        if vars(self).pop("is_text", False):  # As release 0.1 stored it.
            vars(self)["content"] = "text"


def _date_text(milliseconds: float) -> str:
    return str(np.datetime64(int(milliseconds), "ms"))


def label_column(name: str) -> Column:
    """A label as MEKA and Mulan need it declared."""
    return Column(name, "nominal", ("0", "1"), "label")


@dataclass(frozen=True, eq=False)
class Table:
    """Rows of all columns. `matrix` is CSR if any row is sparse, and NaN is a missing value."""

    relation: str
    columns: tuple[Column, ...]
    matrix: Matrix
    weights: np.ndarray
    sparse_rows: np.ndarray
    class_index: int = -1

    @classmethod
    def of(cls, columns: Iterable[Column], matrix: Matrix, relation: str = "data") -> "Table":
        """With rows that all weigh 1."""
        rows = matrix.shape[0]
        return cls(relation, tuple(columns), matrix, np.ones(rows), np.full(rows, sparse.issparse(matrix)))

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def select(self, positions: Iterable[int]) -> "Table":
        positions = list(positions)
        columns = tuple(self.columns[position] for position in positions)
        return replace(self, columns=columns, matrix=take_columns(self.matrix, positions), class_index=-1)


def unused_name(name: str, taken: set[str]) -> str:
    """`name`, with underscores added until it is new; it is then recorded in `taken`."""
    while name in taken:
        name += "_"
    taken.add(name)
    return name


def number_text(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value)).removesuffix(".0")


def truth_of(text: str) -> int | None:
    """0 or 1 for the ways people write them, else None."""
    return _TRUTHS.get(re.sub(r"(?<=^[01])[.,]0*$", "", text.strip().lower()))
