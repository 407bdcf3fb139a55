"""The recommended wrapper: any learner, taught and given thresholds as far as held-out rows show a gain."""

import warnings
from collections.abc import Callable, Mapping
from typing import ClassVar

import numpy as np
from sklearn.utils.validation import check_is_fitted

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.errors import LcosMekaError, LcosMekaWarning, explain
from lcos_meka._utils.parameters import FLAG, Rule, draw_seed, number
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, Estimator, Method, Seed
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.cutoffs import PLAIN_THRESHOLD
from lcos_meka.classifiers.held_out import learned_rows, out_of_fold, scored_rows
from lcos_meka.classifiers.requirements import Demand
from lcos_meka.classifiers.resampled import TunedWrapper
from lcos_meka.classifiers.wrapping import Member, ask, train
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.folds.splitting import Split, folds_of
from lcos_meka.methods.identity import identity
from lcos_meka.teaching.course import Course, course
from lcos_meka.teaching.hints import Hints
from lcos_meka.teaching.sharing import shared
from lcos_meka.teaching.teacher import TEACHER, USUAL_OBJECTIVE, untrained_teacher
from lcos_meka.teaching.verdict import ALONE, TAUGHT, WITH_THRESHOLDS, in_words, verdict

# More held-out rows hardly change the choice, and each fold trains the learner twice.
_ENOUGH_HELD_OUT = 2000
_Trained = tuple[MultiLabelClassifier, Hints | None]


@documented
class TaughtClassifier(TunedWrapper):
    """The recommended way to improve a given learner, `Taught(BR)` by name.

    A strong classifier, the teacher, labels the training rows and new rows between them. Held-out original
    rows then show which does best: the learner alone or taught, each with its own decisions or with tuned
    thresholds. The model is the learner, trained in that way, and holds no teacher. `summary` says what was
    chosen and what to expect. docs/evidence/gains.md has the measurements.

    Parameters
    ----------
    {estimator}
    teacher : classifier or str, default="auto"
        One of this package's or scikit-learn's, or text as `make_learner` takes it. It labels the rows that
        have no known label, too.
    {objective}
    random_state : int or numpy.random.Generator, optional, default=0
        The same seed gives the same result.
    hints : bool, default=True
        Give the taught learner a further column for each label: the score of a logistic regression on the
        taught rows. The model keeps that regression, and owes much to it. Turn it off to have a model that
        is the learner on its own columns. A `Pipeline` that picks its columns gets none.
    sampling_ratio : float, default=2
        The new rows for each labelled one.
    n_folds : int, default=3
        Only as many of them are run as it takes to hold out 2,000 labelled rows, unless there is a demand.
    {demands}
    {categorical_features}

    Attributes
    ----------
    model_ : classifier
        The trained learner.
    choices_ : dict
        "chosen" names the way, and "held_out" has each way's macro-F1, micro-F1 and Hamming loss.
    {decisions}

    References
    ----------
    Bucilua, Caruana and Niculescu-Mizil, "Model compression", KDD 2006.

    Examples
    --------
    >>> from lcos_meka import LinearSVM, TaughtClassifier, make_imbalanced
    >>> model = TaughtClassifier(LinearSVM()).fit(make_imbalanced(300, random_state=0))
    >>> list(model.choices_["held_out"])
    ['alone', 'alone, with thresholds', 'taught', 'taught, with thresholds']
    """

    _kind = "taught-classifier"
    _state = named_alike("model_", "hints_", "choices_")
    _rules: ClassVar[Mapping[str, Rule]] = {"teacher": TEACHER, "hints": FLAG, "sampling_ratio": number(0)}

    def __init__(
        self,
        estimator: Estimator | None = None,
        teacher: Method = "auto",
        objective: str = USUAL_OBJECTIVE,
        random_state: Seed = 0,
        *,
        hints: bool = True,
        sampling_ratio: float = 2,
        n_folds: int = 3,
        min_precision: Demand = None,
        min_recall: Demand = None,
        categorical_features: Columns = None,
    ) -> None:
        self.estimator = estimator
        self.teacher = teacher
        self.objective = objective
        self.random_state = random_state
        self.hints = hints
        self.sampling_ratio = sampling_ratio
        self.n_folds = n_folds
        self.min_precision = min_precision
        self.min_recall = min_recall
        self.categorical_features = categorical_features

    def check_parameters(self) -> None:
        """Raise `ParameterError` for the first parameter that is out of range, or an unknown teacher."""
        super().check_parameters()
        self._untrained_teacher()

    @property
    def has_thresholds(self) -> bool:
        """Whether `thresholds_` decide. If not, the learner does, and they are all 0.5."""
        return self.choices_["chosen"].endswith(WITH_THRESHOLDS)

    def summary(self) -> str:
        """What was chosen, and the held-out scores of each way beside the plain learner's."""
        check_is_fitted(self)
        return in_words(self.choices_, self.hints_ is not None)

    def plan(self, data: Dataset) -> Course:
        """The folds, and what the learner is taught in each."""
        rng = np.random.default_rng(self.random_state)
        folds = folds_of(data, self.n_folds, draw_seed(rng))
        whole = learned_rows(folds, data), np.empty(0, dtype=int)
        if not self.decision_rule(data).has_demands.any():
            folds = _enough_of(folds, data)
        members = [Member(*split, None, draw_seed(rng)) for split in (*folds, whole)]
        teacher = self._untrained_teacher()
        ratio = self.sampling_ratio
        made_of = data.X, data.Y, data.carried, data.weights, data.columns, members, identity(teacher), ratio
        bare = shared(lambda: course(data, members, teacher, ratio, rng), made_of)
        if not self.hints or self._takes_table:
            return bare
        return shared(lambda: bare.with_hints(data), (made_of, "hints"))

    def learn(self, data: Dataset) -> None:
        rule = self.decision_rule(data)
        estimator = self._setting("estimator")
        members, lessons = self.plan(data)

        def alone(number: int) -> _Trained:
            return members[number].trained(estimator, data), None

        def taught(number: int) -> _Trained:
            return train(estimator, lessons[number].rows, members[number].seed), lessons[number].hints

        trainings = {ALONE: alone, TAUGHT: taught} if lessons else {ALONE: alone}
        answers = _held_out_answers(trainings, members[:-1], data)
        scored = scored_rows(members[:-1])
        best, self.choices_ = verdict(rule, answers, data.Y[scored], data.weights[scored])
        plain = np.full(data.Y.shape[1], PLAIN_THRESHOLD)
        self.thresholds_ = plain if best.thresholds is None else best.thresholds
        self._record(rule, best.held_out, best.labels, scored, len(data))
        self.model_, self.hints_ = trainings[best.training](-1)

    def answer(self, X: Matrix) -> Prediction:
        own = ask(self.model_, X if self.hints_ is None else self.hints_.beside(X))
        if self.has_thresholds:
            return self._decided(own.confidences)
        return own

    def _untrained_teacher(self) -> Estimator:
        return untrained_teacher(self.teacher, self.objective)


def _enough_of(folds: list[Split], data: Dataset) -> list[Split]:
    """The last ones, which in time have the most rows to learn from."""
    is_labelled = ~np.isnan(data.Y).all(axis=1)
    so_far = np.cumsum([is_labelled[held_out].sum() for _, held_out in reversed(folds)])
    return folds[-1 - int(np.sum(so_far[:-1] < _ENOUGH_HELD_OUT)) :]


def _held_out_answers(
    trainings: Mapping[str, Callable[[int], _Trained]], members: list[Member], data: Dataset
) -> dict[str, np.ndarray]:
    """The labels and confidences after each training that the learner can take.

    Some need rows whose labels are all known, and others rows without any, so one way may fail.
    """
    numbered = [(number, member.held_out) for number, member in enumerate(members)]
    answers = {}
    errors = {}
    for name, trained in trainings.items():

        def answer(fold: tuple[int, np.ndarray], trained: Callable[[int], _Trained] = trained) -> np.ndarray:
            (model, hints) = trained(fold[0])
            rows = data.take(fold[1])
            return np.array(model.predict_with_confidences(rows if hints is None else hints.added_to(rows)))

        try:
            # What matters of the learner's warnings, it says again when it is trained in the end.
            with warnings.catch_warnings(action="ignore"):
                answers[name] = out_of_fold(numbered, answer, f"Trying the learner {name}")
        except (LcosMekaError, ValueError) as error:
            errors[name] = error
    if not answers:
        raise errors[ALONE]
    for name, failure in errors.items():
        message = f"The learner could not be tried {name}: {explain(failure)}"
        warnings.warn(message, LcosMekaWarning, stacklevel=4)
    return answers
