"""A fitted feature step as data, which lcosmeka.features applies. It is the one step in two languages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import regex

from lcos_meka._utils.errors import ParameterError
from lcos_meka._utils.records import Record
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import Column, Table, label_column
from lcos_meka.features import terms
from lcos_meka.features.dates import PARTS, Dates
from lcos_meka.features.maker import Maker
from lcos_meka.features.step import FeatureStep
from lcos_meka.messages.message import Message, pack
from lcos_meka.messages.tables import table_fields
from lcos_meka.schema.contents import AROUND_AN_ITEM
from lcos_meka.schema.dates import DATE
from lcos_meka.schema.numerals import DURATION, PATTERNS

_CODE_POINTS = 0x110000  # All of Unicode.
_LAST_CAPITAL = 0x1FFFF  # The later planes have only ideographs and private characters.


def input_table(schema: Schema, label_names: Sequence[str]) -> Table:
    """The labels and the columns that a model reads, with no row. Text, dates and lists are strings."""
    inputs = [column for column in schema.for_learners().columns if column.made_of != "vector"]
    columns = [*map(label_column, label_names), *inputs]
    empty = Table.of(columns, np.empty((0, len(columns))), f"rows: -C {len(label_names)}")
    return replace(empty, class_index=len(label_names))


def step_fields(
    features: Sequence[Column], step: FeatureStep | None, names: Sequence[str], decimal: str | None
) -> Message:
    """`features` are the table's own, and `names` those of the attributes of the rows that Java will have."""
    made, makers = ((), []) if step is None else (step.columns, step.makers)
    place = {name: number for number, name in enumerate(names)}
    is_listed = [feature.made_of == "vector" and feature.name not in place for feature in features]
    read_from = [f.source if listed else f.name for f, listed in zip(features, is_listed, strict=True)]
    widths = Counter(read_from)
    columns = (*features, *made)
    fields = {f"maker {number}": pack(_maker_fields(maker)) for number, maker in enumerate(makers)}
    return {
        **fields,
        **(_script() if any(isinstance(maker, terms.Terms) for maker in makers) else {}),
        "features": pack(table_fields(Table.of(columns, np.empty((0, len(columns)))))),
        "own": np.array([place[name] for name in read_from], dtype=int),
        "list_widths": np.where(is_listed, [widths[name] for name in read_from], 0).astype(int),
        "sources": np.array([place[maker.source] for maker in makers], dtype=int),
        "decimal_mark": [decimal or "."],
        "number": [PATTERNS[decimal or "."]],
        "duration": [DURATION],
    }


def _maker_fields(maker: Maker) -> Record:
    if isinstance(maker, Dates):
        parts = np.array([PARTS.index(part) for part in maker.parts()])
        return {"form": [DATE.pattern], "day_first": np.array([maker.day_first]), "parts": parts}
    if not isinstance(maker, terms.Terms):
        raise ParameterError(
            "A pretrained encoder runs only in Python. Train the model without --encoder, and it learns from "
            "the words of the text."
        )
    fields = {
        "kind": [maker.made_of],
        "terms": maker.terms,
        "weights": maker.weights,
        "length": np.array([maker.length], dtype=float),
        "folds_case": np.array([getattr(maker, "is_spaced", True)]),
    }
    if isinstance(maker, terms.CharacterGrams):
        fields["sizes"] = np.array([*maker.sizes, terms.MOST_CHARACTERS_FOR_NGRAMS])
    if isinstance(maker, terms.Values):
        fields |= {"separator": [maker.separator or ""], "around": [AROUND_AN_ITEM]}
    return fields


@cache
def _script() -> Message:
    """This Python's classes of characters, which differ from Java's."""
    everything = np.arange(_CODE_POINTS, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    early = everything[:_LAST_CAPITAL]
    capitals = [character for character in early if character.casefold() != character]

    def ranges(pattern: str) -> np.ndarray:
        return np.array([run.span() for run in regex.finditer(f"{pattern}+", everything, regex.V1)])

    spaces = regex.escape("".join(filter(str.isspace, early)))
    return {
        "alone": ranges(terms.ALONE),
        "in_word": ranges(terms.IN_A_WORD),
        "spaces": ranges(f"[{spaces}]"),
        "capitals": np.array(list(map(ord, capitals))),
        "folded": [character.casefold() for character in capitals],
    }
