import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import LinearSVC
from support import assert_beats_a_constant, mixed

import lcos_meka as lm
from lcos_meka.classifiers.ldaml import topic_bits
from lcos_meka.schema.inputs import as_dataset

CLASSIFIERS = {
    "mlknn": lm.MLkNN(),
    "svm": lm.LinearSVM(),
    "cocoa": lm.COCOA(random_state=0),
    "cocoa-smo": lm.COCOA(lm.WekaClassifier(), n_couplings=2, random_state=0),
    "ldaml-homer": lm.LDAML(lm.MulanClassifier("HOMER", "Logistic"), random_state=0),
    "ldaml-rakel": lm.LDAML(lm.MulanClassifier("RAkEL"), random_state=0),
    "ldaml-imb": lm.LDAMLIMB(lm.MekaClassifier("CC"), random_state=0),
    "thresholds": lm.TunedThresholds(lm.MulanClassifier("BR", "Logistic"), random_state=0),
    "ensemble": lm.ResamplingEnsemble(n_estimators=4, random_state=0),
    "resampled": lm.ResampledClassifier(lm.LinearSVM(), lm.LCOS(), random_state=0),
}
every_classifier = pytest.mark.parametrize("classifier", CLASSIFIERS.values(), ids=CLASSIFIERS)


@every_classifier
def test_it_learns_and_survives_pickling_and_saving(classifier, tmp_path):
    training, test = mixed(300).take(slice(200)), mixed(300).take(slice(200, None))
    model = clone(classifier).fit(training)
    labels, confidences = model.predict_with_confidences(test)
    assert_beats_a_constant(test.Y, labels, confidences)
    assert confidences.shape == test.Y.shape and 0 <= confidences.min() < confidences.max() <= 1
    lm.save_model(model, tmp_path / "model")
    for copy in (pickle.loads(pickle.dumps(model)), lm.load_model(tmp_path / "model")):
        np.testing.assert_array_equal(copy.predict(test), labels)
        np.testing.assert_array_equal(copy.predict_proba(test), confidences)


@every_classifier
def test_arrays_with_categorical_features_equal_a_dataset(classifier):
    data = mixed(100)
    features = as_dataset(data.X, data.Y, data.categorical_features).features
    named_alike = lm.Dataset.from_columns(data.X, data.Y, features, [f"y{j}" for j in range(6)])
    on_arrays = clone(classifier).set_params(categorical_features=data.categorical_features)
    expected = clone(classifier).fit(named_alike).predict_proba(named_alike)
    np.testing.assert_array_equal(on_arrays.fit(data.X, data.Y).predict_proba(data.X), expected)


@every_classifier
@pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")
def test_sparse_rows_with_unknown_and_empty_labels_train(classifier):
    data = mixed(100, as_sparse=True)
    data.Y[::9, 1], data.Y[:, 5] = np.nan, 0
    labels = clone(classifier).fit(data).predict(data)
    assert labels[:, 0].any() and not labels[:, 5].any()


@pytest.mark.parametrize(
    "classifier",
    [
        lm.LDAML(RandomForestClassifier(10), random_state=0),
        lm.LDAMLIMB(OneVsRestClassifier(LinearSVC()), learner=LogisticRegression(), random_state=0),
        lm.COCOA(LinearSVC(), random_state=0),
        lm.ResamplingEnsemble(
            OneVsRestClassifier(LogisticRegression()), "mlros", n_estimators=3, random_state=0
        ),
    ],
)
def test_scikit_learns_own_estimators_can_be_wrapped_but_not_saved(classifier, tmp_path):
    data = lm.make_imbalanced(200, random_state=0)
    assert_beats_a_constant(data.Y[140:], *classifier.fit(data[:140]).predict_with_confidences(data[140:]))
    with pytest.raises(lm.ParameterError, match="no pickles"):
        lm.save_model(classifier, tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_mlknn_equals_mulans(public):
    training, test = public("emotions").take(slice(400)), public("emotions").take(slice(400, None))
    ours, mulans = (m.fit(training).predict_proba(test) for m in (lm.MLkNN(), lm.MulanClassifier("MLkNN")))
    np.testing.assert_allclose(ours, mulans, rtol=0, atol=1e-9)


def test_columns_are_found_by_name_and_values_by_their_text():
    frame = pd.DataFrame({"size": np.arange(40.0), "soil": pd.Categorical(["clay", "sand"] * 20)})
    model = lm.LinearSVM().fit(frame, np.column_stack([frame["soil"] == "sand", frame["size"] > 20]))
    assert model.feature_names_in_.tolist() == ["size", "soil"]
    assert model.predict(pd.DataFrame({"SOIL": ["sand"], "other": [1], "size": [2.0]})).tolist() == [[1, 0]]
    with pytest.raises(lm.DataError, match="needs 'soil'"):
        model.predict(frame[["size"]])
    with pytest.warns(lm.LcosMekaWarning, match="'peat'"):
        model.predict(pd.DataFrame({"soil": ["peat"], "size": [2.0]}))


def test_topic_bits_part_two_families_of_labels():
    bits = topic_bits(np.repeat([[1, 1, 0, 0], [0, 0, 1, 1]], 20, axis=0) == 1, 2, 0.1, 0)
    assert (
        sorted(map(tuple, np.unique(bits, axis=0))) == [(0, 1), (1, 0)]
        and np.ptp(bits[:20], axis=0).max() == 0
    )


def test_row_weights_reach_weka():
    data = mixed(100)
    heavy = replace(data, weights=np.where(data.Y[:, 5] == 1, 100.0, 1.0))
    assert [lm.MulanClassifier("BR", "ZeroR").fit(d).predict(data)[0, 5] for d in (data, heavy)] == [0, 1]
