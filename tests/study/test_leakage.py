"""No test row reaches a sampler, a scaler, a tuner or a learner's training."""

from dataclasses import replace

import numpy as np
import pytest

from lcos_meka import MLkNN, make_imbalanced
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.neighbors.encoder import Encoder
from lcos_meka.samplers.base import Sampler
from lcos_meka.study import evaluation, planning
from lcos_meka.study.specification import read_specification

SAMPLERS = [
    "none",
    {"method": "lcos", "tune": {"k_neighbors": [1, 3], "sampling_ratio": [1, 5]}},
    {"method": "mlsol", "rows_like": "lcos"},
    "ensemble(n_estimators=3)",
]
LEARNERS = [
    "FastMLkNN",
    {"method": "Thresholds(LinearSVM)", "tune": {"C": [0.01, 10]}},
    {"method": "FastMLkNN", "name": "tuned", "tune": {"k_neighbors": [1, 9]}},
]
MARK = 1e6


def jobs(data, **settings):
    table = {"datasets": [data], "samplers": SAMPLERS, "learners": LEARNERS}
    spec = read_specification(
        {**table, "folds": 2, "repeats": 1, "tuning": {"folds": 2, "repeats": 1}, **settings}
    )
    return [job for job, _ in planning.plan(spec, {"data": data})]


def learners_of(job):
    """An ensemble is slow, so it gets only the first."""
    return list(job.learners.values())[: 1 if job.treatment.method == "ensemble" else None]


def test_marked_test_rows_are_seen_by_nothing_that_is_fitted(monkeypatch):
    largest = {}

    def watch(owner, method, features):
        original = getattr(owner, method)

        def watched(self, given, *rest):
            largest[owner] = max(largest.get(owner, 0), features(given).max())
            return original(self, given, *rest)

        monkeypatch.setattr(owner, method, watched)

    watch(Sampler, "resample_quietly", lambda data: data.X)
    watch(MultiLabelClassifier, "fit", lambda data: data.X)
    watch(Encoder, "__init__", lambda X: X)
    data = make_imbalanced(160, random_state=0)
    for job in jobs(data)[: len(SAMPLERS)]:
        marked = replace(data, X=data.X.copy())
        marked.X[job.test_rows] = MARK  # An interpolation toward such a row would show too.
        fold = evaluation.Fold(marked, job)
        for learner in learners_of(job):
            fold.score(learner)
    assert len(largest) == 3 and max(largest.values()) <= data.X.max()


def test_predictions_and_tuning_do_not_depend_on_the_test_labels():
    data = make_imbalanced(160, random_state=0)
    for job in jobs(data)[: len(SAMPLERS)]:
        flipped = replace(data, Y=data.Y.copy())
        flipped.Y[job.test_rows] = 1 - data.Y[job.test_rows]
        folds = [evaluation.Fold(rows, job) for rows in (data, flipped)]
        for learner in learners_of(job):
            a, b = (fold.score(learner) for fold in folds)
            assert a["hamming_loss"] + b["hamming_loss"] == pytest.approx(1) and a["tuned"] == b["tuned"]


def test_inner_folds_keep_groups_together_and_hold_out_only_original_rows(monkeypatch):
    """Every model, in tuning and under thresholds, is asked only about groups that it was not trained on."""
    data = make_imbalanced(160, random_state=0)
    data = replace(data, groups=np.arange(160) // 8)
    data.X[:, 0] = data.groups  # Copies keep it, so any model can say which groups it has seen.
    fit, predict, asked = MLkNN.learn, MLkNN.answer, []

    def watched_fit(self, rows):
        self.seen = set(rows.X[:, 0])
        return fit(self, rows)

    def watched_predict(self, X):
        asked.append(self.seen & set(X[:, 0]) or len(np.unique(X, axis=0)) < len(X))
        return predict(self, X)

    monkeypatch.setattr(MLkNN, "learn", watched_fit)
    monkeypatch.setattr(MLkNN, "answer", watched_predict)
    samplers = [
        {"method": "mlros", "tune": {"sampling_ratio": [0.2, 1]}},
        "ensemble(n_estimators=3, samplers=mlros)",
    ]
    learners = [LEARNERS[2], "Thresholds(FastMLkNN)"]
    for job in jobs(data, samplers=samplers, learners=learners)[:3]:
        fold = evaluation.Fold(data, job)
        for learner in learners_of(job):
            fold.score(learner)
    assert len(asked) > 40 and not any(asked)


def test_the_folds_part_the_rows_and_are_the_same_for_every_method():
    planned = jobs(make_imbalanced(100, random_state=0), folds=5)
    folds = {tuple(job.test_rows) for job in planned}
    assert len(folds) == 5 and sorted(np.concatenate(list(folds))) == list(range(100))


def test_tuning_picks_the_better_candidate_and_rows_like_matches():
    data = make_imbalanced(400, random_state=0)
    samplers = [
        {"method": "mlrus", "tune": {"sampling_ratio": [0.9, 0.0, 0.8]}},
        "lcos",
        {"method": "mlros", "rows_like": "lcos"},
    ]
    tuned, lcos, mlros = (
        evaluation.Fold(data, job).score(next(iter(job.learners.values())))
        for job in jobs(data, samplers=samplers, learners=["FastMLkNN"])[:3]
    )
    assert tuned["tuned"] == {"sampling_ratio": 0.0} and mlros["rows_added"] == lcos["rows_added"] > 0
