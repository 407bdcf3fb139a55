"""Columns of tags as one label a tag."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import add
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from lcos_meka._utils.errors import DataError, listing
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.cells.kinds import read_columns
from lcos_meka.data.cells.tag_cells import Split, split_cells
from lcos_meka.data.labels import fold
from lcos_meka.data.matrices import dense
from lcos_meka.data.remarks import left_out, look_alikes
from lcos_meka.data.table import Table

MOST_TAGS = 5000
_SYNTAX = re.compile(r"""[\[\]{}<>"\\]|^['(]|['=:]$|\(\s*'|:\s*[\d.]+$""")
_BETWEEN_NAMES = re.compile(r" and |[^\w'.]|_")
# Two real tags may well go together in fewer rows than this, or in a smaller share.
_FEWEST_ROWS_OF_PIECES, _SHARE_OF_PIECES = 5, 0.02


class TagStyle(NamedTuple):
    """How some columns wrote their tags, which are in the labels' order."""

    columns: list[str]
    tags: list[str]
    form: Split

    def write(self, has: np.ndarray) -> list[str]:
        """A cell for each column. The last takes the tags for which there is no other."""
        if np.isnan(has).any():
            return ["?"] * len(self.columns)
        form = self.form
        present = {tag: form.pieces.get(tag, tag) for tag in (self.tags[j] for j in np.flatnonzero(has))}
        pieces = list((form.absent | present).values())
        last = len(self.columns) - 1
        cells = [*(pieces[j : j + 1] for j in range(last)), pieces[last:]]
        return [form.opening + form.separator.join(cell) + form.closing for cell in cells]


class Tags(NamedTuple):
    Y: np.ndarray
    style: TagStyle
    notes: list[str]


def read_tags(
    table: Table,
    separator: str | None = None,
    empty_label: str | None = None,
    known: Sequence[str] = (),
    fewest_rows: int = 0,
) -> Tags:
    """The labels in a table of tags alone. Letter case does not part tags. `known` are a model's labels."""
    texts, text_of_cell = _distinct_texts(table)
    uses = np.bincount(text_of_cell.ravel() + 1)[1:].tolist()
    folded_known = {fold(spelling) for name in known for spelling in (name, name.rstrip("_"))}
    split = split_cells(texts, table.names[0], separator, folded_known)

    spellings: Counter[str] = Counter()
    for tags, count in zip(split.tags, uses, strict=True):
        for tag in tags:
            spellings[tag] += count
    spelled = {tag.casefold(): tag for tag, _ in reversed(spellings.most_common())}
    _check_header(table.names[0], split, spelled)
    every_name = list(split.absent) or [spelled[folded] for folded in sorted(spelled)]

    number = {name.casefold(): j for j, name in enumerate(every_name)}
    places = np.array([number[tag.casefold()] for tags in split.tags for tag in tags], dtype=np.int32)
    starts = np.cumsum([0, *map(len, split.tags), 0])  # The last row is for unknown cells.
    of_text = sparse.csr_matrix((np.ones(len(places)), places, starts), (len(texts) + 1, len(every_name)))
    of_text.sum_duplicates()
    has = reduce(add, (of_text[cells] for cells in text_of_cell))
    has.data[:] = 1  # A repeated tag counts once.
    counts = has.getnnz(axis=0)
    is_kept = counts >= fewest_rows
    names = [name for name, kept in zip(every_name, is_kept, strict=True) if kept]
    if len(names) > MOST_TAGS or not (names or known):
        raise DataError(
            f"There are {len(names)} different tags in {listing(table.names)}, and from 1 to {MOST_TAGS} are "
            "allowed. Check --tags and --tag-separator. --min-label-rows leaves out the rare ones."
        )
    check_fits(f"A table of {has.shape[0]:,} rows and {len(names):,} tags", 11 * has.shape[0] * len(names))
    Y = (has if is_kept.all() else has[:, is_kept]).toarray()
    Y[(text_of_cell < 0).any(axis=0)] = np.nan
    if empty_label == "unknown":
        Y[np.array([not text.strip() for text in [*texts, ""]])[text_of_cell].all(axis=0)] = np.nan

    commonest = [every_name[j] for j in np.argsort(-counts, kind="stable")[: min(5, len(names))]]
    how = f" ({split.how})" if split.how else ""
    notes = [
        f"The {len(names)} labels are the tags in {listing(table.names)}{how}, such as {listing(commonest)}."
    ]
    notes += left_out([name for name, kept in zip(every_name, is_kept, strict=True) if not kept], fewest_rows)
    if not known:
        if separator is None and split.separator == ",":
            _check_pieces(split, uses, spellings)
        notes += _doubts(names, has.getnnz(axis=1).max() > 1 or bool(split.absent), separator, split)
    return Tags(Y, TagStyle(table.names, names, replace(split, tags=[])), notes)


def series_tags(y: Any, known: Sequence[str] = ()) -> Tags:
    """The labels of a series or list that has each row's tags."""
    frame = pd.DataFrame({"y": pd.Series(list(y), dtype=object)})
    return read_tags(read_columns(frame, {0: "tags"}).table, known=known)


def _distinct_texts(table: Table) -> tuple[list[str], np.ndarray]:
    """Those of each column in turn, and for each column its cells' places among them, or -1 for unknown."""
    texts: list[str] = []
    places = []
    for column, cells in zip(table.columns, dense(table.matrix).T, strict=True):
        codes, distinct = pd.factorize(cells, sort=True)
        places.append(np.where(codes < 0, -1, codes + len(texts)))
        texts += [unicodedata.normalize("NFC", column.text_of(cell)) for cell in distinct.tolist()]
    return texts, np.array(places)


def _check_header(name: str, split: Split, spelled: dict[str, str]) -> None:
    parts = [part.strip().casefold() for part in name.split(split.separator or ",")]
    if all(part in spelled for part in parts) and (len(parts) > 1 or name.isdigit()):
        raise DataError(
            f"The column's name {name!r} is made of its tags, so the file seems to have no header. Add one, "
            "or give --no-header, which names the columns column1, column2 and so on."
        )


def _check_pieces(split: Split, uses: list[int], rows_of: Counter[str]) -> None:
    """Refuse the halves of a tag that has a comma in it."""
    pairs: Counter[tuple[str, str]] = Counter()
    for tags, count in zip(split.tags, uses, strict=True):
        pairs.update(dict.fromkeys(pairwise(tags), count))
    fewest = max(_FEWEST_ROWS_OF_PIECES, _SHARE_OF_PIECES * sum(uses))
    for (first, second), count in pairs.items():
        if count >= fewest and count == rows_of[first] == rows_of[second]:
            raise DataError(
                f"{first!r} and {second!r} always stand together, so they seem to be pieces of one tag with "
                "a comma inside. Part the tags by ; or |. If they are two tags, give --tag-separator ','."
            )


def _doubts(names: list[str], has_pairs: bool, separator: str | None, split: Split) -> list[str]:
    """Notes on labels that may be syntax, or several tags in one. Plain combinations are refused."""
    notes = []
    if odd := [name for name in names if _SYNTAX.search(name)]:
        notes.append(
            f"These labels hold brackets, quotes or scores: {listing(odd, 5)}. "
            "If they are not tags, mend the cells or give --tag-separator."
        )
    if alike := look_alikes(names):
        notes.append(f"These are different labels: {listing(alike)}. If they are one, spell them alike.")
    folded = {name.casefold() for name in names}
    parts = {name: list(filter(None, _BETWEEN_NAMES.split(name.casefold()))) for name in names}
    joined = [name for name in names if len(parts[name]) > 1 and folded.issuperset(parts[name])]
    combinations = (
        f"These labels look like combinations of others: {listing(joined, 5)}. "
        "Name what parts the tags with --tag-separator, and part them all in that way."
    )
    is_guessed = separator is None and not split.opening
    if is_guessed and len(joined) > 1 and (not has_pairs or 3 * len(joined) >= len(names)):
        raise DataError(f"{combinations} If they are whole tags, give --tag-separator {split.separator!r}.")
    if joined:
        notes.append(combinations)
    elif separator is None and not has_pairs:
        notes.append(
            "No row has two tags. If a cell does hold several, name what parts them with --tag-separator."
        )
    return notes
