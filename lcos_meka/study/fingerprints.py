"""Hashes of a data set's rows."""

import hashlib
import json

import numpy as np
from scipy import sparse

from lcos_meka.classifiers.label_rules import LabelRules
from lcos_meka.data.dataset import Dataset
from lcos_meka.features.embedding import Embedded
from lcos_meka.features.step import FeatureStep


def fingerprint(data: Dataset) -> str:
    """A hash of all that a learner can see. Label names count, because HOMER's clusters follow them."""
    digest = hashlib.sha256()
    schema = [
        [len(feature.values) for feature in data.features],
        data.label_names,
        data.hierarchy,
        data.X.shape,
    ]
    digest.update(json.dumps(schema, sort_keys=True).encode())
    if sparse.issparse(data.X):
        features = [data.X.data, data.X.indices, data.X.indptr]
    else:
        features = [data.X]
    for array in (*features, data.Y, data.weights):
        digest.update(np.where(np.isnan(array), np.nan, array).astype("<f8").tobytes())
    if any(data.hierarchy.values()):
        digest.update(f"label rules {LabelRules._revision}".encode())
    if data.sources:
        digest.update(json.dumps(_what_features_are_made_of(data)).encode())
    return digest.hexdigest()


def _what_features_are_made_of(data: Dataset) -> list[object]:
    cells = [[column.content, data.texts(column).tolist()] for column in data.sources]
    encoder = data.embeddings and [data.embeddings.revision, Embedded._revision]
    return [FeatureStep._revision, encoder, cells]
