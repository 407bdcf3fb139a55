"""Mulan's learners as a scikit-learn estimator."""

import warnings
from collections.abc import Mapping
from math import comb
from typing import ClassVar

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.errors import DataError, LcosMekaWarning
from lcos_meka._utils.parameters import NONE, TEXT, Rule, number, whole
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, JavaClassifier, JavaObject
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction, fully_labelled
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.table import Column, label_column, unused_name
from lcos_meka.java.jvm import call, java_class
from lcos_meka.java.model import JavaModel, call_model
from lcos_meka.java.mulan_classes import CLASSES, Parts, other_learner, short_name
from lcos_meka.java.options import OPTIONS, SMO, AsCommand, Options, weka_classifier
from lcos_meka.java.rows import learner_rows

MULAN_METHODS = ("BR", "CC", "CLR", "HOMER", "ECC", "MLkNN", "RAkEL")
_FAST_LEARNER = "lcosmeka.mulan.FastLearner"
_PAPERS = tuple(map(str.upper, MULAN_METHODS))
_METHOD = Rule(
    lambda v: isinstance(v, str) and ("." in v or short_name(v) in (*_PAPERS, *CLASSES)),
    f"one of {', '.join(MULAN_METHODS)}, or the class name of another of Mulan's learners, such as IBLR_ML",
)


@documented
class MulanClassifier(MultiLabelClassifier):
    """One of Mulan's learners, set up as in the LCOS paper.

    Parameters
    ----------
    method : str, default="BR"
        "BR", "CC", "CLR", "HOMER", "ECC", "MLkNN" or "RAkEL": binary relevance, a classifier chain,
        calibrated label ranking, a hierarchy of label clusters, an ensemble of chains, nearest neighbours,
        or random label sets. Or any other by its class name, such as "IBLR_ML" or "LabelPowerset".
    base_learner : str or Classifier, default="weka.classifiers.functions.SMO"
        Any Weka classifier, by its full or short name, or python-weka-wrapper3's object, which is kept as
        its command line. "FastSMO" solves SMO's problem far sooner.
    base_options : str or list of str, optional
        Its options. The confidences of SMO and FastSMO are 0 or 1 unless they are given "-M".
    k_neighbors : int, default=10
        The neighbours of MLkNN, IBLR_ML and BRkNN.
    smoothing : float, default=1.0
        What MLkNN adds to each count.
    n_clusters : int, default=3
        The branches at each node of HOMER's hierarchy.
    n_models : int, optional
        An ensemble's members (10), or RAkEL's label sets (twice the labels).
    subset_size : int, default=3
        The labels in each of RAkEL's sets.
    {categorical_features}

    Attributes
    ----------
    model_ : JavaModel
        Its `jobject` is the trained Mulan learner.

    References
    ----------
    G. Tsoumakas, E. Spyromitros-Xioufis, J. Vilcek and I. Vlahavas, "Mulan: a Java library for multi-label
    learning", Journal of Machine Learning Research 12, 2011.

    Examples
    --------
    >>> from lcos_meka import MulanClassifier, make_imbalanced
    >>> data = make_imbalanced(200, random_state=0)
    >>> MulanClassifier("ECC", "FastSMO").fit(data).predict(data).shape
    (200, 6)
    """

    base_learner: JavaClassifier = AsCommand()
    _kind = "mulan"
    _state = named_alike("model_")
    _rules: ClassVar[Mapping[str, Rule]] = {
        "method": _METHOD,
        "base_learner": TEXT,
        "base_options": OPTIONS,
        "smoothing": number(0, strict=True),
        "n_clusters": whole(1),
        "n_models": whole(1) | NONE,
        "subset_size": whole(2),
    }

    def __init__(
        self,
        method: str = "BR",
        base_learner: JavaClassifier = SMO,
        base_options: Options = None,
        *,
        k_neighbors: int = 10,
        smoothing: float = 1.0,
        n_clusters: int = 3,
        n_models: int | None = None,
        subset_size: int = 3,
        categorical_features: Columns = None,
    ) -> None:
        self.method = method
        self.base_learner = base_learner
        self.base_options = base_options
        self.k_neighbors = k_neighbors
        self.smoothing = smoothing
        self.n_clusters = n_clusters
        self.n_models = n_models
        self.subset_size = subset_size
        self.categorical_features = categorical_features

    def for_few_labels(self) -> "MulanClassifier":
        if short_name(self.method) not in ("HOMER", "RAKEL", "RAKELD"):
            return self
        return MulanClassifier("BR", self.base_learner, self.base_options)

    def learn(self, data: Dataset) -> None:
        method = short_name(self.method)
        if method != "BR":
            data = fully_labelled(data, self.method)
        if method == "MLKNN" and len(data) <= self.k_neighbors:
            raise DataError(
                f"Mulan's MLkNN needs more rows than k_neighbors={self.k_neighbors}; "
                f"got {len(data)} sample(s). Lower k_neighbors."
            )
        if method == "RAKEL" and data.Y.shape[1] <= self.subset_size:
            raise DataError(f"RAkEL needs more labels than subset_size={self.subset_size}. Use BR or CC.")
        labels = self._labels()
        Y = np.pad(data.Y, ((0, 0), (0, len(labels) - data.Y.shape[1])))
        learner = self._learner(method, len(labels))

        def build() -> None:
            names = java_class("mulan.data.LabelsMetaDataImpl")()
            for label in labels:
                names.addRootNode(java_class("mulan.data.LabelNodeImpl")(label.name))
            rows = learner_rows(self._learned_columns, data.X, labels, Y, data.weights)
            learner.build(java_class("mulan.data.MultiLabelInstances")(rows, names))

        call(f"Mulan's {self.method} could not be trained", build)
        self.model_ = JavaModel(learner)
        for note in learner.getNotes() if hasattr(learner, "getNotes") else ():
            warnings.warn(f"{method}: {note}", LcosMekaWarning, stacklevel=3)

    def _labels(self) -> list[Column]:
        """Mulan refuses a single label, so that gets an empty companion."""
        names = list(self.label_names_)
        if len(names) == 1:
            names.append(
                unused_name("unused", {*names, *(feature.name for feature in self._learned_columns)})
            )
        return [label_column(name) for name in names]

    def _learner(self, method: str, n_labels: int) -> JavaObject:
        if method == "MLKNN":
            return java_class("mulan.classifier.lazy.MLkNN")(int(self.k_neighbors), float(self.smoothing))
        base = weka_classifier(self.base_learner, self.base_options)
        if method not in _PAPERS:
            parts = Parts(base, int(self.k_neighbors), int(self.n_models or 10), int(self.subset_size))
            return other_learner(self.method, parts)
        size = int(self.subset_size if method == "RAKEL" else self.n_clusters)
        n_models = self.n_models or 10
        if method == "RAKEL":
            n_models = min(self.n_models or 2 * n_labels, comb(n_labels, size))
        if method == "HOMER":
            whole(2).check("HOMER's n_clusters", self.n_clusters)
        arguments = {"ECC": (int(n_models),), "HOMER": (size,), "RAKEL": (int(n_models), size)}
        return self._over(base, method, *arguments.get(method, ()))

    def _over(self, base: JavaObject, method: str, *sizes: int) -> JavaObject:
        return java_class("lcosmeka.mulan.PaperLearners").over(base, method, *sizes)

    def header(self) -> JavaObject:
        """The columns that the Java learner was trained on, as Instances without a row."""
        return learner_rows(self._learned_columns, np.empty((0, len(self._learned_columns))), self._labels())

    def answer(self, X: Matrix) -> Prediction:
        labels = self._labels()
        models = java_class("lcosmeka.data.Models")

        def predict() -> np.ndarray:
            rows = learner_rows(self._learned_columns, X, labels)
            if isinstance(self.model_.jobject, java_class(_FAST_LEARNER)):
                return np.array(self.model_.jobject.outputs(rows))
            return np.array(models.outputs(self.model_.jobject, rows, len(labels)))

        outputs = call_model(f"Mulan's {self.method} could not predict", predict).reshape(-1, 2, len(labels))
        chosen, confidences = outputs[:, :, : len(self.label_names_)].transpose(1, 0, 2)
        if short_name(self.method) == "MLKNN":  # Mulan tosses an unseeded coin at exactly one half.
            chosen = confidences > 0.5
        return Prediction(chosen.astype(int), confidences)
