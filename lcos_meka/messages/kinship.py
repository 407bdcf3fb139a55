"""Rows' parents and relatives, for which Weka has no place. lcosmeka.data.PlannedRows carries them."""

from dataclasses import replace

import numpy as np

from lcos_meka._utils.records import Record
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.groups import group_numbers
from lcos_meka.data.kinship.kinship import Kinship
from lcos_meka.data.kinship.lineage import Lineage
from lcos_meka.messages.message import Message, pack, unpack


def kinship_bytes(data: Dataset) -> bytes:
    """All that the next inner fold must know of these rows."""
    fields: Record = {"independent_rows": np.array([data.independent_rows])}
    if data.lineage is not None:
        fields |= {"added": data.lineage.added, "parents": data.lineage.parents}
    if data.groups is not None:
        fields["groups"] = group_numbers(data.groups, len(data))
    if data.times is not None:
        fields["times"] = data.times.astype(float)
    kin = data.kinship
    if kin is not None:
        fields |= {"kin": kin.groups, "places": kin.places, "gap": np.array([kin.gap]), "notes": kin.notes}
    return pack(fields)


def with_kinship(data: Dataset, request: Message) -> Dataset:
    """With what Java has handed back beside the rows, if anything."""
    if "kinship" not in request:
        return data
    fields = unpack(request["kinship"])
    known = {name: fields[name] for name in ("groups", "times") if name in fields}
    if "added" in fields:
        known["lineage"] = Lineage(fields["added"] == 1, fields["parents"].reshape(-1, 2))
    if "kin" in fields:
        known["kinship"] = Kinship(
            fields["kin"], fields["places"], fields["gap"].item(), tuple(fields["notes"])
        )
    return replace(data, independent_rows=bool(fields["independent_rows"][0]), **known)
