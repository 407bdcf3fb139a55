"""Files that have a line for each pair of item and tag."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.names import columns_among, find_columns
from lcos_meka.data.schema import Schema
from lcos_meka.schema.cells import Cells, Frame, RawColumn
from lcos_meka.schema.contents import by_its_texts, is_id_name, is_index_name
from lcos_meka.schema.flags import NO_JOIN, Flags, flag
from lcos_meka.schema.numerals import matches

_FEWEST_ITEMS = 8
_SHARE_OF_FURTHER_LINES = 0.02
# Where rows are equal by chance, or are copies, their tags are often equal too.
_SHARE_OF_REPEATED_PAIRS = 0.05
_MOST_PLAIN_FEATURES = 4


def item_key(cells: Cells, tags: RawColumn, flags: Flags) -> tuple[str, ...]:
    """The column that says which lines are one item, where the file settles that."""
    if flags.join_by is not None:
        named = () if flags.join_by == NO_JOIN else find_columns(cells.names, flags.join_by)
        return tuple(cells.names[position] for position in named)
    has_several = matches(tags.distinct, r"[|;,\[{<]")
    if not isinstance(cells, Frame) or tags.uses[has_several].sum() > _SHARE_OF_FURTHER_LINES * len(tags):
        return ()
    shared = []
    own_ids = []
    for raw in (cells[position] for position, name in enumerate(cells.names) if name != tags.name):
        if len(raw.distinct) <= (1 - _SHARE_OF_FURTHER_LINES) * len(raw):
            shared.append(raw)
        elif not is_id_name(raw.name):
            return ()
        elif not is_index_name(raw.name) and raw.name not in cells.index:
            own_ids.append(raw.name)
    items = _alike(shared, len(cells))
    n_items = items.max() + 1
    further = len(cells) - n_items
    repeated = len(cells) - _alike([*shared, tags], len(cells)).max() - 1
    if further < _SHARE_OF_FURTHER_LINES * len(cells) or repeated > _SHARE_OF_REPEATED_PAIRS * further:
        return ()
    keys = [raw for raw in shared if len(raw.distinct) >= max(_FEWEST_ITEMS, 0.9 * n_items)]
    worded = [raw for raw in keys if is_id_name(raw.name) or not raw.numerals.is_number.any()]
    certain = [raw for raw in worded if is_id_name(raw.name) or by_its_texts(raw).content in ("id", "text")]
    if certain and not own_ids:
        return (certain[0].name,)
    if worded or (keys and len(shared) > _MOST_PLAIN_FEATURES):
        key = (certain or worded or keys)[0].name
        raise DataError(
            f"Lines with the same {key!r} differ only in {listing([tags.name, *own_ids])}. "
            f"If they are one item, give {flag(join_by=key)}. If not, give {flag(join_by=NO_JOIN)}."
        )
    return ()


def joined(cells: Cells, schema: Schema, used: Collection[str]) -> Cells:
    """One row for the lines that agree in the schema's key and every `used` column, with all their tags."""
    keys = columns_among(cells.names, schema.joined_by)
    tags = columns_among(cells.names, schema.tag_columns)
    if not (keys and tags and isinstance(cells, Frame)):
        return cells
    items = _alike((cells[j] for j in (*keys, *columns_among(cells.names, list(used)))), len(cells))
    firsts = np.unique(items, return_index=True)[1]
    frame = cells.frame.iloc[firsts].copy()
    separator = schema.tag_separators[0]
    for raw in (cells[position] for position in tags):
        of_lines = pd.Series(raw.trimmed.to_numpy(zero_copy_only=False)[raw.codes], dtype=object)
        frame[raw.name] = (
            of_lines.groupby(items).agg(lambda own: separator.join(filter(None, own))).to_numpy()
        )
    return replace(cells, frame=frame)


def _alike(columns: Iterable[RawColumn], n_lines: int) -> np.ndarray:
    """A number for each line, rising from 0, that those share which agree in all the columns."""
    numbers = np.zeros(n_lines, dtype=np.int64)
    for raw in columns:
        numbers = pd.factorize(numbers * len(raw.distinct) + raw.codes)[0]
    return numbers
