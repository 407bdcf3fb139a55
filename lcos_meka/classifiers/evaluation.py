"""One model's scores on labelled rows, overall and for each label."""

from collections.abc import Sequence

import numpy as np

from lcos_meka._utils.errors import listing
from lcos_meka._utils.records import Fields, Record
from lcos_meka.classifiers.base import Prediction
from lcos_meka.classifiers.metrics import score_labels, score_predictions

LABEL_COLUMNS = {
    "rows": "Rows",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "average_precision": "Average precision",
}


def evaluation(Y: np.ndarray, prediction: Prediction, names: Sequence[str]) -> Record:
    """As JSON can hold it, with None for a figure that is not defined."""
    table = score_labels(Y, *prediction, names=names)
    labels = table.astype(object).where(table.notna(), None).to_dict("index")
    return {**score_predictions(Y, *prediction), "rows": len(Y), "labels": labels}


def absent_labels(found: Fields) -> list[str]:
    """A note on the labels that these rows cannot judge."""
    absent = [name for name, figures in found["labels"].items() if not figures["rows"]]
    if absent:
        return [f"No row has {listing(absent)}, which counts as 0 in the macro means."]
    return []
