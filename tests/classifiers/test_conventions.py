"""What scikit-learn's users take for granted."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict, cross_validate, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from support import assert_beats_a_constant, mixed

import lcos_meka as lm

DATA = lm.make_imbalanced(240, random_state=0)


@pytest.mark.parametrize("n_labels", [1, 2, 6])
def test_out_of_fold_confidences(n_labels):
    Y = DATA.Y[:, :n_labels]
    confidences = cross_val_predict(lm.LinearSVM(), DATA.X, Y, cv=KFold(3), method="predict_proba")
    np.testing.assert_array_equal(
        confidences[160:], lm.LinearSVM().fit(DATA.X[:160], Y[:160]).predict_proba(DATA.X[160:])
    )


def test_a_dataset_goes_through_searches_and_splits_with_its_types():
    data = mixed(150)
    model, told = lm.MLkNN(), lm.MLkNN(categorical_features=data.categorical_features)
    expected = cross_validate(told, data.X, data.Y, cv=KFold(3))["test_score"]
    np.testing.assert_array_equal(
        cross_validate(model, data, cv=3, error_score="raise")["test_score"], expected
    )
    search = GridSearchCV(model, {"k_neighbors": [90, 5]}, scoring="f1_macro", cv=3).fit(data, data.Y)
    assert search.best_params_ == {"k_neighbors": 5}
    assert GridSearchCV(model, {"k_neighbors": [90, 5]}, cv=3).fit(data).best_score_ > 0
    assert [len(part) for part in train_test_split(data, test_size=50)] == [100, 50]


def test_score_counts_only_known_labels():
    model = lm.LinearSVM().fit(DATA)
    Y = model.predict(DATA).astype(float)
    Y[:60, 0], Y[60:, 1] = 1 - Y[:60, 0], np.nan
    assert model.score(replace(DATA, Y=Y)) == model.score(DATA.X, y=Y) == 0.75


def test_names_and_classes():
    frame = pd.DataFrame(DATA.X, columns=DATA.feature_names)
    model = lm.LinearSVM().fit(frame, y=DATA.Y)
    assert model.feature_names_in_.tolist() == DATA.feature_names and model.classes_[3].tolist() == [0, 1]
    on_array = lm.LinearSVM().fit(DATA.X, y=DATA.Y)
    assert not hasattr(on_array, "feature_names_in_") and not hasattr(lm.LinearSVM(), "classes_")
    np.testing.assert_allclose(on_array.coef_, model.coef_)


@pytest.mark.parametrize(
    "model",
    [
        lm.MLkNN(),
        lm.LinearSVM(),
        lm.LDAML(LogisticRegression(), random_state=0),
        lm.COCOA(n_couplings=1, random_state=0),
    ],
    ids=repr,
)
def test_heavy_rows_raise_their_labels_confidence(model):
    plain = model.fit(DATA).predict_proba(DATA)[:, 3].mean()
    heavy = model.fit(DATA.X, DATA.Y, sample_weight=1 + 20 * DATA.Y[:, 3]).predict_proba(DATA.X)[:, 3].mean()
    assert heavy > plain + 0.02


def test_a_row_of_weight_zero_is_left_out_and_unused_weights_are_said():
    weighted = lm.MLkNN().fit(DATA, sample_weight=np.arange(240) < 100)
    np.testing.assert_array_equal(
        weighted.predict_proba(DATA), lm.MLkNN().fit(DATA[:100]).predict_proba(DATA)
    )
    with pytest.warns(lm.LcosMekaWarning, match="has no sample_weight"):
        lm.make_learner(KNeighborsClassifier()).fit(DATA, sample_weight=np.arange(1, 241))


def test_pandas_output_changes_nothing():
    model = lm.LDAML(lm.LinearSVM(), random_state=0)
    with sklearn.config_context(transform_output="pandas"):
        prediction = model.fit(DATA[:160]).predict_with_confidences(DATA[160:])
    np.testing.assert_array_equal(prediction.confidences, model.fit(DATA[:160]).predict_proba(DATA[160:]))
    assert_beats_a_constant(DATA.Y[160:], *prediction)
