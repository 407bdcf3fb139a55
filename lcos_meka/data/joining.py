"""The rows of two data sets as one."""

from dataclasses import replace

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import stack_rows
from lcos_meka.data.origin import Origin


def followed_by(data: Dataset, other: Dataset) -> Dataset:
    """With only the columns that a learner sees, which `other` must have too, and without groups or times."""
    if other.features != data.features:
        raise DataError(f"{data.name!r} and {other.name!r} have different columns and cannot be joined.")
    data = data.without([c.name for c in data.columns if c.role == "carried" and c not in data.sources])
    of_other = {column.name: column for column in other.sources}
    carried = np.empty((len(data) + len(other), len(data.sources)))
    joined = {}
    for place, source in enumerate(data.sources):
        texts = np.concatenate([data.texts(source), other.texts(of_other[source.name])])
        values, carried[:, place] = np.unique(texts, return_inverse=True)
        joined[source.name] = replace(source, kind="string", values=tuple(values))
    return replace(
        data,
        X=stack_rows([data.X, other.X]),
        Y=np.vstack([data.Y, other.Y]),
        columns=tuple(joined.get(column.name, column) for column in data.columns),
        carried=carried,
        weights=np.concatenate([data.weights, other.weights]),
        groups=None,
        times=None,
        kinship=None,
        origin=Origin(data.origin.relation, data.origin.files + other.origin.files),
    )
