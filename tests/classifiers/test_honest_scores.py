"""What the tuned classifiers print must hold on new rows."""

import io
import zipfile
from functools import partial

import numpy as np
import pytest
from sklearn.metrics import f1_score, roc_auc_score

import lcos_meka as lm
from lcos_meka.classifiers.auto import forest


@pytest.fixture(autouse=True)
def small_forest(monkeypatch):
    monkeypatch.setattr(forest.Forest, "n_trees", 40)


def noise(n_rows, shares, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n_rows, 8)), (rng.random((n_rows, len(shares))) < shares).astype(int)


@pytest.mark.parametrize("features", ["constant", "yes/no", "numbers"])
def test_noise_does_not_pass_as_predictable_nor_go_to_every_row(features):
    X, Y = noise(400, [0.2] * 25)
    X = {"constant": np.ones((400, 3)), "yes/no": 1.0 * (X[:, :1] > 0), "numbers": X}[features]
    model = lm.RareLabelClassifier(resampling=None).fit(X, Y)
    assert len(model.unpredictable_labels_) >= 24
    assert roc_auc_score(Y, model.oof_probabilities_) < 0.54
    assert model.predict(X).mean(axis=0).max() < 0.85


def test_labels_of_three_rows_go_to_as_few_new_rows_as_was_printed():
    rng = np.random.default_rng(4)
    X, Y = rng.normal(size=(1500, 5)), np.zeros((1500, 21), dtype=int)
    Y[:, 0] = X[:, 0] + X[:, 1] > 2
    for label in Y.T[1:]:
        label[rng.choice(1500, 3, replace=False)] = 1
    model = lm.RareLabelClassifier(resampling=None).fit(X, Y)
    shares = model.predict(rng.normal(size=(2000, 5))).mean(axis=0)
    np.testing.assert_allclose(shares, model.predicted_shares_, atol=0.03)


def test_rows_entered_twice_do_not_make_noise_precise():
    X, Y = noise(300, [0.2] * 3)
    rows = np.r_[np.arange(300), np.arange(90)]
    with pytest.warns(lm.LcosMekaWarning) as said:
        model = lm.RareLabelClassifier(min_precision=0.8, resampling=None).fit(X[rows], Y[rows])
    assert len(model.unmet_labels_) == 3
    count, _, note = str(said[-1].message).partition(" ")
    assert 180 <= int(count) < 190 and "repeat each other" in note  # The nearest strangers may join them.


def test_nothing_scores_a_model_on_resampled_rows():
    more = lm.MLSOL(random_state=0).resample(lm.make_imbalanced(100, random_state=0))
    model = lm.MLkNN().fit(more)
    for score in (model.score, partial(lm.make_scorer(), model), partial(lm.score_labels, labels=more.Y)):
        with pytest.raises(lm.DataError, match=r"was resampled.*ResampledClassifier"):
            score(more)


def test_added_rows_are_learned_from_and_never_scored():
    data = lm.Dataset.from_arrays(*noise(300, [0.1, 0.15, 0.3] * 4))
    more = lm.MLSOL(sampling_ratio=2, random_state=0).resample(data)
    model = lm.RareLabelClassifier(resampling=None).fit(more)
    assert np.isnan(model.oof_probabilities_[300:]).all()
    assert roc_auc_score(data.Y, model.oof_probabilities_[:300]) < 0.56
    assert model.parts_["forest"].shares.mean() > data.Y.mean() + 0.01


@pytest.mark.parametrize("name", ["auto(resampling=none)", "Thresholds(FastMLkNN)"])
def test_added_rows_whose_parents_are_unknown_are_left_out(name, tmp_path):
    data = lm.make_imbalanced(1300, random_state=0)
    training, test = data[:300], data[300:]
    lm.save(lm.MLSOL(sampling_ratio=2, random_state=0).resample(training), tmp_path / "more.csv")
    more = lm.load(tmp_path / "more.csv", labels=data.label_names)
    with pytest.warns(lm.LcosMekaWarning, match="600 row.s. that resampling added were left out"):
        model = lm.make_learner(name, seed=0).fit(more)
    labels = model.predict(test)
    np.testing.assert_allclose(labels.mean(axis=0), model.predicted_shares_, atol=0.1)
    assert f1_score(test.Y, labels, average="macro") > 0.4


def test_the_default_model_holds_no_training_row(tmp_path):
    lm.save_model(lm.RareLabelClassifier().fit(lm.make_imbalanced(211, random_state=0)), tmp_path / "model")
    arrays = np.load(io.BytesIO(zipfile.ZipFile(tmp_path / "model").read("arrays.npz")))
    assert not [name for name in arrays.files if {211, 212} & set(arrays[name].shape)]


def test_groups_reach_the_folds_inside_ldaml():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(80), 4)
    X = rng.normal(size=(80, 20))[groups] + rng.normal(scale=0.01, size=(320, 20))
    Y = (rng.random((80, 3)) < 0.4)[groups]
    model = lm.LDAML(lm.RareLabelClassifier(parts=["kernel"], resampling=None), random_state=0)
    parted = lm.Dataset.from_arrays(X, Y, independent_rows=True)
    assert model.fit(parted).topic_model_.choices_["final"] > 0.95
    assert len(model.fit(parted, groups=groups).topic_model_.unpredictable_labels_) == 2
