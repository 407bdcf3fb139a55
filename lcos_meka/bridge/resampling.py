"""The filters' one operation: which rows stay, which labels change, and the new rows."""

from dataclasses import replace

import numpy as np

from lcos_meka._utils.expressions import parse_settings
from lcos_meka.data.kinship.marks import marked_relation
from lcos_meka.data.layout import as_table, positions
from lcos_meka.data.relation import meka_count, relation_with_count
from lcos_meka.messages.kinship import kinship_bytes, with_kinship
from lcos_meka.messages.message import Message
from lcos_meka.messages.tables import read_table, row_fields
from lcos_meka.samplers.registry import make_sampler
from lcos_meka.schema.declared import declared_data
from lcos_meka.schema.flags import LabelOption
from lcos_meka.schema.giveaways import MAY_GIVE_AWAY
from lcos_meka.schema.label_columns import DISAGREE
from lcos_meka.schema.label_values import declared_cells


def resample(request: Message) -> Message:
    settings = parse_settings(request["settings"])
    seed = int(request["seed"][0])
    sampler = make_sampler(request["sampler"][0], settings, seed)
    table = read_table(request)
    data = with_kinship(declared_data(table, _label_option(request), request["ignore"][0]), request)
    result, reason = sampler.resample_quietly(data)

    kept = sampler.parents_[~sampler.is_synthetic_, 0]
    labels = positions(data, "label")
    Y = np.column_stack(
        [declared_cells(y, c, data.schema) for c, y in zip(data.schema.labels, result.Y.T, strict=True)]
    )
    rows, changed = np.nonzero(np.abs(result.Y[: len(kept)] - data.Y[kept]) > 0)
    count = meka_count(labels, len(table.columns))
    relation = relation_with_count(data.origin.relation, count)
    added = as_table(replace(result, Y=Y).take(slice(len(kept), None)))
    doubts = [note for note in data.notes if DISAGREE in note or MAY_GIVE_AWAY in note]
    return {
        "relation": [marked_relation(relation, result.lineage, result.Y)],
        "later_relation": [relation],
        "kinship": kinship_bytes(result),
        "kept_rows": kept,
        "changed_rows": rows,
        "changed_columns": np.array(labels)[changed],
        "changed_cells": Y[rows, changed],
        **row_fields(added.select(range(len(table.columns)))),
        "notes": [*data.notes, *sampler.notes_],
        "warnings": [*doubts, *([reason] if reason else [])],
    }


def _label_option(request: Message) -> LabelOption:
    if "label_names" in request:
        pairs = zip(request["label_names"], request["label_parents"], strict=True)
        return {name: parent or None for name, parent in pairs}
    return request["labels"][0].strip() or None
