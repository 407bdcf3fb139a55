"""One column of tags as one label a tag."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import DataError, listing
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.cells.tag_cells import SEPARATORS, WEAK_SEPARATORS, Split, split_cells
from lcos_meka.data.labels import fold
from lcos_meka.data.remarks import look_alikes
from lcos_meka.data.table import Column

MOST_TAGS = 5000
_SYNTAX = re.compile(r"""[\[\]{}<>"\\]|^['(]|['=:]$|\(\s*'|:\s*[\d.]+$""")


@dataclass(frozen=True)
class TagStyle:
    """How a column wrote its tags, which are in the labels' order. No delimiter means a Python list."""

    column: str
    tags: tuple[str, ...]
    delimiter: str | None
    opening: str = ""
    closing: str = ""
    pieces: tuple[str, ...] = ()
    """How each tag is written, if not as itself."""
    bits: tuple[str, ...] = ()
    """How a vector writes absent and present."""

    def write(self, has: np.ndarray) -> str:
        if np.isnan(has).any():
            return "?"
        if self.bits:
            parts = [self.bits[int(value)] for value in has]
        else:
            parts = [(self.pieces or self.tags)[j] for j in np.flatnonzero(has)]
        return (
            repr(parts)
            if self.delimiter is None
            else self.opening + self.delimiter.join(parts) + self.closing
        )


class Tags(NamedTuple):
    Y: np.ndarray
    style: TagStyle
    notes: list[str]


def read_tags(
    source: Column,
    cells: np.ndarray,
    separator: str | None = None,
    empty_label: str | None = None,
    known: Sequence[str] = (),
) -> Tags:
    """The labels that a column's tags make. Letter case does not part tags. `known` are a model's labels."""
    import pandas as pd

    unknown = np.isnan(cells)
    text_of_row, distinct = pd.factorize(cells, sort=True)  # An unknown cell gets -1.
    uses = np.bincount(text_of_row + 1, minlength=1)[1:]
    texts = [unicodedata.normalize("NFC", source.text_of(cell)) for cell in distinct.tolist()]
    folded_known = {fold(spelling) for name in known for spelling in (name, name.rstrip("_"))}
    split = split_cells(texts, source.name, separator, folded_known)

    spellings: Counter[str] = Counter()
    for tags, count in zip(split.tags, uses.tolist(), strict=True):
        for tag in tags:
            spellings[tag] += count
    spelled = {tag.casefold(): tag for tag, _ in reversed(spellings.most_common())}
    names = [str(place) for place in range(split.width)] or [spelled[folded] for folded in sorted(spelled)]
    if len(names) > MOST_TAGS or not (names or known):
        raise DataError(
            f"The column {source.name!r} holds {len(names)} different tags, and from 1 to {MOST_TAGS} "
            "are allowed. Check that --tags names the right column, and give --tag-separator."
        )
    _check_header(source.name, split, spelled)
    check_fits(f"A table of {len(cells):,} rows and {len(names):,} tags", 11 * len(cells) * len(names))

    number = {name.casefold(): j for j, name in enumerate(names)}
    places = np.array([number[tag.casefold()] for tags in split.tags for tag in tags], dtype=np.int32)
    starts = np.cumsum([0, *map(len, split.tags), 0])  # The last row is for unknown cells.
    has = sparse.csr_matrix((np.ones(len(places)), places, starts), (len(texts) + 1, len(names)))
    Y = has.tocoo().tocsr().sign()[text_of_row].toarray()  # A tag twice in a cell counts once.
    if empty_label == "unknown":
        unknown |= np.array([not text.strip() for text in [*texts, ""]])[text_of_row]
    Y[unknown] = np.nan

    pieces = tuple(split.pieces[name] for name in names) if split.pieces and not split.bits else ()
    style = TagStyle(
        source.name, tuple(names), split.separator, split.opening, split.closing, pieces, split.bits
    )
    commonest = [
        spelled[folded] for folded in dict.fromkeys(t.casefold() for t, _ in spellings.most_common(20))
    ]
    how = f" ({split.how})" if split.how else ""
    notes = [
        f"The {len(names)} labels are the tags in {source.name!r}{how}, such as {listing(commonest[:5])}."
    ]
    return Tags(Y, style, notes + ([] if known else _doubts(names, split, separator)))


def _check_header(name: str, split: Split, spelled: dict[str, str]) -> None:
    parts = [part.strip().casefold() for part in name.split(split.separator or ",")]
    if all(part in spelled for part in parts) and (len(parts) > 1 or name.isdigit()):
        raise DataError(
            f"The column's name {name!r} is made of its tags, so the file seems to have no header. Add one, "
            "or give --no-header, which names the columns column1, column2 and so on."
        )


def _doubts(names: list[str], split: Split, separator: str | None) -> list[str]:
    """Labels that may be a piece of syntax, or several tags in one."""
    notes = []
    if odd := [name for name in names if _SYNTAX.search(name)]:
        notes.append(
            f"These labels hold brackets, quotes or scores: {listing(odd, 5)}. "
            "If they are not tags, mend the cells or give --tag-separator."
        )
    if alike := look_alikes(names):
        notes.append(f"These are different labels: {listing(alike)}. If they are one, spell them alike.")
    folded = {name.casefold() for name in names}
    marks = re.compile(
        "|".join(map(re.escape, [*SEPARATORS, " and ", *WEAK_SEPARATORS, "\n"])) + r"|[^\w'.]|_"
    )
    parts = {name: [part for part in marks.split(name.casefold()) if part] for name in names}
    if joined := [name for name in names if len(parts[name]) > 1 and folded.issuperset(parts[name])]:
        notes.append(
            f"These labels look like combinations of others: {listing(joined, 5)}. "
            "If they are, give --tag-separator, and part all tags in that way."
        )
    elif separator is None and not split.bits and all(len(tags) < 2 for tags in split.tags):
        notes.append(
            "No row has two tags. If a cell does hold several, name what parts them with --tag-separator."
        )
    return notes
