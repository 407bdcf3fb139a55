"""Reading columns of tags as one label a tag."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.names import fold, unknown_to_the_model
from lcos_meka.data.schema import Schema
from lcos_meka.schema.cells import RawColumn
from lcos_meka.schema.tag_cells import Content, content_of, tags_in

NO_TAG = ("", "?", "nan", "na", "n/a", "null")
"""Alone in a cell these are no tag, unless they also stand beside others."""
_BYTES_PER_LABEL = 11  # A float for each row and label, and the masks that are made of it.


def each_cell(raw: RawColumn, parse: Callable[[Content], Any] = lambda content: content) -> list[Any]:
    """Something of each distinct cell's content. An error gets the cell's place."""
    results = []
    for place, text in enumerate(raw.distinct.to_pylist()):
        try:
            results.append(parse(content_of(text)))
        except DataError as error:
            raise DataError(f"{raw.where(np.arange(len(raw.distinct)) == place)} {error}.") from None
    return results


def read_tags(columns: Sequence[RawColumn], schema: Schema) -> tuple[np.ndarray, list[str]]:
    """The schema's labels, and a note on other tags. Letter case does not part tags."""
    number = {fold(label.source or label.name): j for j, label in enumerate(schema.labels)}
    n_rows = len(columns[0])
    check_fits(
        f"A table of {n_rows:,} rows and {len(number):,} tags", _BYTES_PER_LABEL * n_rows * len(number)
    )
    Y = np.zeros((n_rows, len(number)))
    is_empty = np.ones(n_rows, dtype=bool)
    is_asked = np.zeros(n_rows, dtype=bool)
    others: set[str] = set()
    for raw in columns:
        cells = each_cell(raw, lambda content: _known_tags(content, schema, number))
        others.update(tag for tags in cells for tag in tags if tag not in number)
        Y[incidence(cells, number)[raw.codes].nonzero()] = 1
        texts = raw.trimmed.to_numpy(zero_copy_only=False)
        is_empty &= (texts == "")[raw.codes]
        is_asked |= (texts == "?")[raw.codes]
    Y[is_asked | (is_empty & (schema.empty_label == "unknown"))] = np.nan
    return Y, unknown_to_the_model(sorted(others.difference(NO_TAG, map(fold, schema.left_out))))


def incidence(cells: Sequence[Collection[str]], number: dict[str, int]) -> sparse.csr_matrix:
    """A row for each cell, which is true in the column of each of its tags that has a number."""
    places = [{number[tag] for tag in tags if tag in number} for tags in cells]
    columns = np.array([place for of_cell in places for place in of_cell], dtype=np.int32)
    starts = np.cumsum([0, *map(len, places)])
    return sparse.csr_matrix((np.ones(len(columns), dtype=bool), columns, starts), (len(cells), len(number)))


def _known_tags(content: Content, schema: Schema, known: Collection[str]) -> list[str]:
    """In folded case. A later file may part the tags otherwise, which shows where the pieces are known."""
    tags = list(map(fold, tags_in(content, schema.tag_separators, schema.tag_layout)))
    if not isinstance(content, str) or all(tag in known for tag in tags):
        return tags
    left_out = set(map(fold, schema.left_out)) if schema.left_out else ()
    return [piece for tag in tags for piece in ([tag] if tag in left_out else _known_pieces(tag, known))]


def _known_pieces(tag: str, known: Collection[str]) -> list[str]:
    """The first marks never stand inside a tag, so one known piece is enough for them."""
    for marks, enough in ((r"[|;,\t\n]", any), (r"::|[/+#&]", all), (" ", all)):
        pieces = [piece.strip() for piece in re.split(marks, tag)]
        if tag not in known and enough(piece in known for piece in pieces):
            return pieces
    return [tag]
