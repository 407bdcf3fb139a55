"""What a saved model says of its training: the file, how that was read, and the scores."""

import numpy as np

from lcos_meka._utils.records import Record
from lcos_meka._utils.types import Estimator
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.evaluation import evaluation
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.measures import positives
from lcos_meka.schema.tag_cells import content_of


def card_of(model: MultiLabelClassifier, data: Dataset) -> Record:
    """As JSON can hold it. It has no cell of any row."""
    files = data.origin.files
    card = {
        "file": files[0].name if files else None,
        "rows": len(data),
        "label_rows": dict(zip(data.label_names, positives(data.Y).tolist(), strict=True)),
        "out_of_fold": _out_of_fold(model, data),
    }
    if data.read_by.tag_columns and data.label_names == model.label_names_:
        card["tags"] = _tag_style(data)
    return card


def _tag_style(data: Dataset) -> Record:
    """How `predict` is to write tags. They go in lists where there is no separator."""
    schema = data.schema
    first, *others = schema.tag_columns
    cells = data.origin.cells
    texts = [""] if cells is None else cells[cells.names.index(first)].distinct.to_pylist()
    is_plain = schema.tag_layout == "names" and isinstance(content_of(max(texts, key=len)), str)
    return {
        "column": "tags" if others else first,
        "names": [label.source or label.name for label in schema.labels],
        "separator": schema.tag_separators[0] if is_plain else None,
    }


def _out_of_fold(model: Estimator, data: Dataset) -> Record | None:
    """None where a sampler only removed or relabelled rows, as the rest do not stand for new ones."""
    Y = data.Y[data.weights > 0]
    is_thinned = data.lineage is not None and not data.lineage.added.any()
    if is_thinned or np.shape(getattr(model, "oof_labels_", [])) != Y.shape:
        return None
    scored = np.isfinite(model.oof_probabilities_).all(axis=1)
    answers = Prediction(model.oof_labels_[scored].astype(int), model.oof_probabilities_[scored])
    return evaluation(Y[scored], answers, model.label_names_)
