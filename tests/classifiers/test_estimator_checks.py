"""scikit-learn's own checks, over every classifier."""

import numpy as np
import pytest
from sklearn.utils import estimator_checks
from sklearn.utils.estimator_checks import check_estimator

import lcos_meka as lm
from lcos_meka._utils.estimators import set_up
from lcos_meka.classifiers.auto import forest
from lcos_meka.classifiers.tuned import TunedClassifier

pytestmark = pytest.mark.filterwarnings("ignore")
CLASSIFIERS = [
    lm.MLkNN(),
    lm.LinearSVM(),
    lm.COCOA(n_couplings=2),
    lm.LDAML(),
    lm.LDAMLIMB(),
    lm.TunedThresholds(),
    lm.TaughtClassifier(),
    lm.ResamplingEnsemble(n_estimators=3),
    lm.ResampledClassifier(sampler="mlsol"),
    lm.MulanClassifier(),
    lm.MekaClassifier(),
    lm.RareLabelClassifier(),
    lm.LogisticClassifier(),
    lm.KernelClassifier(),
    lm.ForestClassifier(),
    lm.BoostingClassifier(),
]
_OTHER_VALUES = "its classes are not 0 and 1, which labels must be"
_ONE_COLUMN_A_CLASS = "it wants a probability for each class, and multi-label output has one for each label"
_FLAT_TARGET = "its target has one dimension, which is refused with advice to reshape it"
NOT_FOR_MULTI_LABEL = {
    "check_classifier_data_not_an_array": _OTHER_VALUES,
    "check_classifiers_classes": _OTHER_VALUES,
    "check_estimators_dtypes": _OTHER_VALUES,
    "check_fit2d_1feature": _OTHER_VALUES,
    "check_classifiers_train": _ONE_COLUMN_A_CLASS,
    "check_estimator_sparse_array": _ONE_COLUMN_A_CLASS,
    "check_estimator_sparse_matrix": _ONE_COLUMN_A_CLASS,
    "check_classifier_not_supporting_multiclass": _FLAT_TARGET,
    "check_classifiers_one_label": _FLAT_TARGET,
    "check_classifiers_one_label_sample_weights": _FLAT_TARGET,
    "check_classifiers_regression_target": _FLAT_TARGET,
    "check_supervised_y_no_nan": "NaN is how an unknown label is written",
}
# scikit-learn gives these the classes 1 and 2, so a test of their own runs them on 0 and 1.
OF_WEIGHTS = [
    "check_sample_weights_list",
    "check_sample_weights_not_an_array",
    "check_sample_weights_not_overwritten",
    "check_sample_weights_pandas_series",
    "check_sample_weights_shape",
]
_NOT_AS_COPIES = dict.fromkeys(
    ["check_sample_weight_equivalence_on_dense_data", "check_sample_weight_equivalence_on_sparse_data"],
    "a weight of 3 is not three copies: weights are scaled to a mean of 1, so that their unit does not "
    "change the penalty, and a row is one neighbour, one seed and in one fold whatever it weighs",
)
_OWN_THRESHOLDS = {"check_classifier_multioutput": "it wants every threshold to be 0.5"}
_CERTAINTY = {"check_classifiers_multilabel_output_format_predict_proba": "SMO and J48 give exactly 0 and 1"}


def left_out(classifier):
    waived = NOT_FOR_MULTI_LABEL | dict.fromkeys(OF_WEIGHTS, "it is run below")
    if isinstance(classifier, lm.MulanClassifier | lm.MekaClassifier):
        return waived | _CERTAINTY
    tuned = isinstance(classifier, lm.COCOA | lm.LDAMLIMB | TunedClassifier)
    return waived | _NOT_AS_COPIES | (_OWN_THRESHOLDS if tuned else {})


def test_no_public_classifier_is_left_out():
    public = {kind for name in lm.__all__ if isinstance(kind := getattr(lm, name), type)}
    classifiers = {kind for kind in public if issubclass(kind, lm.MultiLabelClassifier)}
    assert classifiers - {lm.MultiLabelClassifier} == set(map(type, CLASSIFIERS))


@pytest.mark.parametrize("classifier", CLASSIFIERS, ids=lambda classifier: type(classifier).__name__)
def test_the_checks_that_apply_to_multi_label_targets_pass(classifier, monkeypatch):
    monkeypatch.setattr(forest.Forest, "n_trees", 10)
    outcomes = check_estimator(
        classifier, expected_failed_checks=left_out(classifier), on_skip=None, on_fail=None
    )
    assert {o["check_name"]: str(o["exception"]) for o in outcomes if o["status"] == "failed"} == {}
    assert sum(outcome["status"] == "passed" for outcome in outcomes) >= 40


@pytest.mark.parametrize("classifier", CLASSIFIERS, ids=lambda classifier: type(classifier).__name__)
def test_the_checks_on_weights_pass_once_their_classes_are_0_and_1(classifier, monkeypatch):
    fit = type(classifier).fit

    def recoded(self, X, y, sample_weight=None):
        y = np.asarray(y)
        return fit(self, X, 1 * (y > y.min()), sample_weight=sample_weight)

    monkeypatch.setattr(forest.Forest, "n_trees", 10)
    monkeypatch.setattr(type(classifier), "fit", recoded)
    for check in OF_WEIGHTS:
        getattr(estimator_checks, check)(type(classifier).__name__, classifier)


@pytest.mark.parametrize("classifier", CLASSIFIERS, ids=lambda classifier: type(classifier).__name__)
def test_a_row_of_weight_0_is_as_good_as_absent(classifier, monkeypatch):
    monkeypatch.setattr(forest.Forest, "n_trees", 10)
    data, weights = lm.make_imbalanced(150, random_state=0), np.arange(150) % 4
    kept = weights > 0
    weighted = set_up(classifier, seed=0).fit(data.X, data.Y, sample_weight=weights)
    without = set_up(classifier, seed=0).fit(data.X[kept], data.Y[kept], sample_weight=weights[kept])
    np.testing.assert_allclose(weighted.predict_proba(data.X), without.predict_proba(data.X), atol=1e-6)
