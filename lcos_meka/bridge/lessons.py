"""Taught rows and their hints as the fields of a message; lcosmeka.meka.Lesson is the other side."""

import numpy as np

from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import marked_relation
from lcos_meka.data.layout import as_table, positions
from lcos_meka.messages.kinship import kinship_bytes
from lcos_meka.messages.message import Message
from lcos_meka.messages.tables import row_fields
from lcos_meka.teaching.course import Lesson
from lcos_meka.teaching.hints import hint_fields


def lesson_fields(lesson: Lesson, data: Dataset) -> Message:
    """The rows have the columns of `data`, and after those any hints."""
    rows, hints = lesson
    fields = {
        **row_fields(as_table(rows).select(range(len(rows.columns)))),
        "relation": [marked_relation(data.origin.relation, rows.lineage, rows.Y)],
        "kinship": kinship_bytes(rows),
        "hint_names": [column.name for column in rows.columns[len(data.columns) :]],
    }
    if hints is None:
        return fields
    return {**fields, **hint_fields(hints, np.array(positions(data, "feature")))}
