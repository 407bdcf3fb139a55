"""COCOA and LDAML-IMB against their definitions, with a learner that records what it is taught."""

from collections import Counter

import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import f1_score
from sklearn.naive_bayes import GaussianNB
from support import first_columns

import lcos_meka as lm
from lcos_meka.classifiers.ldaml import topic_bits

DATA = first_columns(lm.make_imbalanced(150, random_state=0), 10, 4)
ROW_OF = {row.tobytes(): number for number, row in enumerate(DATA.X)}


@pytest.fixture
def taught():
    return []


@pytest.fixture
def learner(taught):
    class Recorder(ClassifierMixin, BaseEstimator):
        def fit(self, X, y):
            self.classes_, self.model_ = np.unique(y), GaussianNB(var_smoothing=0.1).fit(X, y)
            taught.append((np.array([ROW_OF[row.tobytes()] for row in X]), y, self.model_))
            return self

        def predict_proba(self, X):
            return self.model_.predict_proba(X)

    return Recorder()


def chance_on(lesson, label, partners, merge):
    """Check that the lesson is the label coupled with one of the partners, on balanced classes."""
    rows, y, model = lesson
    for number, partner in partners.items():
        pairs = [(on, None if merge and on else other) for on, other in zip(label, partner, strict=True)]
        meanings = {(taught_class, pairs[row]) for row, taught_class in zip(rows, y, strict=True)}
        balanced = dict.fromkeys(pairs, min(Counter(pairs).values()))
        if len(meanings) == len(set(y)) and Counter(pairs[row] for row in rows) == balanced:
            assert len(set(rows)) == len(rows)
            is_on = [dict(meanings)[taught_class][0] == 1 for taught_class in model.classes_]
            return number, model.predict_proba(DATA.X)[:, is_on].sum(axis=1)
    raise AssertionError("no partner gives these classes")


def assert_scores_and_best_thresholds(model, scores):
    labels, confidences = model.predict_with_confidences(DATA)
    np.testing.assert_allclose(confidences, scores)
    for y, score, predicted in zip(DATA.Y.T, confidences.T, labels.T, strict=True):
        best = max(2 * y[score >= cut].sum() / (y.sum() + (score >= cut).sum()) for cut in score)
        assert f1_score(y, predicted) == pytest.approx(best)


@pytest.mark.parametrize("merge", [True, False])
def test_cocoa_averages_a_balanced_binary_learner_and_one_for_each_partner(learner, taught, merge):
    model = lm.COCOA(learner, n_couplings=2, merge_positive=merge, random_state=0).fit(DATA)
    assert len(taught) == 4 * 3
    scores = []
    for j, label in enumerate(DATA.Y.T):
        others = {k: DATA.Y[:, k] for k in range(4) if k != j}
        binary, *coupled = taught[3 * j : 3 * j + 3]
        found = [chance_on(binary, label, {None: 0 * label}, merge)]
        found += [chance_on(lesson, label, others, merge) for lesson in coupled]
        assert len(dict(found)) == 3
        scores.append(np.mean([chance for _, chance in found], axis=0))
    assert_scores_and_best_thresholds(model, np.transpose(scores))


def test_ldaml_imb_averages_ldaml_and_one_learner_for_each_topic(learner, taught):
    model = lm.LDAMLIMB(lm.LinearSVM(), 2, learner=learner, random_state=0).fit(DATA)
    bits = topic_bits(DATA.Y == 1, 2, 0.1, int(np.random.default_rng(0).integers(2**31 - 1)))
    predicted_bits = lm.LinearSVM().fit(DATA.X, bits).predict(DATA.X)
    of_labels = lm.LinearSVM(categorical_features=[10, 11]).fit(np.hstack([DATA.X, bits]), DATA.Y)
    scores = of_labels.predict_proba(np.hstack([DATA.X, predicted_bits]))
    assert len(taught) == 4 * 2
    for (j, k), lesson in zip(np.ndindex(4, 2), taught, strict=True):
        scores[:, j] += chance_on(lesson, DATA.Y[:, j], {k: bits[:, k]}, merge=True)[1]
    assert_scores_and_best_thresholds(model, scores / 3)
