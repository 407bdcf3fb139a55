"""The recommended classifier: a blend of different learners, calibrated, with a threshold for each label."""

import warnings
from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.errors import LcosMekaWarning
from lcos_meka._utils.parameters import NONE, Rule
from lcos_meka._utils.state import named_alike
from lcos_meka.classifiers.auto import summary
from lcos_meka.classifiers.auto.base import PointClassifier, row_weights
from lcos_meka.classifiers.auto.blend import LabelBlend, SharedBlend, held_out_probabilities
from lcos_meka.classifiers.auto.decisions import OutOfFold, guess_limits, thresholds_under
from lcos_meka.classifiers.auto.encoding import PointEncoder
from lcos_meka.classifiers.auto.part import Examples, weighed
from lcos_meka.classifiers.auto.requirements import REQUIREMENT, by_label, demands_met
from lcos_meka.classifiers.auto.selection import PARTS, is_rough, select_parts
from lcos_meka.classifiers.auto.size import check_training_fits
from lcos_meka.classifiers.auto.trials import Trials, inner_folds
from lcos_meka.classifiers.base import Prediction
from lcos_meka.classifiers.cutoffs import OBJECTIVE, better_than_chance, cut
from lcos_meka.classifiers.held_out import among, learned_rows, scored_rows
from lcos_meka.classifiers.label_rules import LabelRules
from lcos_meka.classifiers.resampled import SAMPLER
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.features.embedding import label_vectors
from lcos_meka.folds.splitting import Split

_MOST_ROWS_FOR_FIVE_FOLDS = 1000
_MOST_ROWS_TO_CHECK_GUESSES = 3000
_PARTS = Rule(
    lambda v: isinstance(v, list | tuple) and bool(v) and all(isinstance(n, str) and n in PARTS for n in v),
    f"a list of some of {', '.join(PARTS)}",
)


@documented
class RareLabelClassifier(PointClassifier):
    """The recommended classifier, `auto` by name. It needs no Java and no settings.

    It cross-validates a logistic regression, a kernel model and a forest, and boosted trees where a trial
    shows that they pay. It blends them by their out-of-fold scores, lets each label hear the labels that
    correlate with it, and sets each label's threshold. It takes numbers, categories and free text, learns
    each label from the rows where that is known, and uses row weights. docs/auto.md has the measurements.

    Parameters
    ----------
    objective : {"macro_f1", "micro_f1", "hamming_loss"}, default="macro_f1"
        What the thresholds optimise.
    min_precision : float or dict, optional
        The least precision of every label, or of the labels that a dict names. A label meets it if its
        out-of-fold precision does with 90% confidence. A warning names the labels that cannot.
    min_recall : float or dict, optional
        The least recall, likewise. Where a label cannot have both, precision comes first.
    parts : list of str, optional
        Blend exactly these of "logistic", "kernel", "forest" and "boosting".
    resampling : "trial", sampler, name or None, default="trial"
        "trial" tries extended LCOS on up to 3,000 rows, and keeps it for a part that it clearly improves.
        A sampler resamples every part's training rows.
    {categorical_features}
    random_state : int or numpy.random.Generator, optional, default=0
        The same seed gives the same result.

    Attributes
    ----------
    thresholds_ : ndarray
        A label is predicted where its probability is above this, unless a rule in the summary says otherwise.
    oof_probabilities_ : ndarray of shape (rows, labels)
        The probabilities of each training row whose weight is above 0, from learners that did not see it.
        NaN for a row that a sampler added. A saved model leaves them out.
    oof_labels_ : ndarray of shape (rows, labels)
        The labels predicted from those, likewise.
    predicted_shares_ : ndarray
        The share of those rows for which each label was predicted.
    unmet_labels_ : list of str
        The labels that cannot be shown to meet `min_precision` and `min_recall`.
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
    _draws_folds = True
    _revision = 3
    _state = named_alike(
        *("parts_", "blend_", "thresholds_", "predicted_shares_"),
        *("unmet_labels_", "unpredictable_labels_", "top_features_", "choices_"),
    )
    _rules: ClassVar[Mapping[str, Rule]] = {
        "objective": OBJECTIVE,
        "min_precision": REQUIREMENT,
        "min_recall": REQUIREMENT,
        "parts": _PARTS | NONE,
        "resampling": SAMPLER | NONE,
    }

    def __init__(
        self,
        objective: str = "macro_f1",
        min_precision: float | Mapping[str, float] | None = None,
        min_recall: float | Mapping[str, float] | None = None,
        random_state: Any = 0,
        *,
        parts: list[str] | None = None,
        resampling: Any = "trial",
        categorical_features: Any = None,
    ) -> None:
        self.objective = objective
        self.min_precision = min_precision
        self.min_recall = min_recall
        self.random_state = random_state
        self.parts = parts
        self.resampling = resampling
        self.categorical_features = categorical_features

    def with_sampler_inside(self, sampler: Any) -> Self:
        """Resample the rows that the parts train on, and never those that set the blend and thresholds."""
        return self.set_params(resampling=sampler)

    def summary(self) -> str:
        """What was chosen, what each part added, and which labels need care."""
        check_is_fitted(self)
        choices = summary.choices(self.choices_, self.parts is None, self.resampling is not None)
        remarks = summary.unpredictable(self.unpredictable_labels_), self._unmet()
        rules = [] if self.label_rules_ is None else self.label_rules_.described(self.label_names_)
        return "\n".join([*choices, *summary.rules(rules, len(self.label_names_)), *filter(None, remarks)])

    def learn(self, data: Dataset) -> None:
        precision = by_label(self.min_precision, data.label_names, "min_precision")
        recall = by_label(self.min_recall, data.label_names, "min_recall")
        check_training_fits(len(data), data.X.shape[1], data.Y.shape[1], self.objective)
        rng = np.random.default_rng(self.random_state)
        weights = row_weights(data)
        labelled = np.flatnonzero(weights > 0)
        n_folds = 5 if len(labelled) <= _MOST_ROWS_FOR_FIVE_FOLDS else 3
        known = _rows_of(data, labelled)
        folds = inner_folds(known, n_folds, rng)
        learned = learned_rows(folds, known)
        scored = labelled[scored_rows(folds)]

        training = _rows_of(data, labelled[learned])
        self.encoder_ = PointEncoder(training.X, training.features)
        examples = Examples(self.encoder_.encode(training.X), training.Y, weights[labelled[learned]])
        out_of_fold = self._learn_blend(training, examples, among(learned, folds), rng)
        self.label_rules_ = rules = LabelRules.shown_by(_rows_of(data, scored))
        self.thresholds_ = thresholds_under(rules, out_of_fold, self.objective, precision, recall)
        self._limit_guesses(examples, ~out_of_fold.predictable & (precision == 0) & (recall == 0), rng)

        labels = rules.decided(out_of_fold.probabilities, self.thresholds_)
        self.predicted_shares_ = np.average(labels, axis=0, weights=out_of_fold.weights)
        self.unpredictable_labels_ = self._labels_without(out_of_fold.predictable)
        met = demands_met(labels, out_of_fold.Y, out_of_fold.weights, precision, recall)
        self.unmet_labels_ = self._labels_without(met)
        self._keep_out_of_fold(data, scored, Prediction(labels, out_of_fold.probabilities))
        self._find_top_features(examples.points, training)
        if self.unmet_labels_:
            warnings.warn(self._unmet(), LcosMekaWarning, stacklevel=3)

    def _learn_blend(
        self, data: Dataset, examples: Examples, folds: list[Split], rng: np.random.Generator
    ) -> OutOfFold:
        """Train the parts on all examples, and their blend on those that the folds hold out."""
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
        shared = SharedBlend(logits, Y, weights, list(map(is_rough, selection.parts)))
        self.blend_ = LabelBlend(shared, logits, Y, weights)
        probabilities = held_out_probabilities(self.blend_, logits, Y, weights, folds)
        self.choices_ = summary.figures(selection, shared, probabilities, Y, folds)
        # The first stage is tested, as it has next to no freedom to fit one label's noise.
        return OutOfFold(probabilities, Y, weights, better_than_chance(shared.blended(logits), Y))

    def _limit_guesses(self, examples: Examples, guessed: np.ndarray, rng: np.random.Generator) -> None:
        if guessed.any():
            rows = rng.permutation(len(examples.Y))[:_MOST_ROWS_TO_CHECK_GUESSES]
            shares = weighed(examples.Y == 1, examples.weights) / weighed(
                ~np.isnan(examples.Y), examples.weights
            ).clip(1e-12)
            limits = guess_limits(self._probabilities(examples.points[rows]), examples.weights[rows], shares)
            self.thresholds_[guessed] = np.maximum(self.thresholds_, limits)[guessed]

    def _keep_out_of_fold(self, data: Dataset, scored: np.ndarray, answers: Prediction) -> None:
        unlabelled = np.isnan(data.Y).all(axis=1)
        self.oof_labels_ = np.full(data.Y.shape, np.nan)
        self.oof_probabilities_ = np.full(data.Y.shape, np.nan)
        self.oof_labels_[scored], self.oof_probabilities_[scored] = answers
        self.oof_labels_[unlabelled], self.oof_probabilities_[unlabelled] = self.answer(data.X[unlabelled])

    def _find_top_features(self, points: Matrix, data: Dataset) -> None:
        weight_of = {name: part["weight"] for name, part in self.choices_["parts"].items()}
        tops = summary.top_features(self.parts_, weight_of, points, self.encoder_.columns(data.features))
        self.top_features_ = dict(zip(self.label_names_, tops, strict=True))
        self.top_features_.update({label: [] for label in self.unpredictable_labels_})

    def _unmet(self) -> str:
        demands = [name for name in ("min_precision", "min_recall") if getattr(self, name)]
        return summary.unmet(self.unmet_labels_, demands)

    def _labels_without(self, mask: np.ndarray) -> list[str]:
        return [self.label_names_[j] for j in np.flatnonzero(~mask)]

    def _probabilities(self, points: Matrix) -> np.ndarray:
        return self.blend_.probabilities(np.array([part.logits(points) for part in self.parts_.values()]))

    def _answer_points(self, points: Matrix) -> Prediction:
        probabilities = self._probabilities(points)
        if self.label_rules_ is None:
            return cut(probabilities, self.thresholds_)
        return Prediction(self.label_rules_.decided(probabilities, self.thresholds_), probabilities)


def _rows_of(data: Dataset, rows: np.ndarray) -> Dataset:
    """Of rising rows. All of them are not copied, since with many labels they are large."""
    return data if len(rows) == len(data) else data.take(rows)
