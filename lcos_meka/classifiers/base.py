"""The base class of the multi-label classifiers: the public methods validate, two hooks compute."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from lcos_meka._utils.errors import DataError, LcosMekaWarning, listing
from lcos_meka._utils.parameters import Configurable
from lcos_meka._utils.resources import check_fits
from lcos_meka._utils.state import kind_of, named_alike
from lcos_meka._utils.types import Columns, Estimator, TableLike
from lcos_meka.classifiers.batches import RowsToAnswer
from lcos_meka.classifiers.label_rules import LabelRules
from lcos_meka.data.dataset import Data, Dataset
from lcos_meka.data.kinship.groups import group_numbers
from lcos_meka.data.matrices import Matrix, column_ranges
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import Column
from lcos_meka.features.step import COMPACT, FeatureStep, Vocabulary
from lcos_meka.folds.related import related
from lcos_meka.folds.splitting import check_scorable, fold_notes
from lcos_meka.samplers.handed_on import recalled
from lcos_meka.schema.frames import as_frame
from lcos_meka.schema.giveaways import check_settled
from lcos_meka.schema.inputs import as_dataset, checked_weights, from_weka, new_rows, true_labels
from lcos_meka.schema.user_table import with_ids_as_categories


class Prediction(NamedTuple):
    """A classifier's answer.

    Attributes
    ----------
    labels : ndarray of shape (rows, labels)
        0 or 1.
    confidences : ndarray of shape (rows, labels)
        From 0 to 1.

    Examples
    --------
    >>> from lcos_meka import MLkNN, make_imbalanced
    >>> data = make_imbalanced(100, random_state=0)
    >>> labels, confidences = MLkNN().fit(data).predict_with_confidences(data)
    """

    labels: np.ndarray
    confidences: np.ndarray


class Classifier(ClassifierMixin, Configurable):
    """Makes features of the training columns, and brings new rows into the same."""

    _state = named_alike(
        "features_", "n_features_in_", "matches_by_name_", "feature_ranges_", "feature_step_", "_schema"
    )
    _added: ClassVar[Mapping[str, object]] = {"feature_ranges_": None, "feature_step_": None, "_schema": None}
    _takes_table = False
    """Whether the hooks get the user's own columns, text included, since the learner picks among them."""
    _draws_folds: ClassVar[bool] = False
    _vocabulary: ClassVar[Vocabulary] = COMPACT
    """How many terms of a text it can use. A wrapper takes as many as what it wraps."""

    @property
    def _compares_rows(self) -> bool:
        """Whether a row's answer depends on the rows that are predicted with it."""
        return False

    def _picks_columns(self) -> bool:
        return False

    def _needs_kinship(self, data: Dataset) -> bool:
        """Whether it draws folds, or what it wraps may do so once text and dates have become numbers."""
        return self._draws_folds or bool(data.sources and _wrapped_by(self))

    @property
    def feature_names_in_(self) -> np.ndarray:
        """The names of the columns that it uses, if it was fitted on a `Dataset` or a frame."""
        if not self.matches_by_name_:
            raise AttributeError("A model that was fitted on an array has no feature names.")
        return np.array([column.name for column in self._inputs], dtype=object)

    @property
    def schema_(self) -> Schema:
        """That of the training rows. Releases up to 0.2 kept only the columns that they learned from."""
        return self._schema or Schema.of_model(self._inputs, getattr(self, "label_names_", ()))

    @property
    def _inputs(self) -> tuple[Column, ...]:
        if self._takes_table:
            return self.schema_.for_learners().columns
        if self.feature_step_ is None:
            return self.features_
        return self.feature_step_.inputs

    @property
    def _learned_columns(self) -> tuple[Column, ...]:
        """Those of the X that the hooks are given."""
        if self.feature_step_ is None:
            return self.features_
        return (*self.features_, *self.feature_step_.columns)

    def _training_data(
        self, X: Data, y: TableLike, sample_weight: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> Dataset:
        self.check_parameters()
        X = from_weka(X)
        data = as_dataset(X, y, _nominal_columns(self))
        if not isinstance(X, Dataset):
            # A Dataset shows its notes and says which rows were added. Arrays and frames can do neither.
            for note in data.notes:
                warnings.warn(note, LcosMekaWarning, stacklevel=3)
            data = recalled(data, with_weights=sample_weight is None)
        if sample_weight is not None:
            data = replace(data, weights=data.weights * checked_weights(sample_weight, len(data)))
        if groups is not None:
            data = data.with_groups(group_numbers(groups, len(data)))
        check_settled(data.columns)
        self._takes_table = self._picks_columns() and not sparse.issparse(data.X)
        if self._takes_table:
            data = with_ids_as_categories(data)
        self.matches_by_name_ = isinstance(X, Dataset) or as_frame(X) is not None
        self._schema: Schema | None = data.schema
        # Copies and runs show in texts and dates, so they are looked for before those become numbers.
        if self._needs_kinship(data):
            return related(data)
        return data

    def _encoded(self, data: Dataset) -> Dataset:
        """Fit the feature step, and give the rows as the hooks take them."""
        self.features_ = data.features
        self.feature_ranges_ = column_ranges(data.X)
        self.feature_step_: FeatureStep | None = None
        encoded = data
        if data.sources and not self._takes_table:
            self.feature_step_ = FeatureStep.fitted_to(data, _vocabulary_of(self))
            encoded = self.feature_step_.encoded(data)
        self.n_features_in_ = len(self._inputs)
        if not encoded.features and not encoded.sources:
            raise DataError(nothing_to_learn_from(data))
        return encoded

    def _new_rows(self, X: Data) -> Matrix:
        return self._rows_to_answer(X).encoded(slice(None))

    def _rows_to_answer(self, X: Data) -> RowsToAnswer:
        check_is_fitted(self)
        rows = new_rows(X, self.schema_, self.matches_by_name_, type(self).__name__)
        return RowsToAnswer(rows, self.feature_step_, self._takes_table)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        return tags


class MultiLabelClassifier(Classifier):
    """The base class of the multi-label classifiers: a scikit-learn estimator for a `Dataset` or arrays.

    It checks the input, makes features of text, dates, lists and large categories, finds the columns of
    new rows by name, and gives a predicted label its parents in a declared hierarchy. To write a
    classifier, derive from it and give it `learn` and `answer`, as the built-in ones do.

    Attributes
    ----------
    label_names_ : list of str
    classes_ : ndarray of shape (labels, 2)
        `[0, 1]` for each label.
    schema_ : Schema
        That of the training rows. `load` takes it, to read a file as the model does.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only after fitting on a `Dataset` or a frame.

    Examples
    --------
    >>> import numpy as np
    >>> from lcos_meka import MultiLabelClassifier, Prediction, make_imbalanced
    >>> class Shares(MultiLabelClassifier):
    ...     def learn(self, data):
    ...         self.shares_ = np.nanmean(data.Y, axis=0)
    ...
    ...     def answer(self, X):
    ...         confidences = np.tile(self.shares_, (X.shape[0], 1))
    ...         return Prediction((confidences > 0.5).astype(int), confidences)
    >>> data = make_imbalanced(100, random_state=0)
    >>> Shares().fit(data).predict(data).shape
    (100, 6)
    """

    _state = named_alike("label_names_", "label_rules_")
    _added: ClassVar[Mapping[str, object]] = {"label_rules_": None}

    @property
    def classes_(self) -> np.ndarray:
        return np.tile([0, 1], (len(self.label_names_), 1))

    def fit(
        self,
        X: Data,
        y: TableLike | None = None,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Train the classifier.

        Parameters
        ----------
        X : Dataset, Instances, array, sparse matrix, frame, or series or list of texts
            Weka's `Instances` name their labels by the -C of their relation.
        y : array or frame of shape (rows, labels), or series or list of tags, optional
            0, 1, or NaN where unknown; or tags, as "a|b" or ["a", "b"]. A `Dataset` brings its own.
        sample_weight : array of shape (rows,), optional
            Multiplies a `Dataset`'s own weights. A row of weight 0 is left out.
        groups : array of shape (rows,), optional
            Rows with the same value, such as one patient's, stay together in every inner fold.

        Returns
        -------
        self
        """
        data = self._training_data(X, y, sample_weight, groups)
        self.label_names_ = data.label_names
        self.label_rules_ = LabelRules.declared(data)
        counted = data
        if not data.weights.all():  # A row of weight 0 must not even shape the features' scales.
            counted = data.take(data.weights > 0)
        self.learn(self._encoded(counted))
        if self._draws_folds:
            for note in fold_notes(data):
                warnings.warn(note, LcosMekaWarning, stacklevel=2)
        return self

    def predict(self, X: Data) -> np.ndarray:
        """0 or 1 for each row and label. X is as in `fit`, or one record as a dict, or a list of them."""
        return self._answers(X, "labels")[0]

    def predict_proba(self, X: Data) -> np.ndarray:
        """The confidence of each row and label, as one array."""
        return self._answers(X, "confidences")[0]

    def predict_with_confidences(self, X: Data) -> Prediction:
        """The labels and the confidences, at the cost of one."""
        return Prediction(*self._answers(X, "labels", "confidences"))

    def _answers(self, X: Data, *wanted: str) -> list[np.ndarray]:
        """Some fields of the `Prediction`. A batch at a time, so that little else takes memory."""
        rows = self._rows_to_answer(X)
        n_labels = len(self.label_names_)
        check_fits(
            f"The answer for {len(rows):,} rows and {n_labels:,} labels",
            8 * len(wanted) * len(rows) * n_labels,
        )
        answers = [np.empty((len(rows), n_labels), int if name == "labels" else float) for name in wanted]
        for batch, encoded in rows.batches(is_whole=not _answers_rows_alone(self)):
            labels, confidences = self.answer(encoded)
            found = Prediction(self.with_implied_labels(labels), confidences)
            for answer, name in zip(answers, wanted, strict=True):
                answer[batch] = getattr(found, name)
        return answers

    def with_implied_labels(self, labels: np.ndarray) -> np.ndarray:
        """These labels and all that they imply, such as their parents in a hierarchy."""
        if self.label_rules_ is None:
            return labels
        return self.label_rules_.completed(labels)

    def score(self, X: Data, y: TableLike | None = None, sample_weight: Any = None) -> float:
        """The share of rows whose known labels are all right. A `Dataset` brings its own labels.

        This is scikit-learn's default. For rare labels give a search `scoring="f1_macro"` instead.
        """
        X = from_weka(X)
        check_scorable(X)
        predicted = self.predict(X)
        truth = true_labels(X, y, self.label_names_, len(predicted))
        return float(np.average(((truth == predicted) | np.isnan(truth)).all(axis=1), weights=sample_weight))

    def learn(self, data: Dataset) -> None:
        """The hook that trains, on numbers and nominals. Keep what it learns in attributes ending in `_`."""
        raise NotImplementedError(f"{type(self).__name__} needs a method learn(data).")

    def answer(self, X: Matrix) -> Prediction:
        """The hook that predicts. X is laid out as the training data's was."""
        raise NotImplementedError(f"{type(self).__name__} needs a method answer(X).")

    def for_few_labels(self) -> "MultiLabelClassifier":
        """What learns in this one's place where there are as few as two labels."""
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        tags.target_tags.single_output = False
        tags.classifier_tags.multi_label = True
        tags.classifier_tags.multi_class = False
        return tags


def fully_labelled(data: Dataset, learner: str) -> Dataset:
    """The rows whose labels are all known, for a learner that would take an unknown one for 0."""
    complete = ~np.isnan(data.Y).any(axis=1)
    if complete.all():
        return data
    if not complete.any():
        never = [
            name for name, label in zip(data.label_names, data.Y.T, strict=True) if np.isnan(label).all()
        ]
        if never:
            advice = f"--min-label-rows=1 leaves out {listing(never)}, which no row states. "
        else:
            advice = ""
        raise DataError(
            f"{learner} needs rows whose labels are all known, and there is none. {advice}"
            "BR, FastMLkNN and auto learn each label where it is known, as in --learners=BR,FastMLkNN."
        )
    message = f"{learner} cannot use unknown labels, so the rows that have one were left out."
    warnings.warn(message, LcosMekaWarning, stacklevel=4)
    return data.take(complete)


def _wrapped_by(classifier: Classifier) -> list[Estimator]:
    parameters = [classifier._setting(name) for name in classifier.get_params(deep=False)]
    return [value for value in parameters if hasattr(value, "predict")]


def _vocabulary_of(classifier: Classifier) -> Vocabulary:
    """That of the learner that takes the fewest terms, among those that wrap no other."""
    wrapped = _wrapped_by(classifier)
    sizes = [_vocabulary_of(part) if isinstance(part, Classifier) else COMPACT for part in wrapped]
    return min(sizes, default=classifier._vocabulary)


def _answers_rows_alone(classifier: Estimator) -> bool:
    """Of anyone else's classifier that is not known."""
    if kind_of(classifier) is None or classifier._compares_rows:
        return False
    return all(map(_answers_rows_alone, _wrapped_by(classifier)))


def nothing_to_learn_from(data: Dataset) -> str:
    if data.sources:
        names = listing(column.name for column in data.sources)
        return f"No word or value of {names} stands in two rows, so there is nothing to learn from. Add rows."
    unused = [column.name for column in data.columns if column.content == "id"]
    if unused:
        advice = f"If one of {listing(unused)} is text, give it to --text."
    else:
        advice = "Check --labels and --ignore."
    return f"There is no column to learn from. {advice}"


def _nominal_columns(classifier: Classifier) -> Columns:
    """A wrapper that was not told takes them from what it wraps, but not a word such as "from_dtype"."""
    parameters = classifier.get_params()
    for name in sorted(parameters, key=lambda name: name.count("__")):
        path, _, own_name = name.rpartition("__")
        value = parameters[name]
        is_ours = isinstance(parameters.get(path, classifier), Configurable)
        is_their_keyword = isinstance(value, str) and not is_ours
        if own_name == "categorical_features" and value is not None and not is_their_keyword:
            return value
    return None
