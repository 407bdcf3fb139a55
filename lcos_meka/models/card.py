"""What a saved model says of its training: the file, how that was read, and the scores."""

from typing import Any

import numpy as np

from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.evaluation import evaluation
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.measures import positives
from lcos_meka.models.new_rows import REMEMBERED


def card_of(model: MultiLabelClassifier, data: Dataset) -> dict[str, Any]:
    """As JSON can hold it. It has no cell of any row."""
    stated = data.reading.stated if data.reading else {}
    card = {
        "file": data.files[0].name if data.files else None,
        "rows": len(data),
        "label_rows": dict(zip(data.label_names, positives(data.Y).tolist(), strict=True)),
        "reading": {name: value for name, value in stated.items() if name in REMEMBERED},
        "out_of_fold": _out_of_fold(model, data),
    }
    if data.tags and data.label_names == model.label_names_:
        columns, names, form = data.tags
        separator = None if form.opening or form.absent else form.separator
        card["tags"] = {
            "column": columns[0] if len(columns) == 1 else "tags",
            "names": names,
            "separator": separator,
        }
    return card


def _out_of_fold(model: Any, data: Dataset) -> dict[str, Any] | None:
    """None where a sampler only removed or relabelled rows, as the rest do not stand for new ones."""
    Y = data.Y[data.weights > 0]
    is_thinned = data.lineage is not None and not data.lineage.added.any()
    if is_thinned or np.shape(getattr(model, "oof_labels_", [])) != Y.shape:
        return None
    scored = np.isfinite(model.oof_probabilities_).all(axis=1)
    answers = Prediction(model.oof_labels_[scored].astype(int), model.oof_probabilities_[scored])
    return evaluation(Y[scored], answers, model.label_names_)
