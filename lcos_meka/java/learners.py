"""Mulan's, MEKA's and Weka's learners as scikit-learn estimators."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from scipy import sparse

from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction, fully_labelled
from lcos_meka.classifiers.single_label import SingleLabelClassifier
from lcos_meka.core.dataset import Dataset
from lcos_meka.core.errors import DataError, LcosMekaWarning
from lcos_meka.core.matrices import Matrix, stack_columns
from lcos_meka.core.parameters import NONE, TEXT, Rule, number, whole
from lcos_meka.core.table import Column, Table, label_column, unused_name
from lcos_meka.java.instances import to_java
from lcos_meka.java.jvm import call, java_class
from lcos_meka.java.model import JavaModel
from lcos_meka.java.options import OPTIONS, SMO, Options, meka_classifier, weka_classifier

MULAN_METHODS = ("BR", "CC", "CLR", "HOMER", "ECC", "MLkNN", "RAkEL")
_METHOD = Rule(
    lambda v: isinstance(v, str) and v.lower() in map(str.lower, MULAN_METHODS),
    f"one of {', '.join(MULAN_METHODS)}",
)


class MulanClassifier(MultiLabelClassifier):
    """One of Mulan's learners, set up as in the LCOS paper.

    Parameters
    ----------
    method : {"BR", "CC", "CLR", "HOMER", "ECC", "MLkNN", "RAkEL"}, default="BR"
    base_learner : str, default="weka.classifiers.functions.SMO"
        Any Weka classifier, by its full or short name.
    base_options : str or list of str, optional
        Its options. SMO's confidences are 0 or 1 unless it is given "-M".
    k_neighbors, smoothing : default=10, 1.0
        For MLkNN.
    n_clusters : int, default=3
        For HOMER.
    n_models : int, optional
        ECC's chains (10), or RAkEL's label sets (twice the labels).
    subset_size : int, default=3
        For RAkEL.
    categorical_features : list of column numbers, optional

    Attributes
    ----------
    model_ : JavaModel
        Its `jobject` is the trained Mulan learner.
    """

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
        base_learner: str = SMO,
        base_options: Options = None,
        *,
        k_neighbors: int = 10,
        smoothing: float = 1.0,
        n_clusters: int = 3,
        n_models: int | None = None,
        subset_size: int = 3,
        categorical_features: Any = None,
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
        if self.method.upper() not in ("HOMER", "RAKEL"):
            return self
        return MulanClassifier("BR", self.base_learner, self.base_options)

    def _fit(self, data: Dataset) -> None:
        method = self.method.upper()
        data = data if method == "BR" else fully_labelled(data, self.method)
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
            rows = _instances(self.features_, data.X, labels, Y, data.weights)
            learner.build(java_class("mulan.data.MultiLabelInstances")(rows, names))

        call(f"Mulan's {self.method} could not be trained", build)
        self.model_ = JavaModel(learner)
        for note in learner.getNotes() if method == "HOMER" else ():
            warnings.warn(f"HOMER: {note}", LcosMekaWarning, stacklevel=3)

    def _labels(self) -> list[Column]:
        """Mulan refuses a single label, so that gets an empty companion."""
        names = list(self.label_names_)
        if len(names) == 1:
            names.append(unused_name("unused", {*names, *(feature.name for feature in self.features_)}))
        return [label_column(name) for name in names]

    def _learner(self, method: str, n_labels: int) -> Any:
        if method == "MLKNN":
            return java_class("mulan.classifier.lazy.MLkNN")(int(self.k_neighbors), float(self.smoothing))
        base = weka_classifier(self.base_learner, self.base_options)

        def transformation(name: str, *arguments: Any) -> Any:
            return java_class(f"mulan.classifier.transformation.{name}")(base, *arguments)

        if method == "ECC":
            return transformation("EnsembleOfClassifierChains", int(self.n_models or 10), True, True)
        if method == "HOMER":
            whole(2).check("HOMER's n_clusters", self.n_clusters)
            homer = java_class("lcosmeka.mulan.RobustHomer")
            return homer(transformation("BinaryRelevance"), int(self.n_clusters))
        if method == "RAKEL":
            rakel = java_class("mulan.classifier.meta.RAkEL")
            models = min(self.n_models or 2 * n_labels, rakel.binomial(n_labels, int(self.subset_size)))
            powerset = java_class("lcosmeka.mulan.RepeatablePowerset")(base)
            return rakel(powerset, int(models), int(self.subset_size))
        names = {"BR": "BinaryRelevance", "CC": "ClassifierChain", "CLR": "CalibratedLabelRanking"}
        return transformation(names[method])

    def _predict(self, X: Matrix) -> Prediction:
        labels, models = self._labels(), java_class("lcosmeka.data.Models")

        def predict() -> np.ndarray:
            rows = _instances(self.features_, X, labels)
            return np.array(models.outputs(self.model_.jobject, rows, len(labels)))

        outputs = call(f"Mulan's {self.method} could not predict", predict).reshape(-1, 2, len(labels))
        chosen, confidences = outputs[:, :, : len(self.label_names_)].transpose(1, 0, 2)
        if self.method.upper() == "MLKNN":  # Mulan tosses an unseeded coin at exactly one half.
            chosen = confidences > 0.5
        return Prediction(chosen.astype(int), confidences)


class MekaClassifier(MultiLabelClassifier):
    """Any MEKA classifier.

    Parameters
    ----------
    classname : str, default="meka.classifiers.multilabel.BR"
        A full name, or a short one such as "CC".
    options : str or list of str, optional
        As on MEKA's command line, such as "-W weka.classifiers.functions.SMO -- -M".
    threshold : float, default=0.5
        A label is predicted from this confidence up.
    categorical_features : list of column numbers, optional

    Attributes
    ----------
    model_ : JavaModel
        Its `jobject` is the trained MEKA classifier.
    """

    _rules: ClassVar[Mapping[str, Rule]] = {"classname": TEXT, "options": OPTIONS, "threshold": number(0, 1)}

    def __init__(
        self,
        classname: str = "meka.classifiers.multilabel.BR",
        options: Options = None,
        *,
        threshold: float = 0.5,
        categorical_features: Any = None,
    ) -> None:
        self.classname = classname
        self.options = options
        self.threshold = threshold
        self.categorical_features = categorical_features

    def _fit(self, data: Dataset) -> None:
        classifier = meka_classifier(self.classname, self.options)
        if classifier.getClass().getName() != "meka.classifiers.multilabel.BR":
            data = fully_labelled(data, self.classname)
        call(
            f"{self.classname} could not be trained",
            lambda: classifier.buildClassifier(self._rows(data.X, data.Y, data.weights)),
        )
        self.model_ = JavaModel(classifier)

    def _rows(self, X: Matrix, Y: np.ndarray | None = None, weights: np.ndarray | None = None) -> Any:
        labels = [label_column(name) for name in self.label_names_]
        return _instances(self.features_, X, labels, Y, weights, for_meka=True)

    def _predict(self, X: Matrix) -> Prediction:
        confidences = call(
            f"{self.classname} could not predict",
            lambda: _distributions(self.model_, self._rows(X), len(self.label_names_)),
        )
        return Prediction((confidences >= self.threshold).astype(int), confidences)


class WekaClassifier(SingleLabelClassifier):
    """Any single-label Weka classifier, such as the SMO inside `COCOA` and `LDAMLIMB`.

    Parameters
    ----------
    classname : str, default="weka.classifiers.functions.SMO"
    options : str or list of str, optional
    categorical_features : list of column numbers, optional
    """

    _rules: ClassVar[Mapping[str, Rule]] = {"classname": TEXT, "options": OPTIONS}

    def __init__(
        self, classname: str = SMO, options: Options = None, *, categorical_features: Any = None
    ) -> None:
        self.classname = classname
        self.options = options
        self.categorical_features = categorical_features

    def _fit(self, X: Matrix, classes: np.ndarray) -> None:
        classifier = weka_classifier(self.classname, self.options)
        call(
            f"{self.classname} could not be trained",
            lambda: classifier.buildClassifier(self._rows(X, classes)),
        )
        self.model_ = JavaModel(classifier)

    def _rows(self, X: Matrix, classes: np.ndarray) -> Any:
        name = unused_name("class", {feature.name for feature in self.features_})
        target = Column(name, "nominal", tuple(map(str, range(len(self.classes_)))))
        rows = _instances(self.features_, X, [target], classes[:, None])
        rows.setClassIndex(len(self.features_))
        return rows

    def _probabilities(self, X: Matrix) -> np.ndarray:
        return call(
            f"{self.classname} could not predict",
            lambda: _distributions(
                self.model_, self._rows(X, np.full(X.shape[0], np.nan)), len(self.classes_)
            ),
        )


def _instances(
    features: Sequence[Column],
    X: Matrix,
    targets: Sequence[Column],
    Y: np.ndarray | None = None,
    weights: np.ndarray | None = None,
    for_meka: bool = False,
) -> Any:
    """Targets last and no class index, as Mulan needs; or first and counted by it, as MEKA does."""
    n_rows, is_sparse = X.shape[0], sparse.issparse(X)
    Y = np.zeros((n_rows, len(targets))) if Y is None else Y.astype(float)
    weights = np.ones(n_rows) if weights is None else weights
    sparse_rows = np.full(n_rows, is_sparse)
    if not for_meka:
        return to_java(Table("data", (*features, *targets), stack_columns([X, Y]), weights, sparse_rows))
    matrix, count = stack_columns([sparse.csr_matrix(Y) if is_sparse else Y, X]), len(targets)
    return to_java(Table(f"data: -C {count}", (*targets, *features), matrix, weights, sparse_rows, count))


def _distributions(model: JavaModel, rows: Any, width: int) -> np.ndarray:
    return np.array(java_class("lcosmeka.data.Models").distributions(model.jobject, rows, width)).reshape(
        -1, width
    )
