"""The filters' one operation: which rows stay, which labels change, and the new rows."""

from dataclasses import replace

import numpy as np

from lcos_meka._utils.expressions import parse_settings
from lcos_meka.data import labels as label_rules
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import marked_relation
from lcos_meka.messages.kinship import inner_relation, with_kinship
from lcos_meka.messages.message import Message
from lcos_meka.messages.tables import read_table, row_fields
from lcos_meka.samplers.registry import make_sampler


def resample(request: Message) -> Message:
    settings, seed = parse_settings(request["settings"]), int(request["seed"][0])
    sampler = make_sampler(request["sampler"][0], settings, seed)
    table = read_table(request)
    labels = label_rules.find_labels(table, _label_option(request))
    data = with_kinship(Dataset.from_table(table, labels, label_rules.ignored(table, request["ignore"][0])))
    result, reason = sampler.resample_quietly(data)

    kept = sampler.parents_[~sampler.is_synthetic_, 0]
    declared = [data.columns[position] for position in labels.positions]
    Y = np.column_stack([label_rules.encode_label(c, y) for c, y in zip(declared, result.Y.T, strict=True)])
    rows, changed = np.nonzero(np.abs(result.Y[: len(kept)] - data.Y[kept]) > 0)
    count = label_rules.meka_count(labels.positions, len(table.columns))
    relation = label_rules.relation_with_count(data.relation, count)
    return {
        "relation": [marked_relation(relation, result.lineage, result.Y)],
        "later_relation": [relation],
        "inner_relation": [inner_relation(relation, result)],
        "kept_rows": kept,
        "changed_rows": rows,
        "changed_columns": np.array(labels.positions)[changed],
        "changed_cells": Y[rows, changed],
        **row_fields(
            replace(result, Y=Y).take(slice(len(kept), None)).to_table().select(range(len(table.columns)))
        ),
        "notes": [*labels.notes, *sampler.notes_],
        "warnings": [*labels.notes, *([reason] if reason else [])],
    }


def _label_option(request: Message) -> label_rules.LabelOption:
    if "label_names" in request:
        pairs = zip(request["label_names"], request["label_parents"], strict=True)
        return {name: parent or None for name, parent in pairs}
    return request["labels"][0].strip() or None
