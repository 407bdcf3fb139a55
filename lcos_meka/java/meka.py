"""Any MEKA classifier as a scikit-learn estimator."""

import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import jpype
import numpy as np
from sklearn.base import clone

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.errors import JavaError, LcosMekaWarning, ParameterError
from lcos_meka._utils.parameters import TEXT, Rule, number, one_of, whole
from lcos_meka._utils.records import Record
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, Estimator, JavaClassifier, JavaObject, TableLike
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction, fully_labelled
from lcos_meka.classifiers.held_out import out_of_fold, scored_rows
from lcos_meka.data.dataset import Data, Dataset
from lcos_meka.data.kinship.bursts import lasting_labels
from lcos_meka.data.kinship.marks import marked_relation
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.table import label_column
from lcos_meka.folds.related import related
from lcos_meka.folds.splitting import Split, check_scorable, fold_groups, fold_notes, folds_of
from lcos_meka.java.jvm import call, java_bytes, java_class
from lcos_meka.java.model import JavaModel, call_model
from lcos_meka.java.options import OPTIONS, AsBaseLearner, AsCommand, meka_classifier
from lcos_meka.java.rows import distributions, learner_rows
from lcos_meka.messages.kinship import kinship_bytes
from lcos_meka.schema.inputs import from_weka, true_labels

_SCALE_CONFIDENCES = (0, 0.5, 1)
# What to do about the failures whose message does not say, by a pattern of the class's name and that message.
_WAYS_OUT = {
    "MLCBMaD.*dimension too high": 'Give it a "-size" of at most the number of labels.',
    "PMCC.*Number of chains": 'Give it options such as "-Is 20 -M 10".',
    "FilteredClassifier.*numeric class": 'Give it a filter that needs no class, with "-F".',
    "WARAM": "MEKA 1.9.9's WARAM declares no capabilities, and so trains on no data. Use ARAMNetwork.",
    "ARAM.*(out of bounds|OutOfBounds)": "The ARAM networks need every feature scaled to between 0 and 1.",
}


class MekaEvaluation(NamedTuple):
    """MEKA's own evaluation of a classifier on test rows. Printing it prints `text`.

    Attributes
    ----------
    text : str
        The report, as MEKA's command line prints it.
    measures : dict
        Each figure by MEKA's name for it: a number, or an array with one for each label.

    Examples
    --------
    >>> from lcos_meka import MekaClassifier, make_imbalanced
    >>> data = make_imbalanced(200, random_state=0)
    >>> evaluation = MekaClassifier("BR").fit(data[:150]).evaluate(data[150:])
    >>> 0 < evaluation.measures["Hamming loss"] < 0.5
    True
    """

    text: str
    measures: Record

    def __str__(self) -> str:
        return self.text


@documented
class MekaClassifier(MultiLabelClassifier):
    """Any MEKA classifier.

    Most give probabilities, which are passed on as they are. RAkEL, FW and RandomSubspaceML count votes,
    RT shares 1 among the labels, and the ARAM networks add up activations. Their scores are brought to
    confidences between 0 and 1, in the same order, such that 0.5 is the cut at which the training rows
    get as many labels as they have.

    BR learns each label from the rows where it is known. EM and CM take the rows that have an unknown
    label as their unlabelled rows. The others leave those rows out.

    Parameters
    ----------
    classname : str or Classifier, default="meka.classifiers.multilabel.BR"
        A full name, or a short one such as "CC", or python-weka-wrapper3's object.
    options : str, list of str or Classifier, optional
        As on MEKA's command line, such as "-W SMO -- -M". A `Classifier` stands for -W and its options.
    threshold : float, "PCut1" or "PCutL", default=0.5
        A label is predicted from this confidence up. "PCut1", MEKA's default, sets one threshold at which
        the rows to predict get as many labels a row as the training rows have; "PCutL" does so for each
        label. With those two, a row's labels depend on the rows that are predicted with it.
    {categorical_features}

    Attributes
    ----------
    model_ : JavaModel
        Its `jobject` is the trained MEKA classifier.
    scale_ : ndarray of shape (3,)
        The scores of MEKA's that become the confidences 0, 0.5 and 1.

    References
    ----------
    Read, Reutemann, Pfahringer and Holmes (2016). MEKA: a multi-label/multi-target extension to Weka.
    Journal of Machine Learning Research 17(21).

    Examples
    --------
    >>> from lcos_meka import MekaClassifier, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> model = MekaClassifier("CC", "-W Logistic").fit(data.take(slice(200)))
    >>> model.evaluate(data.take(slice(200, None))).measures["Hamming loss"] < 0.2
    True
    """

    classname: JavaClassifier = AsCommand()
    options: Any = AsBaseLearner()
    _kind = "meka"
    _revision = 2
    _state = named_alike("model_", "scale_", "cardinalities_")
    _added: ClassVar[Mapping[str, object]] = {"scale_": None, "cardinalities_": None}
    _rules: ClassVar[Mapping[str, Rule]] = {
        "classname": TEXT,
        "options": OPTIONS,
        "threshold": number(0, 1) | one_of("PCut1", "PCutL"),
    }

    def __init__(
        self,
        classname: JavaClassifier = "meka.classifiers.multilabel.BR",
        options: str | Sequence[str] | None = None,
        *,
        threshold: float | str = 0.5,
        categorical_features: Columns = None,
    ) -> None:
        self.classname = classname
        self.options = options
        self.threshold = threshold
        self.categorical_features = categorical_features

    def evaluate(self, X: Data, y: TableLike | None = None, *, verbosity: int = 3) -> MekaEvaluation:
        """Have MEKA score the labels that `predict` gives.

        Parameters
        ----------
        X : Dataset, array, sparse matrix or frame
            The test rows.
        y : array of shape (rows, labels), optional
            Their labels, unless `X` is a `Dataset`.
        verbosity : int, default=3
            MEKA's level of detail: 1 gives four measures, 2 all the overall ones, 3 and 4 add some for
            each label, and 5 lists every row.

        Returns
        -------
        MekaEvaluation
            The report as text, and its figures as a dict.
        """
        whole(1).check("verbosity", verbosity)
        X = from_weka(X)
        check_scorable(X)
        rows = self._new_rows(X)
        Y = true_labels(X, y, self.label_names_, rows.shape[0])
        scores = self._scores(rows)
        return self._evaluation(rows, Y, scores, self._score_thresholds(scores), verbosity)

    def cross_validate(
        self, X: Data, y: TableLike | None = None, *, folds: int = 10, verbosity: int = 3
    ) -> MekaEvaluation:
        """Run MEKA's own cross-validation, as its `-x` does. This classifier stays as it is.

        MEKA's folds are runs of consecutive rows, neither shuffled nor stratified. Where rows are related,
        or sorted by their labels, the folds of `StratifiedFolds` take their place. MEKA scores all their
        predictions together, at `threshold` on its raw scores, and takes 0.5 for PCut.

        Parameters
        ----------
        X : Dataset, Instances, array, sparse matrix or frame
            Text becomes numbers by a vocabulary that is made from all the rows.
        y : array of shape (rows, labels), optional
            The labels, unless `X` brings them.
        folds : int, default=10
        verbosity : int, default=3
            As in `evaluate`.

        Returns
        -------
        MekaEvaluation
        """
        whole(2).check("folds", folds)
        whole(1).check("verbosity", verbosity)
        copy = clone(self)
        X = from_weka(X)
        data = related(copy._training_data(X, y))
        check_scorable(data)
        data = fully_labelled(copy._encoded(data), "MEKA's cross-validation")
        copy.label_names_ = data.label_names
        notes = list(fold_notes(data))
        is_sorted = not data.independent_rows and lasting_labels(data.Y == 1).size > 0
        if is_sorted:  # Consecutive folds would train without the very labels that they test.
            notes.append("The rows are sorted by their labels, so the folds are stratified, unlike MEKA's.")
        if is_sorted or fold_groups(data) is not None:
            for note in notes:
                warnings.warn(note, LcosMekaWarning, stacklevel=2)
            return copy._on_our_folds(data, int(folds), verbosity)
        classifier = meka_classifier(self.classname, self.options)
        evaluation = java_class("meka.classifiers.multilabel.Evaluation")

        def validate() -> MekaEvaluation:
            rows = copy._rows(data.X, data.Y, data.weights)
            result = evaluation.cvModel(classifier, rows, int(folds), str(self.threshold), str(verbosity))
            return MekaEvaluation(str(result), _figures(result.output))

        return call(f"MEKA could not cross-validate {self.classname}", validate)

    def _needs_kinship(self, data: Dataset) -> bool:
        return bool(data.sources)

    def _on_our_folds(self, data: Dataset, n_folds: int, verbosity: int) -> MekaEvaluation:
        """Scored as MEKA scores its own: all raw scores together, at one threshold."""

        def score(fold: Split) -> np.ndarray:
            self.learn(data.take(fold[0]))
            return self._scores(data.X[fold[1]])

        folds = folds_of(data, n_folds, seed=0)
        scores = out_of_fold(folds, score)
        scored = scored_rows(folds)
        thresholds = np.full(data.Y.shape[1], 0.5 if isinstance(self.threshold, str) else self.threshold)
        return self._evaluation(data.X[scored], data.Y[scored], scores, thresholds, verbosity)

    def _evaluation(
        self, X: Matrix, Y: np.ndarray, scores: np.ndarray, thresholds: np.ndarray, verbosity: int
    ) -> MekaEvaluation:
        evaluations = java_class("lcosmeka.meka.Evaluations")

        def evaluate() -> MekaEvaluation:
            test = self._rows(X, Y)
            result = evaluations.evaluate(self.model_.jobject, test, scores.ravel(), thresholds, verbosity)
            return MekaEvaluation(str(result), _figures(result.output))

        return call_model("MEKA could not evaluate the model", evaluate)

    def for_few_labels(self) -> "MekaClassifier":
        """What learns in this one's place where there are as few as two labels: BR in place of RAkEL."""
        classifier = meka_classifier(self.classname, self.options)
        other = java_class("lcosmeka.meka.Traits").forFewLabels(classifier)
        if other == classifier:
            return self
        return MekaClassifier(other.getClass().getName(), list(map(str, other.getOptions())))

    def learn(self, data: Dataset) -> None:
        classifier = meka_classifier(self.classname, self.options)
        takes_unlabelled = isinstance(
            classifier, java_class("meka.classifiers.multilabel.SemisupervisedClassifier")
        )
        if not takes_unlabelled and not java_class("lcosmeka.meka.Traits").usesUnknownLabels(classifier):
            data = fully_labelled(data, self.classname)

        def train() -> tuple[JavaObject, JavaObject]:
            rows = self._rows(data.X, data.Y, data.weights, marked_relation("data", data.lineage, data.Y))
            rows = java_class("lcosmeka.data.PlannedRows")(rows, java_bytes(kinship_bytes(data)))
            scale = java_class("lcosmeka.meka.Member").train(classifier, rows)
            if data.lineage is not None and len(originals := data.take(data.original_rows)):
                rows = self._rows(originals.X, originals.Y, originals.weights)  # New rows are like these.
            return scale, java_class("lcosmeka.meka.Evaluations").cardinalities(classifier, rows)

        try:
            self.scale_, self.cardinalities_ = map(
                np.array, call(f"{self.classname} could not be trained", train)
            )
        except JavaError as error:
            raise _with_way_out(error) from None
        self.model_ = JavaModel(classifier)

    def header(self) -> JavaObject:
        """The columns that the Java classifier was trained on, as Instances without a row."""
        return self._rows(np.empty((0, len(self._learned_columns))))

    def _rows(
        self, X: Matrix, Y: np.ndarray | None = None, weights: np.ndarray | None = None, name: str = "data"
    ) -> JavaObject:
        labels = [label_column(label) for label in self.label_names_]
        return learner_rows(self._learned_columns, X, labels, Y, weights, for_meka=True, name=name)

    def answer(self, X: Matrix) -> Prediction:
        scores = self._scores(X)
        if self.scale_ is None:
            confidences = scores
        else:
            confidences = np.interp(scores, self.scale_, _SCALE_CONFIDENCES)
        return Prediction((scores >= self._score_thresholds(scores)).astype(int), confidences)

    def _scores(self, X: Matrix) -> np.ndarray:
        return call_model(
            f"{self.classname} could not predict",
            lambda: distributions(self.model_, self._rows(X), len(self.label_names_)),
        )

    @property
    def _compares_rows(self) -> bool:
        return isinstance(self.threshold, str)

    def _score_thresholds(self, scores: np.ndarray) -> np.ndarray:
        """For each label, the score of MEKA's from which it is predicted."""
        if not isinstance(self.threshold, str):
            scale = _SCALE_CONFIDENCES if self.scale_ is None else self.scale_
            return np.full(scores.shape[1], np.interp(self.threshold, _SCALE_CONFIDENCES, scale))
        if self.cardinalities_ is None:
            raise ParameterError(f"This model is older than threshold={self.threshold!r}. Fit it again.")
        cut = java_class("lcosmeka.meka.Evaluations").proportionalCut
        by_label = self.threshold == "PCutL"
        return call(
            f"{self.threshold} failed", lambda: np.array(cut(scores.ravel(), self.cardinalities_, by_label))
        )


def check_savable(model: Estimator) -> None:
    """Refuse, before it is trained, a model with a MEKA classifier that Java cannot serialise."""
    for part in (model, *model.get_params().values()):
        if isinstance(part, MekaClassifier):
            classifier = meka_classifier(part.classname, part.options)
            if name := java_class("lcosmeka.meka.Traits").unserialisablePart(classifier):
                raise ParameterError(
                    f"{name} trains, but MEKA cannot save it: a part of it is not serialisable. "
                    "Train another learner, or use this one in compare, which saves no model."
                )


def _with_way_out(error: JavaError) -> JavaError:
    for symptom, way_out in _WAYS_OUT.items():
        if re.search(symptom, str(error)):
            return JavaError(f"{str(error).rstrip('.!')}. {way_out}")
    return error


def _figures(output: JavaObject) -> Record:
    """The numbers and arrays in MEKA's output, which holds its curves too."""
    arrays = jpype.JArray(jpype.JDouble)
    return {
        str(name): np.array(value) if isinstance(value, arrays) else float(value)
        for name, value in output.items()
        if isinstance(value, (arrays, int, float))
    }
