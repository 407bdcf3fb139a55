"""The recommended classifier: a blend of different learners, calibrated, with a threshold for each label."""

from collections.abc import Mapping
from typing import ClassVar, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import FLAG, NONE, Rule
from lcos_meka._utils.records import Record
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, Method, Seed
from lcos_meka.classifiers.auto import summary
from lcos_meka.classifiers.auto.base import PointClassifier, row_weights
from lcos_meka.classifiers.auto.blend import LabelBlend, held_out_probabilities
from lcos_meka.classifiers.auto.encoding import PointEncoder
from lcos_meka.classifiers.auto.part import Examples
from lcos_meka.classifiers.auto.selection import PARTS, Selection, select_parts
from lcos_meka.classifiers.auto.size import check_training_fits
from lcos_meka.classifiers.auto.trials import Trials, inner_folds
from lcos_meka.classifiers.base import Prediction
from lcos_meka.classifiers.cutoffs import better_than_chance, guess_limits
from lcos_meka.classifiers.held_out import HeldOut, among, learned_rows, scored_rows
from lcos_meka.classifiers.label_rules import LabelRules
from lcos_meka.classifiers.requirements import Demand
from lcos_meka.classifiers.resampled import SAMPLER
from lcos_meka.classifiers.tuned import TunedClassifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.measures import weighed
from lcos_meka.data.table import Column
from lcos_meka.features.embedding import label_vectors
from lcos_meka.folds.splitting import Split

# Small data needs most of its rows in every fold. On larger data three folds are quicker.
_MOST_ROWS_FOR_FIVE_FOLDS = 1000
_MOST_ROWS_TO_CHECK_GUESSES = 3000
_PARTS = Rule(
    lambda v: isinstance(v, list | tuple) and bool(v) and all(isinstance(n, str) and n in PARTS for n in v),
    f"a list of some of {', '.join(PARTS)}",
)


@documented
class RareLabelClassifier(TunedClassifier, PointClassifier):
    """The recommended classifier, `auto` by name. It needs no Java and no settings.

    It cross-validates a logistic regression, a kernel model and a forest, and boosted trees where a trial
    shows that they pay. It blends those that add something out of fold, lets each label hear the labels that
    correlate with it, and sets each label's threshold. It takes numbers, categories and free text, learns
    each label from the rows where that is known, and uses row weights.
    docs/evidence/gains.md has the measurements.

    Parameters
    ----------
    {objective}
    {demands}
    parts : list of str, optional
        Blend exactly these of "logistic", "kernel", "forest" and "boosting".
    resampling : sampler or str, optional
        It resamples every part's training rows.
    label_rules : bool, default=True
        Keep the rules that the training rows show, such as that two labels never meet. A declared
        hierarchy is always kept.
    {categorical_features}
    random_state : int or numpy.random.Generator, optional, default=0
        The same seed gives the same result.

    Attributes
    ----------
    {decisions}
    unpredictable_labels_ : list of str
        The labels whose out-of-fold scores are not clearly better than chance.
    top_features_ : dict
        For each label, the features or words that matter most, the greatest first.
    choices_ : dict
        The figures that `summary` puts into words.

    References
    ----------
    Wolpert (1992). Stacked generalization. Neural Networks 5(2).

    Examples
    --------
    >>> from lcos_meka import RareLabelClassifier, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> model = RareLabelClassifier(min_recall={"rare": 0.7}).fit(data)
    >>> model.predict(data).shape, model.unmet_labels_
    ((300, 6), [])
    """

    _kind = "auto"
    _revision = 4
    _state = named_alike("parts_", "blend_", "unpredictable_labels_", "top_features_", "choices_")
    _added: ClassVar[Mapping[str, object]] = {"label_rules": True}
    _rules: ClassVar[Mapping[str, Rule]] = {
        "parts": _PARTS | NONE,
        "resampling": SAMPLER | NONE,
        "label_rules": FLAG,
    }

    def __init__(
        self,
        objective: str = "macro_f1",
        min_precision: Demand = None,
        min_recall: Demand = None,
        random_state: Seed = 0,
        *,
        parts: list[str] | None = None,
        resampling: Method | None = None,
        label_rules: bool = True,
        categorical_features: Columns = None,
    ) -> None:
        self.objective = objective
        self.min_precision = min_precision
        self.min_recall = min_recall
        self.random_state = random_state
        self.parts = parts
        self.resampling = resampling
        self.label_rules = label_rules
        self.categorical_features = categorical_features

    def with_sampler_inside(self, sampler: Method) -> Self:
        """Resample the rows that the parts train on, and never those that set the blend and thresholds."""
        return self.set_params(resampling=sampler)

    def summary(self) -> str:
        """What was chosen, what each part added, and which labels need care."""
        check_is_fitted(self)
        choices = summary.choices(self.choices_, self.parts is None)
        remarks = (
            summary.unpredictable(self.unpredictable_labels_),
            self._unmet() if self.unmet_labels_ else "",
        )
        if self.label_rules_ is None:
            rules = []
        else:
            rules = self.label_rules_.described(self.label_names_)
        return "\n".join([*choices, *summary.rules(rules, len(self.label_names_)), *filter(None, remarks)])

    def learn(self, data: Dataset) -> None:
        rule = self.decision_rule(data)
        check_training_fits(len(data), data.X.shape[1], data.Y.shape[1], self.objective)
        rng = np.random.default_rng(self.random_state)
        weights = row_weights(data)
        labelled = np.flatnonzero(weights > 0)
        n_folds = 5 if len(labelled) <= _MOST_ROWS_FOR_FIVE_FOLDS else 3
        known = _rows_of(data, labelled)
        # Rows that a sampler added are never scored, and are learned from only beside their parents.
        folds = inner_folds(known, n_folds, rng)
        learned = learned_rows(folds, known)
        scored = labelled[scored_rows(folds)]

        training = _rows_of(data, labelled[learned])
        self.encoder_ = PointEncoder(training.X, training.features)
        examples = Examples(self.encoder_.encode(training.X), training.Y, weights[labelled[learned]])
        held_out, predictable = self._learn_blend(training, examples, among(learned, folds), rng)
        if self.label_rules:
            self.label_rules_ = LabelRules.shown_by(_rows_of(data, scored))
        rule = rule._replace(label_rules=self.label_rules_)
        self.thresholds_ = rule.thresholds_given(held_out, held_out.scores, predictable)
        self._limit_guesses(examples, ~predictable & ~rule.has_demands, rng)

        # Every row gets an out-of-fold answer. No part saw a row without labels, so the model gives its own.
        self._record(rule, held_out, self._decided(held_out.scores).labels, scored, len(data))
        unlabelled = np.isnan(data.Y).all(axis=1)
        self.oof_labels_[unlabelled], self.oof_probabilities_[unlabelled] = self.answer(data.X[unlabelled])
        self.unpredictable_labels_ = self._labels_without(predictable)
        self.top_features_.update({label: [] for label in self.unpredictable_labels_})

    def _learn_blend(
        self, data: Dataset, examples: Examples, folds: list[Split], rng: np.random.Generator
    ) -> tuple[HeldOut, np.ndarray]:
        """Train the parts, and their blend on the held-out rows. The mask is of the predictable labels."""
        trials = Trials(data, examples.weights, folds, rng)
        columns = self.encoder_.columns(data.features)
        is_embedded = data.embeddings is not None and columns[-1].made_of == "embedding"
        names = label_vectors(data) if is_embedded else None
        selection = select_parts(examples, columns, names, trials, self.parts, self.resampling, rng)
        self.parts_ = selection.parts

        scored = scored_rows(folds)
        folds = among(scored, folds)
        Y = _rows_of(data, scored).Y
        weights = examples.weights[scored]
        logits = selection.held_out
        shared = selection.shared
        self.blend_ = LabelBlend(shared, logits, Y, weights)
        probabilities = held_out_probabilities(self.blend_, logits, Y, weights, folds)
        self.choices_ = summary.figures(selection, probabilities, Y, folds)
        self._find_top_features(selection, examples.points, columns)
        # The first stage is tested, as it has next to no freedom to fit one label's noise.
        return HeldOut(probabilities, Y, weights), better_than_chance(shared.blended(logits), Y)

    def _limit_guesses(self, examples: Examples, guessed: np.ndarray, rng: np.random.Generator) -> None:
        if guessed.any():
            rows = rng.permutation(len(examples.Y))[:_MOST_ROWS_TO_CHECK_GUESSES]
            known = weighed(~np.isnan(examples.Y), examples.weights).clip(1e-12)
            shares = weighed(examples.Y == 1, examples.weights) / known
            limits = guess_limits(self._probabilities(examples.points[rows]), examples.weights[rows], shares)
            self.thresholds_[guessed] = np.maximum(self.thresholds_, limits)[guessed]

    def _find_top_features(self, selection: Selection, points: Matrix, columns: list[Column]) -> None:
        weight_of = {name: part["weight"] for name, part in self.choices_["parts"].items()}
        parts = dict(selection.parts)
        if selection.explainer is not None:
            parts["logistic"] = selection.explainer
        tops = summary.top_features(parts, weight_of, points, columns)
        self.top_features_ = dict(zip(self.label_names_, tops, strict=True))

    def _probabilities(self, points: Matrix) -> np.ndarray:
        return self.blend_.probabilities(np.array([part.logits(points) for part in self.parts_.values()]))

    def _answer_points(self, points: Matrix) -> Prediction:
        return self._decided(self._probabilities(points))

    def __setstate__(self, state: Record) -> None:
        """Up to release 0.2 the default was a trial of resampling."""
        super().__setstate__(state)
        if self.resampling == "trial":
            self.resampling = None


def _rows_of(data: Dataset, rows: np.ndarray) -> Dataset:
    """Of rising rows. All of them are not copied, since with many labels they are large."""
    if len(rows) == len(data):
        return data
    return data.take(rows)
