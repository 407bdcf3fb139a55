"""Any single-label Weka classifier as a scikit-learn estimator."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import TEXT, Rule
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, JavaClassifier, JavaObject
from lcos_meka.classifiers.single_label import SingleLabelClassifier
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.table import Column, unused_name
from lcos_meka.java.jvm import call
from lcos_meka.java.model import JavaModel, call_model
from lcos_meka.java.options import OPTIONS, SMO, AsCommand, Options, weka_classifier
from lcos_meka.java.rows import distributions, learner_rows


@documented
class WekaClassifier(SingleLabelClassifier):
    """Any single-label Weka classifier, such as the SMO inside `COCOA` and `LDAMLIMB`.

    Parameters
    ----------
    classname : str or Classifier, default="weka.classifiers.functions.SMO"
        A full name, or a short one such as "J48" or "FastSMO", or python-weka-wrapper3's object.
    options : str or list of str, optional
        As on Weka's command line, such as "-C 10 -M".
    {categorical_features}

    Attributes
    ----------
    model_ : JavaModel
        Its `jobject` is the trained Weka classifier.

    References
    ----------
    Hall, Frank, Holmes, Pfahringer, Reutemann and Witten (2009). The WEKA data mining software: an update.
    SIGKDD Explorations 11(1).

    Examples
    --------
    >>> from lcos_meka import WekaClassifier
    >>> WekaClassifier("IBk").fit([[0.0], [1.0], [9.0]], ["low", "low", "high"]).predict([[8.0]]).tolist()
    ['high']
    """

    classname: JavaClassifier = AsCommand()
    _kind = "weka"
    _state = named_alike("model_")
    _rules: ClassVar[Mapping[str, Rule]] = {"classname": TEXT, "options": OPTIONS}

    def __init__(
        self,
        classname: JavaClassifier = SMO,
        options: Options = None,
        *,
        categorical_features: Columns = None,
    ) -> None:
        self.classname = classname
        self.options = options
        self.categorical_features = categorical_features

    def _fit(self, X: Matrix, classes: np.ndarray, weights: np.ndarray | None = None) -> None:
        classifier = weka_classifier(self.classname, self.options)
        call(
            f"{self.classname} could not be trained",
            lambda: classifier.buildClassifier(self._rows(X, classes, weights)),
        )
        self.model_ = JavaModel(classifier)

    def _rows(self, X: Matrix, classes: np.ndarray, weights: np.ndarray | None = None) -> JavaObject:
        name = unused_name("class", {feature.name for feature in self._learned_columns})
        target = Column(name, "nominal", tuple(map(str, range(len(self.classes_)))))
        rows = learner_rows(self._learned_columns, X, [target], classes[:, None], weights)
        rows.setClassIndex(len(self._learned_columns))
        return rows

    def _probabilities(self, X: Matrix) -> np.ndarray:
        return call_model(
            f"{self.classname} could not predict",
            lambda: distributions(
                self.model_, self._rows(X, np.full(X.shape[0], np.nan)), len(self.classes_)
            ),
        )
