"""The LCOS paper's preparation of a data set."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.parameters import FLAG, NONE, Configurable, Rule, number, share_of, whole
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.measures import positives

PAPER_DEFAULTS = {"min_positives": 20, "max_labels": 50}


class Preparation(Configurable):
    """Keeps the commonest labels and the fullest features. The defaults keep everything."""

    _rules: ClassVar[Mapping[str, Rule]] = {
        "min_positives": whole(0),
        "max_labels": whole(1) | NONE,
        "feature_share": number(0, 1),
        "drop_unlabelled": FLAG,
    }

    def __init__(
        self,
        min_positives: int = 0,
        max_labels: int | None = None,
        feature_share: float = 1.0,
        drop_unlabelled: bool = False,
    ) -> None:
        self.min_positives = min_positives
        self.max_labels = max_labels
        self.feature_share = feature_share
        self.drop_unlabelled = drop_unlabelled

    def kept_rows(self, data: Dataset) -> np.ndarray:
        """A mask of the rows that `apply` keeps."""
        frequent = positives(data.Y) >= self.min_positives
        return (data.Y[:, frequent] == 1).any(axis=1) | (not self.drop_unlabelled)

    def apply(self, data: Dataset) -> Dataset:
        counts = positives(data.Y)
        frequent = counts >= self.min_positives
        if not frequent.any():
            raise DataError(
                f"No label of {data.name!r} has {self.min_positives} positive rows. Lower min_positives."
            )
        labels = _largest(counts, int(frequent.sum()))[: self.max_labels]
        filled = np.asarray((data.X != 0).sum(axis=0)).ravel()
        features = _largest(filled, max(1, share_of(self.feature_share, len(filled))))
        if self.drop_unlabelled:
            data = data.take(self.kept_rows(data))
        gone = [*np.delete(np.array(data.feature_names, object), features)]
        gone += [*np.delete(np.array(data.label_names, object), labels)]
        if gone:
            return data.without(gone)
        return data


def _largest(values: np.ndarray, count: int) -> np.ndarray:
    return np.argsort(-values, kind="stable")[:count]
