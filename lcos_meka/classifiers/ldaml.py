"""LDAML and LDAML-IMB: the topics of the label sets as extra features and as partners."""

from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple

import numpy as np
from sklearn.decomposition import LatentDirichletAllocation

from lcos_meka._utils.docstrings import documented_with
from lcos_meka._utils.parameters import FLAG, NONE, Rule, draw_seed, number, whole
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, Estimator, Seed
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.coupling import Coupling, coupling, summed_chances, train_coupled
from lcos_meka.classifiers.cutoffs import best_f1_thresholds
from lcos_meka.classifiers.decisions import decided
from lcos_meka.classifiers.held_out import original_weights
from lcos_meka.classifiers.linear import MulticlassSVM
from lcos_meka.classifiers.mlknn import MLkNN
from lcos_meka.classifiers.wrapping import ESTIMATOR, ask, train
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix, stack_columns
from lcos_meka.data.table import Column, unused_name

_documented = documented_with(
    topics="""\
n_topics : int, default=2
    The topics into which LDA sorts the label sets.
topic_estimator : multi-label classifier, optional
    The learner of the topic bits. The default is `estimator`, or BR in place of HOMER and RAkEL.
doc_topic_prior : float, default=0.1
    LDA's document prior. With a large one every bit is 1.
{categorical_features}
{random_state}"""
)


class Topics(NamedTuple):
    """LDAML's plan, which Python and Java both follow."""

    bits: np.ndarray
    seeds: tuple[int, int]
    """Of the learners of the topics and of the labels."""
    couplings: list[list[Coupling | float]]
    """For each label and topic."""


def topic_bits(has: np.ndarray, n_topics: int, prior: float, seed: int) -> np.ndarray:
    """A row's bit is 1 where the topic's share is within 1 / K of its largest."""
    if not has.any():
        return np.ones((len(has), n_topics))
    lda = LatentDirichletAllocation(n_topics, doc_topic_prior=prior, random_state=seed)
    shares = lda.set_output(transform="default").fit_transform(has.astype(float))
    return (shares.max(axis=1, keepdims=True) - shares < 1 / n_topics).astype(float)


@_documented
class LDAML(MultiLabelClassifier):
    """Predicts the LDA topics of a row's label set, then its labels.

    Parameters
    ----------
    {estimator}
    {topics}

    References
    ----------
    Y. Peng, E. Huang, G. Chen, C. Wang and J. Xie, "A general framework for multi-label learning towards
    class correlations and class imbalance", Intelligent Data Analysis 23(2), 2019.

    Examples
    --------
    >>> from lcos_meka import LDAML, LinearSVM, make_imbalanced
    >>> data = make_imbalanced(200, random_state=0)
    >>> LDAML(LinearSVM(), random_state=0).fit(data).predict(data).shape
    (200, 6)
    """

    _kind = "ldaml"
    _state = named_alike("topic_model_", "label_model_")
    _implied: ClassVar[Mapping[str, Callable[[], object]]] = {"estimator": MLkNN, "learner": MulticlassSVM}
    _rules: ClassVar[Mapping[str, Rule]] = {
        "estimator": ESTIMATOR | NONE,
        "topic_estimator": ESTIMATOR | NONE,
        "learner": ESTIMATOR | NONE,
        "n_topics": whole(2),
        "doc_topic_prior": number(0, 1, strict=True),
        "merge_positive": FLAG,
    }

    def __init__(
        self,
        estimator: Estimator | None = None,
        n_topics: int = 2,
        *,
        topic_estimator: Estimator | None = None,
        doc_topic_prior: float = 0.1,
        categorical_features: Columns = None,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.n_topics = n_topics
        self.topic_estimator = topic_estimator
        self.doc_topic_prior = doc_topic_prior
        self.categorical_features = categorical_features
        self.random_state = random_state

    def plan(self, data: Dataset) -> Topics:
        """It does not depend on the learners."""
        rng = np.random.default_rng(self.random_state)
        bits = topic_bits(data.Y == 1, self.n_topics, self.doc_topic_prior, draw_seed(rng))
        return Topics(bits, (draw_seed(rng), draw_seed(rng)), self._couplings(data.Y, bits, rng))

    def _couplings(self, Y: np.ndarray, bits: np.ndarray, rng: np.random.Generator) -> list[list[Estimator]]:
        return []

    def learn(self, data: Dataset) -> None:
        self._follow(self.plan(data), data)

    def _follow(self, plan: Topics, data: Dataset) -> None:
        taken = {column.name for column in data.columns}
        names = [unused_name(f"topic{k + 1}", taken) for k in range(self.n_topics)]
        estimator = self._setting("estimator")
        of_topics = self.topic_estimator
        if of_topics is None:
            if isinstance(estimator, MultiLabelClassifier):
                of_topics = estimator.for_few_labels()
            else:
                of_topics = estimator
        topics = [Column(name, "nominal", ("0", "1")) for name in names]
        self.topic_model_ = train(of_topics, data.with_labels(plan.bits, names), plan.seeds[0])
        self.label_model_ = train(estimator, data.with_features(plan.bits, topics), plan.seeds[1])

    def answer(self, X: Matrix) -> Prediction:
        return ask(self.label_model_, stack_columns([X, ask(self.topic_model_, X).labels.astype(float)]))


@_documented
class LDAMLIMB(LDAML):
    """LDAML with, for each label and topic, a multi-class learner on balanced classes.

    No formula of it could be found; this follows the paper's prose and COCOA.

    Parameters
    ----------
    {estimator}
    {topics}
    {coupling}

    Attributes
    ----------
    thresholds_ : ndarray
        For each label, the threshold with the best F1 on the training rows.

    References
    ----------
    Y. Peng, E. Huang, G. Chen, C. Wang and J. Xie, "A general framework for multi-label learning towards
    class correlations and class imbalance", Intelligent Data Analysis 23(2), 2019.

    Examples
    --------
    >>> from lcos_meka import LDAMLIMB, LinearSVM, make_imbalanced
    >>> data = make_imbalanced(200, random_state=0)
    >>> LDAMLIMB(LinearSVM(), random_state=0).fit(data).predict(data).shape
    (200, 6)
    """

    _kind = "ldaml-imb"
    _revision = 2
    _state = named_alike("models_", "thresholds_")

    def __init__(
        self,
        estimator: Estimator | None = None,
        n_topics: int = 2,
        *,
        learner: Estimator | None = None,
        merge_positive: bool = True,
        topic_estimator: Estimator | None = None,
        doc_topic_prior: float = 0.1,
        categorical_features: Columns = None,
        random_state: Seed = None,
    ) -> None:
        super().__init__(
            estimator,
            n_topics,
            topic_estimator=topic_estimator,
            doc_topic_prior=doc_topic_prior,
            categorical_features=categorical_features,
            random_state=random_state,
        )
        self.learner = learner
        self.merge_positive = merge_positive

    def _couplings(self, Y: np.ndarray, bits: np.ndarray, rng: np.random.Generator) -> list[list[Estimator]]:
        return [[coupling(label, bit, self.merge_positive, rng) for bit in bits.T] for label in Y.T]

    def _follow(self, plan: Topics, data: Dataset) -> None:
        super()._follow(plan, data)
        learner = self._setting("learner")
        self.models_ = [[train_coupled(learner, data, each) for each in row] for row in plan.couplings]
        self.thresholds_ = best_f1_thresholds(self._scores(data.X), data.Y, original_weights(data))

    def _scores(self, X: Matrix) -> np.ndarray:
        return (super().answer(X).confidences + summed_chances(self.models_, X)) / (1 + len(self.models_[0]))

    def answer(self, X: Matrix) -> Prediction:
        return decided(self._scores(X), self.thresholds_)
