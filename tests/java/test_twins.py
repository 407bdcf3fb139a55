"""The MEKA classifiers in the JVM that Python hosts, each held to its Python twin."""

from dataclasses import replace

import numpy as np
import pytest
from support import assert_beats_a_constant, centred, mixed, trained

from lcos_meka import (
    LDAML,
    LDAMLIMB,
    JavaError,
    MekaClassifier,
    MLkNN,
    ResamplingEnsemble,
    TaughtClassifier,
    TunedThresholds,
    WekaClassifier,
    make_learner,
)
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.jvm import java_class
from lcos_meka.java.model import JavaModel
from lcos_meka.java.options import meka_classifier
from lcos_meka.messages.kept import FITTED

CLASSES = [
    "TaughtClassifier",
    "ResamplingEnsemble",
    "TunedThresholds",
    "LDAML",
    "LDAMLIMB",
    "PythonClassifier",
]
BAYES = "-W BR -- -W NaiveBayes"
TEST = mixed(60, seed=1)


def bayes():
    return MekaClassifier("BR", "-W NaiveBayes")


def untidy():
    """Sparse, with row weights, unknown labels and a label that no row has."""
    data = mixed(as_sparse=True)
    Y = data.Y.copy()
    Y[::17, 1], Y[:, 5] = np.nan, 0
    return replace(data, Y=Y, weights=np.arange(len(Y)) % 3 + 1.0)


TWINS = {
    f"TaughtClassifier -teacher Logistic -P 1 -no-hints {BAYES}": TaughtClassifier(
        bayes(), "Logistic", random_state=None, sampling_ratio=1, hints=False
    ),
    f"ResamplingEnsemble -I 4 {BAYES}": ResamplingEnsemble(bayes(), n_estimators=4),
    'ResamplingEnsemble -I 3 -folds 2 -objective micro_f1 -samplers "mlros, lcos(k_neighbors=3)" -W RAkEL': (
        ResamplingEnsemble(
            MekaClassifier("RAkEL"),
            ["mlros", "lcos(k_neighbors=3)"],
            n_estimators=3,
            n_folds=2,
            objective="micro_f1",
        )
    ),
    f"TunedThresholds -folds 4 -objective hamming_loss {BAYES}": TunedThresholds(
        bayes(), n_folds=4, objective="hamming_loss"
    ),
    "LDAML -K 3 -prior 0.2 -W CC": LDAML(MekaClassifier("CC"), 3, doc_topic_prior=0.2),
    "LDAML -W RAkEL": LDAML(MekaClassifier("RAkEL")),
    f"LDAMLIMB {BAYES}": LDAMLIMB(bayes(), learner=WekaClassifier()),
    'LDAMLIMB -four-classes -learner J48 -topic-classifier "BR -W NaiveBayes"': LDAMLIMB(
        MekaClassifier(), learner=WekaClassifier("J48"), merge_positive=False, topic_estimator=bayes()
    ),
    'PythonClassifier -learner "Thresholds(FastMLkNN(k_neighbors=5))"': TunedThresholds(MLkNN(5)),
    "PythonClassifier -learner LinearSVM": make_learner("LinearSVM"),
}


@pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")
@pytest.mark.parametrize("data", [mixed, untidy])
@pytest.mark.parametrize("command", TWINS)
def test_cut_at_one_half_it_gives_its_python_twins_labels(command, data):
    name, _, options = command.partition(" ")
    twin = make_learner(TWINS[command], seed=7).fit(data())
    labels, confidences = MekaClassifier(name, f"-S 7 {options}").fit(data()).predict_with_confidences(TEST)
    expected = twin.predict_with_confidences(TEST)
    np.testing.assert_array_equal(labels, expected.labels)
    thresholds = getattr(twin, "thresholds_", 0.5)
    np.testing.assert_allclose(confidences, centred(expected.confidences, thresholds), atol=1e-9)
    assert 0 < labels.mean() < 1


@pytest.mark.parametrize("name", CLASSES)
def test_every_option_has_a_tooltip_and_survives_copying_by_text(name):
    (command, *_) = (command for command in reversed(TWINS) if command.startswith(f"{name} "))
    classifier = meka_classifier(command, None)
    options = list(classifier.getOptions())
    assert options != list(meka_classifier(name, None).getOptions())
    assert list(meka_classifier(name, options).getOptions()) == options
    described = java_class("java.beans.Introspector").getBeanInfo(classifier.getClass())
    for setting in described.getPropertyDescriptors():
        if setting.getWriteMethod() is not None and setting.getName() != "options":
            assert len(getattr(classifier, f"{setting.getName()}TipText")()) > 15
    assert str(classifier.getTechnicalInformation()) in classifier.globalInfo()
    assert ("-threshold 0.5" in classifier.globalInfo()) == (name != "LDAML")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("TunedThresholds -W J48", "J48 is no multi-label classifier"),
        ("TunedThresholds -folds 1", "n_folds must be a whole number of at least 2"),
        ("ResamplingEnsemble -samplers smote", "no sampler 'smote'"),
        ("TaughtClassifier -teacher nothing", "no learner 'nothing'"),
        ("LDAML -K 1", "n_topics must be"),
        ("LDAMLIMB -learner Nothing", "'Nothing' does not begin with a class's name"),
        ("PythonClassifier -learner nothing", "no learner 'nothing'"),
    ],
)
def test_mistakes_are_named(command, cause):
    with pytest.raises(JavaError, match=cause):
        MekaClassifier(command).fit(TEST)


def test_labels_that_meka_would_read_backwards_are_refused():
    text = str(with_labels_first(TEST).to_instances()).replace("{0,1}", "{1,0}", 1)
    rows = java_class("weka.core.Instances")(java_class("java.io.StringReader")(text))
    rows.setClassIndex(6)
    with pytest.raises(JavaError, match=r"declared \{1,0\}"):
        trained("TunedThresholds", rows)


def test_a_python_model_is_sent_again_when_python_has_forgotten_it():
    model = MekaClassifier("PythonClassifier -learner FastMLkNN").fit(mixed())
    before = model.predict_proba(TEST)
    FITTED.clear()
    model.model_ = JavaModel.from_bytes(model.model_.to_bytes())
    np.testing.assert_array_equal(model.predict_proba(TEST), before)


def test_a_users_python_class_trains_and_predicts_but_is_not_saved():
    model = MekaClassifier("PythonClassifier -learner sklearn.linear_model:LogisticRegression").fit(mixed())
    FITTED.clear()
    assert_beats_a_constant(mixed().Y, *model.predict_with_confidences(mixed()))
    with pytest.raises(JavaError, match="joblib"):
        model.model_.to_bytes()


@pytest.mark.parametrize(
    "command",
    [
        f"ResamplingEnsemble -I 3 {BAYES}",
        "TunedThresholds",
        "TaughtClassifier -teacher Logistic",
        "LDAML",
        "LDAMLIMB -learner FastSMO",
        "PythonClassifier -learner LinearSVM",
        "RAkEL",
    ],
)
def test_as_a_mulan_learner_it_answers_as_in_meka(command):
    """The labels are last here, and first in MEKA."""
    labels = java_class("mulan.data.LabelsMetaDataImpl")()
    for name in TEST.label_names:
        labels.addRootNode(java_class("mulan.data.LabelNodeImpl")(name))
    training, test = (data.to_instances().jobject for data in (mixed(), TEST))
    learner = java_class("lcosmeka.mulan.MekaLearner")(meka_classifier(command, None)).makeCopy()
    learner.build(java_class("mulan.data.MultiLabelInstances")(training, labels))
    outputs = np.array(java_class("lcosmeka.data.Models").outputs(learner, test, 6)).reshape(-1, 2, 6)
    expected = MekaClassifier(command).fit(mixed()).predict_with_confidences(TEST)
    np.testing.assert_array_equal(outputs[:, 0], expected.labels)
    np.testing.assert_allclose(outputs[:, 1], expected.confidences, atol=1e-12)
