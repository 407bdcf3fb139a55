"""Rows' parents and relatives, on their way through Java's classifiers to the next inner fold.

Weka's rows have no place for them. They stay here, and the relation's name, which every copy of the rows
keeps, holds their digest. Such a name is never for a file.
"""

import pickle
import re
from dataclasses import replace

from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import checksum, marked_relation
from lcos_meka.messages.kept import Kept

_REFERENCE = re.compile(r" lcos-kinship-([0-9a-f]{64})")
_TRAVELLING = ("lineage", "groups", "times", "kinship", "independent_rows")
_kept = Kept()


def inner_relation(relation: str, data: Dataset) -> str:
    """`relation` as the name of these rows inside a model."""
    relation = marked_relation(relation, data.lineage, data.Y)
    known = {name: getattr(data, name) for name in _TRAVELLING}
    if all(value is None or value is False for value in known.values()):
        return relation
    value = _rows_of(data), known
    digest = _kept.add(value, pickle.dumps(value))
    name, colon, options = relation.partition(":")
    return f"{name} lcos-kinship-{digest}{colon}{options}"


def with_kinship(data: Dataset) -> Dataset:
    """With what its name refers to, unless Java has since reordered the rows or drawn among them."""
    found = _REFERENCE.search(data.origin.relation)
    if found is None:
        return data
    data = replace(data, origin=replace(data.origin, relation=_REFERENCE.sub("", data.origin.relation)))
    rows, kinship = _kept.get(found[1]) or (None, {})
    return replace(data, **kinship) if rows == _rows_of(data) else data


def _rows_of(data: Dataset) -> tuple[int, str]:
    return len(data), checksum(data.Y)
