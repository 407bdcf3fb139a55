from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, recall_score

import lcos_meka as lm
from lcos_meka.classifiers.label_rules import LabelRules

NAMES = ["healthy", "a", "b", "c", "rare"]


def patients(n_rows, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n_rows, 4))
    ill = rng.random((n_rows, 4)) < 1 / (1 + np.exp([1.9, 1.9, 1.9, 5.5] - 0.7 * X))
    return lm.Dataset.from_arrays(X, pd.DataFrame(np.column_stack([~ill.any(axis=1), ill]), columns=NAMES))


def quick(**settings):
    return lm.RareLabelClassifier(parts=["logistic"], resampling=None, **settings)


def rules_of(Y):
    return LabelRules.shown_by(lm.Dataset.from_arrays(np.zeros((len(Y), 1)), Y))


def test_no_finding_never_stands_beside_a_disease(tmp_path):
    test = patients(2000, seed=1)
    lm.save_model(quick().fit(patients(1000)), tmp_path / "model")
    model = lm.load_model(tmp_path / "model")
    labels, probabilities = model.predict_with_confidences(test)
    plain = probabilities > model.thresholds_
    assert np.mean(plain[:, 0] & plain[:, 1:].any(axis=1)) > 0.1
    assert not np.any(labels[:, 0] & labels[:, 1:].any(axis=1))
    assert np.all(f1_score(test.Y, labels, average=None)[:4] > [0.4, 0.25, 0.25, 0.25])
    assert "a row with 'healthy' never has another label" in model.summary()


def test_a_demand_is_met_after_the_rules_have_applied():
    training, test = patients(1500), patients(3000, seed=1)
    model = quick(min_recall={"a": 0.85}).fit(training)
    assert model.unmet_labels_ == []
    assert recall_score(training.Y[:, 1], model.oof_labels_[:, 1]) > 0.85
    assert recall_score(test.Y[:, 1], model.predict(test)[:, 1]) > 0.82


def test_demands_that_the_rules_make_impossible_are_named():
    with pytest.warns(lm.LcosMekaWarning, match="cannot be shown to meet min_recall"):
        quick(min_recall={"healthy": 0.95, "a": 0.95}).fit(patients(1000))


def test_independent_labels_show_no_rule():
    rng = np.random.default_rng(0)
    rules = rules_of(rng.random((400, 150)) < rng.uniform(0.005, 0.2, 150))
    assert rules.implies.nnz == rules.excludes.nnz == 0


def test_one_exception_or_too_few_rows_make_no_rule():
    rows = np.arange(600)
    Y = np.column_stack([rows < 200, rows < 50, rows < 10, (rows > 150) & (rows <= 200)]).astype(float)
    assert rules_of(Y).described("pqrs") == [("q", "always has", ["p"])]
    Y[0, 0] = np.nan
    assert rules_of(Y).implies.nnz == 1
    Y[0, 0] = 0
    assert rules_of(Y).implies.nnz == 0


def test_what_a_label_implies_takes_part_in_its_clashes():
    implies, excludes = np.zeros((2, 4, 4), dtype=bool)
    implies[0, 1] = implies[1, 2] = excludes[2, 3] = True
    probabilities = np.array([[0.9, 0, 0, 0.6], [0.6, 0, 0, 0.9], [0, 0, 0, 0]])
    labels = LabelRules(implies, excludes).decided(probabilities, np.full(4, 0.5))
    assert labels.tolist() == [[1, 1, 1, 0], [0, 0, 0, 1], [0, 0, 0, 0]]


@pytest.mark.parametrize("name", ["auto(parts=[logistic])", "Thresholds(FastMLkNN)", "Logistic"])
def test_every_classifier_keeps_a_declared_hierarchy(name):
    X = np.random.default_rng(0).normal(size=(400, 3))
    flat = lm.Dataset.from_arrays(X, X > 0.5)
    data = replace(flat, hierarchy={"y0": None, "y1": "y0", "y2": "y1"})
    top, middle, low = lm.make_learner(name, seed=0).fit(data[:200]).predict(data[200:]).T
    assert low.any() and np.all(low <= middle) and np.all(middle <= top) and not top.all()


def test_without_rules_two_labels_that_never_met_can_meet():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(4000, 4))
    Y = (X[:, :3] + 0.2 * rng.normal(size=(4000, 3)) > 0.6) * 1
    training, clearly_both = np.flatnonzero(~Y[:, :2].all(axis=1))[:400], (X[:, :2] > 1.3).all(axis=1)
    ruled, free = (
        lm.RareLabelClassifier(label_rules=rules).fit(X[training], Y[training]) for rules in (True, False)
    )
    assert not ruled.predict(X[clearly_both])[:, :2].all(axis=1).any() and "never has" in ruled.summary()
    assert free.predict(X[clearly_both])[:, :2].all(axis=1).mean() > 0.4 and "never has" not in free.summary()
