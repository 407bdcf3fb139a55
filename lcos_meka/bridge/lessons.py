"""Taught rows and their hints as the fields of a message; lcosmeka.meka.Lesson is the other side."""

import numpy as np

from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import marked_relation
from lcos_meka.data.layout import as_table, positions
from lcos_meka.messages.kinship import kinship_bytes
from lcos_meka.messages.message import Message
from lcos_meka.messages.tables import row_fields
from lcos_meka.teaching.course import Lesson
from lcos_meka.teaching.hints import Hints


def lesson_fields(lesson: Lesson, data: Dataset) -> Message:
    """The rows have the columns of `data`, and after those any hints."""
    rows, hints = lesson
    fields = {
        **row_fields(as_table(rows).select(range(len(rows.columns)))),
        "relation": [marked_relation(data.origin.relation, rows.lineage, rows.Y)],
        "kinship": kinship_bytes(rows),
    }
    if hints is None:
        return fields
    names = [column.name for column in rows.columns[len(data.columns) :]]
    return {**fields, "hint_names": names, **_hint_fields(hints, np.array(positions(data, "feature")))}


def _hint_fields(hints: Hints, attributes: np.ndarray) -> Message:
    """`attributes` has the place of each feature among Java's."""
    encoder = hints.encoder
    (bag,), (idf,) = encoder.bags or [np.empty(0, dtype=int)], encoder.idfs or [np.empty(0)]
    return {
        "numeric": attributes[encoder.numeric],
        "knots": encoder.knots,
        "levels": encoder.levels,
        "gapped": attributes[encoder.numeric[encoder.gapped]],
        "nominal": attributes[encoder.nominal],
        "bag": attributes[bag],
        "idf": idf,
        "scale": np.array([encoder.scale]),
        "coefficients": hints.part.coefficients.T,
        "intercepts": hints.part.intercepts,
        "height": np.array([hints.height]),
    }
