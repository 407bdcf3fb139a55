"""How resampled data says so in a file: in its relation's name, or in columns."""

import re
import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from lcos_meka.data.kinship.lineage import UNKNOWN, Lineage
from lcos_meka.data.names import fold
from lcos_meka.data.table import truth_of

SYNTHETIC_COLUMN = "lcos_synthetic"
PARENT_COLUMNS = ("lcos_seed_row", "lcos_reference_row")
PROVENANCE_COLUMNS = (SYNTHETIC_COLUMN, *PARENT_COLUMNS)
MARK = re.compile(r" ?lcos-resampled-(\d+)-([0-9a-f]{8})")


def snake_case(name: str) -> str:
    """As the provenance columns are spelled, whatever a database or a spreadsheet has made of it."""
    return fold(name).replace(" ", "_")


def mark_of(lineage: Lineage, Y: np.ndarray) -> str:
    """It vouches for the original rows that stand before the first added one."""
    count = int(np.argmax(np.append(lineage.added, True)))
    return f"lcos-resampled-{count}-{checksum(Y[:count])}"


def marked_relation(relation: str, lineage: Lineage | None, Y: np.ndarray) -> str:
    """With the mark at the end of the name, where MEKA takes it for no option."""
    if lineage is None:
        return relation
    name, colon, options = unmarked_relation(relation).partition(":")
    return f"{name} {mark_of(lineage, Y)}{colon}{options}"


def unmarked_relation(relation: str) -> str:
    return MARK.sub("", relation)


def lineage_in_relation(relation: str, Y: np.ndarray) -> Lineage | None:
    """What a relation's mark says of rows with these labels. If they were reordered, none is original."""
    found = MARK.search(relation)
    if found is None:
        return None
    count = int(found[1])
    is_intact = count <= len(Y) and checksum(Y[:count]) == found[2]
    return Lineage.without_parents(np.arange(len(Y)) >= (count if is_intact else 0))


def lineage_in_columns(texts: Mapping[str, np.ndarray]) -> Lineage:
    """From the provenance columns' cells, by their names in snake case."""
    added = said_to_be_added(texts[SYNTHETIC_COLUMN])
    if not set(PARENT_COLUMNS) <= set(texts):
        return Lineage.without_parents(added)
    parents = [[_row_number(text) for text in texts[name]] for name in PARENT_COLUMNS]
    return Lineage(added, np.array(parents, dtype=int).T)


def said_to_be_added(texts: Sequence[str] | np.ndarray) -> np.ndarray:
    """From the cells of lcos_synthetic. An empty one is of a row that someone has typed in since."""
    is_added = {text: bool(text.strip()) and truth_of(text) != 0 for text in set(texts)}
    return np.array([is_added[text] for text in texts], dtype=bool)


def provenance_cells(lineage: Lineage) -> dict[str, np.ndarray]:
    """By column name. Rows count from 1."""
    parents = np.where(lineage.parents == UNKNOWN, np.nan, lineage.parents + 1)
    return dict(zip(PROVENANCE_COLUMNS, (lineage.added.astype(float), *parents.T), strict=True))


def _row_number(text: str) -> int:
    found = re.fullmatch(r"\s*([1-9]\d{0,14})(\.0*)?\s*", text)
    if found:
        return int(found[1]) - 1
    return UNKNOWN


def checksum(Y: np.ndarray) -> str:
    """Of the labels alone, in any order of columns: Weka rounds features, and MEKA moves labels."""
    labels = sorted(np.packbits(has).tobytes() for has in (Y == 1).T if has.any())
    return f"{zlib.crc32(b''.join(labels)):08x}"
