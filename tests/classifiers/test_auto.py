import json
import zipfile
from dataclasses import replace
from functools import cache

import lightgbm
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.metrics import average_precision_score, precision_score, recall_score, roc_auc_score
from sklearn.tree import ExtraTreeRegressor
from support import assert_beats_a_constant, first_columns, mixed

import lcos_meka as lm
from experiments.peers.rules import make_rules
from lcos_meka.classifiers.auto import boosting, forest
from lcos_meka.classifiers.auto.encoding import PointEncoder
from lcos_meka.classifiers.auto.fourier import FourierKernel
from lcos_meka.classifiers.auto.kernel import Kernel
from lcos_meka.classifiers.auto.part import Examples
from lcos_meka.classifiers.auto.trees import Tree, Trees

PARTS = ["Logistic", "Kernel", "Forest", "Boosting"]


@pytest.fixture(autouse=True)
def small_forest(monkeypatch):
    monkeypatch.setattr(forest.Forest, "n_trees", 30)


def linear(**settings):
    return lm.RareLabelClassifier(parts=["logistic"], **{"resampling": None, **settings})


@cache
def halves():
    data = lm.make_imbalanced(5000, random_state=1)
    return data.take(slice(1000)), data.take(slice(1000, None))


def reviews(n_rows, seed):
    rng = np.random.default_rng(seed)
    Y = rng.random((n_rows, 2)) < [0.3, 0.1]
    filler = rng.choice(
        [start + end for start in ("pa", "lo", "mi", "tu", "se") for end in "nrstlkdgm"], (n_rows, 8)
    )
    texts = [" ".join([*f, *np.array(["Refund", "broken"])[y]]) for f, y in zip(filler, Y, strict=True)]
    ids = [f"T-{seed}-{j}" for j in range(n_rows)]
    return pd.DataFrame({"ticket_id": ids, "review": texts}), pd.DataFrame(Y, columns=["billing", "fault"])


@pytest.mark.parametrize("name", ["auto", *PARTS])
def test_it_learns_from_untidy_rows_and_is_saved_as_arrays(name, tmp_path):
    data = mixed(400)
    training, test = data.take(np.arange(250)), data.take(slice(250, None))
    training.Y[::7, 1] = np.nan
    model = lm.make_learner(name, seed=0).fit(training)
    labels, confidences = model.predict_with_confidences(test)
    assert_beats_a_constant(test.Y, labels, confidences)
    np.testing.assert_allclose(model.predict_proba(test.take([3])), confidences[[3]], rtol=1e-9)
    np.testing.assert_allclose(model.predict_proba(sparse.csr_matrix(test.X)), confidences, rtol=1e-9)
    lm.save_model(model, tmp_path / "model")
    np.testing.assert_array_equal(lm.load_model(tmp_path / "model").predict_proba(test), confidences)
    stored = json.dumps(json.loads(zipfile.ZipFile(tmp_path / "model").read("manifest.json"))["model"])
    assert "sklearn" not in stored and "lightgbm" not in stored


def test_stored_trees_answer_as_the_libraries_do():
    rng = np.random.default_rng(0)
    X, new = rng.normal(size=(2, 300, 4)).astype(np.float32)
    y = X[:, 0] * X[:, 1] > 0.3
    tree = ExtraTreeRegressor(min_samples_leaf=3, random_state=0).fit(X, y)
    nodes = tree.tree_
    columns = np.where(nodes.children_left < 0, -1, nodes.feature)
    steps = nodes.children_right - np.arange(nodes.node_count)
    ours = Trees([Tree(columns, nodes.threshold, steps)], nodes.value[:, 0])
    np.testing.assert_allclose(ours.sums(new)[:, 0], tree.predict(new), atol=1e-6)
    booster = lightgbm.train(boosting._SETTINGS, lightgbm.Dataset(X, y), 10)
    grown = [
        (0, np.array(boosting._depth_first(t["tree_structure"]))) for t in booster.dump_model()["tree_info"]
    ]
    expected = booster.predict(new, raw_score=True)
    np.testing.assert_allclose(boosting._joined(grown, 1).sums(new)[:, 0], expected, atol=1e-5)


def test_sharp_rules_bring_in_boosting_and_the_summary_names_their_features():
    training, test = (first_columns(make_rules(n, seed), 12, 3) for n, seed in [(900, 0), (2000, 1)])
    model = lm.RareLabelClassifier(resampling=None).fit(training)
    assert average_precision_score(test.Y, model.predict_proba(test)) > 0.8
    assert model.choices_["parts"]["boosting"]["added"] > 0.1 and "boosting: weight" in model.summary()
    assert set(model.top_features_["y1"][:2]) == {"x2", "x3"}


def test_probabilities_are_calibrated_and_held_out_ones_are_honest():
    training, test = halves()
    model = lm.RareLabelClassifier(parts=["kernel", "forest"], resampling=None).fit(training)
    probabilities = model.predict_proba(test)
    bins = np.digitize(probabilities, [0.03, 0.1, 0.3, 0.5, 0.7, 0.9])
    for number in range(7):
        assert test.Y[bins == number].mean() == pytest.approx(probabilities[bins == number].mean(), abs=0.08)
    held_out = average_precision_score(training.Y, model.oof_probabilities_)
    assert held_out == pytest.approx(average_precision_score(test.Y, probabilities), abs=0.04)


def test_demands_hold_on_new_rows_or_the_label_is_named():
    training, test = halves()
    Y = np.column_stack([training.Y, np.arange(len(training)) % 10 == 0])
    with pytest.warns(lm.LcosMekaWarning, match="'y6' cannot be shown to meet min_precision"):
        model = linear(min_precision=0.85).fit(training.X, Y)
    met = [j for j in range(6) if f"y{j}" not in model.unmet_labels_]
    labels = model.predict(test.X)
    assert len(met) >= 3 and not labels[:, 6].any()
    # Each label is said to meet it with 90% confidence, so one of several may fall short.
    assert np.sum(precision_score(test.Y[:, met], labels[:, met], average=None) < 0.8) <= 1
    assert precision_score(test.Y[:, met].ravel(), labels[:, met].ravel()) >= 0.85
    model = linear(min_recall={"rare": 0.95}).fit(training)
    recalls = recall_score(test.Y, model.predict(test), average=None)
    assert recalls[4] > 0.92 > recalls[5] and model.unmet_labels_ == []
    with pytest.raises(lm.ParameterError, match="Did you mean 'rare'"):
        linear(min_recall={"rar": 0.9}).fit(training)
    with pytest.raises(lm.ParameterError, match="from 0 to 1"):
        linear(min_precision=80).fit(training)


def test_noise_and_empty_labels_are_named_and_given_to_few_rows():
    training, test = halves()
    Y = np.column_stack([training.Y[:, 0], np.random.default_rng(0).random((1000, 3)) < [0.01, 0.08, 0]])
    model = lm.RareLabelClassifier().fit(training.X[:600], Y[:600])
    assert model.unpredictable_labels_ == ["y1", "y2", "y3"] and "do not predict 'y1'" in model.summary()
    assert np.all(model.predict(test.X[:2000]).mean(axis=0)[1:] <= [0.1, 0.4, 0])


def test_a_rare_label_borrows_from_the_label_that_it_follows():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(4000, 60))
    common = X.sum(axis=1) > 4
    Y = np.column_stack([common, common & (rng.random(4000) < 0.1)]).astype(int)
    together, alone = (
        roc_auc_score(Y[800:, 1], linear().fit(X[:800], Y[:800, labels]).predict_proba(X[800:])[:, -1])
        for labels in ([0, 1], [1])
    )
    assert together > alone + 0.05


@pytest.mark.parametrize("name", ["auto(parts=[logistic, forest], resampling=none)", *PARTS])
def test_unknown_labels_are_not_absent_ones_and_weights_count(name):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 2))
    Y = np.column_stack([np.where(rng.random(400) < 0.7, np.nan, X[:, 0] > 0), rng.random(400) < 0.5])
    data = lm.Dataset.from_arrays(X, Y)
    model = lm.make_learner(name, seed=0).fit(replace(data, weights=np.where(Y[:, 1] == 1, 9.0, 1.0)))
    confidences = model.predict_proba(new := rng.normal(size=(300, 2)))
    assert confidences[new[:, 0] > 0.5, 0].mean() > 0.7
    assert confidences[:, 1].mean() > 0.65


def test_a_row_with_no_known_label_has_no_say_but_is_scored():
    data = mixed(120)
    model = linear().fit(replace(data, Y=np.vstack([data.Y[:100], np.full((20, 6), np.nan)])))
    confidences = model.predict_proba(data)
    np.testing.assert_array_equal(confidences, linear().fit(data[:100]).predict_proba(data))
    np.testing.assert_allclose(model.oof_probabilities_[100:], confidences[100:])


def test_groups_keep_near_copies_out_of_the_held_out_scores():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(80), 4)
    X = rng.normal(size=(80, 20))[groups] + rng.normal(scale=0.01, size=(320, 20))
    Y = (rng.random((80, 2)) < 0.4)[groups]
    model = lm.RareLabelClassifier(parts=["kernel", "forest"], resampling=None)
    parted = lm.Dataset.from_arrays(X, Y, independent_rows=True)
    assert roc_auc_score(Y, model.fit(parted).oof_probabilities_) > 0.9
    assert roc_auc_score(Y, model.fit(parted, groups=groups).oof_probabilities_) < 0.62


def test_text_alone_is_learned_and_ids_are_not(tmp_path):
    model = lm.RareLabelClassifier().fit(*reviews(200, 0))
    assert model.feature_names_in_.tolist() == ["review"]
    assert model.top_features_["billing"][0] == "review:refund"
    lm.save_model(model, tmp_path / "model")
    new, Y = reviews(100, 1)
    assert (lm.load_model(tmp_path / "model").predict(new[["review"]]) == Y).mean(axis=None) > 0.98
    assert model.predict(pd.DataFrame({"review": [None, "REFUND!", "unheard"]}))[:, 0].tolist() == [0, 1, 0]
    with pytest.raises(lm.DataError, match="needs 'review'"):
        model.predict(new[["ticket_id"]])


def test_a_word_that_only_held_out_rows_have_gets_no_weight():
    counts = sparse.csr_matrix(([1.0, 2, 1, 1], ([0, 1, 2, 3], [0, 0, 1, 1])), shape=(4, 60))
    features = lm.Dataset.from_arrays(counts, np.eye(4)).features
    points = PointEncoder(counts[:3], features).encode(counts)
    assert points.getnnz(axis=1).tolist() == [1, 1, 0, 0]


def test_a_given_sampler_resamples_every_part():
    model = lm.RareLabelClassifier(parts=["kernel", "forest"], resampling=None).fit(mixed(100))
    plain = {name: part.shares for name, part in model.parts_.items()}
    model.with_sampler_inside("mlsol").fit(mixed(100))
    assert all(np.abs(part.shares - plain[name]).max() > 0.01 for name, part in model.parts_.items())


@pytest.mark.parametrize("n_columns", [8, 1500])
def test_the_waves_answer_as_the_kernel_does(n_columns):
    rng = np.random.default_rng(0)
    X = sparse.random(900, n_columns, density=6 / n_columns, random_state=0, format="csr")
    Y = (np.sin(3 * X @ rng.normal(size=(n_columns, 2))) > 0.5).astype(float)
    examples = Examples(X[:600], Y[:600], np.ones(600))
    exact, waves = (part().fit(examples, rng).logits(X[600:]) for part in (Kernel, FourierKernel))
    assert np.all(np.std(waves - exact, axis=0) < 0.3 * exact.std(axis=0))


def test_past_its_limit_the_kernel_keeps_the_rows_of_rare_labels():
    X = np.random.default_rng(0).normal(size=(2000, 3))
    Y = (X[:, :1] > 2.2).astype(float)
    part = Kernel(200).fit(Examples(X, Y, np.ones(2000)), np.random.default_rng(0))
    assert len(part.centres) == 200 and average_precision_score(Y, expit(part.logits(X))) > 0.8


@pytest.mark.parametrize("n_rows", [2, 7])
def test_a_handful_of_rows_and_constant_features_train(n_rows):
    X, Y = np.column_stack([np.ones(n_rows), np.full(n_rows, np.nan)]), np.eye(n_rows)[:, :2]
    assert np.isfinite(lm.RareLabelClassifier().fit(X, Y).predict_proba(X)).all()


def test_a_part_that_adds_nothing_is_neither_kept_nor_asked_and_features_are_still_named():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(12_000, 30))
    straight = lm.RareLabelClassifier().fit(X, X @ rng.normal(size=(30, 3)) > 4)
    assert list(straight.parts_) == ["logistic"]
    assert "kernel: left out, as it added nothing" in straight.summary()

    rings = lm.RareLabelClassifier().fit(X[:1500, :4], X[:1500, :2] ** 2 > 2.5)
    assert "logistic" not in rings.parts_
    assert all(rings.top_features_.values())
