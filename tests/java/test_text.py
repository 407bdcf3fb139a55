"""String and date attributes through the Java filters and classifiers."""

import re

import numpy as np
import pytest
from sklearn.metrics import f1_score
from support import ANY_FILTER, LCOS_FILTER, assert_same_rows, centred, java, trained

from lcos_meka import (
    LCOS,
    LDAML,
    LDAMLIMB,
    Dataset,
    JavaError,
    MekaClassifier,
    MulanClassifier,
    ResampledClassifier,
    ResamplingEnsemble,
    TunedThresholds,
    WekaClassifier,
    make_learner,
)
from lcos_meka.bridge import service
from lcos_meka.features.step import FeatureStep
from lcos_meka.java.jvm import call, java_class
from lcos_meka.java.model import JavaModel
from lcos_meka.messages.kept import FITTED
from lcos_meka.messages.message import unpack

SHARES = {"billing": 0.45, "login": 0.35, "crash": 0.15, "refund": 0.12}
DECLARED = {
    "ticket_id": "string",
    "body": "string",
    "opened": "date yyyy-MM-dd",
    "plan": "{free,pro}",
    "age": "numeric",
    "vector": "string",
}
SVM = "-W BR -- -W FastSMO -- -M"
WORDS = "-doNotCheckForModifiedClassAttribute -F weka.filters.unsupervised.attribute.StringToWordVector"
WRAPPERS = ["ResampledClassifier", "ResamplingEnsemble -I 2", "TunedThresholds", "LDAML", "LDAMLIMB"]


def tickets_text(n_rows, seed, columns=("ticket_id", "body", "opened", "plan", "age"), labels_last=False):
    """An ARFF file in which one word of the text gives each label away."""
    rng, lines = np.random.default_rng(seed), []
    for number in range(n_rows):
        on = [rng.random() < share for share in SHARES.values()]
        words = [f"{name}ish" for name, is_on in zip(SHARES, on, strict=True) if is_on]
        words += list(rng.choice(["the", "app", "again", "naïve", "ошибка", "today", f"batch{seed}"], 4))
        cells = {
            "ticket_id": f"T{seed}x{number}",
            "body": "?" if number == 5 else f"'{' '.join(rng.permutation(words))}'",
            "opened": str(np.datetime64("2024-01-01") + rng.integers(300)),
            "plan": rng.choice(["free", "pro"]),
            "age": f"{rng.normal() + on[0]:.2f}",
            "vector": f"'{np.round(np.array(on) + rng.normal(0, 0.2, 4), 3).tolist()}'",
        }
        parts = [[str(int(is_on)) for is_on in on], [cells[name] for name in columns]]
        lines.append(",".join(parts[labels_last] + parts[not labels_last]))
    parts = [[f"{name} {{0,1}}" for name in SHARES], [f"{name} {DECLARED[name]}" for name in columns]]
    header = [f"@attribute {line}" for line in parts[labels_last] + parts[not labels_last]]
    return "\n".join([f"@relation 'tickets: -C {-4 if labels_last else 4}'", *header, "@data", *lines, ""])


def tickets(n_rows=90, seed=0, labels_last=False, **options):
    text = java_class("java.io.StringReader")(tickets_text(n_rows, seed, labels_last=labels_last, **options))
    rows = java_class("weka.core.Instances")(text)
    rows.setClassIndex(-1 if labels_last else 4)
    return rows


def confidences(classifier, rows):
    models = java_class("lcosmeka.data.Models")
    return np.array(call("predicting", lambda: models.distributions(classifier, rows, 4))).reshape(-1, 4)


def assert_reads_the_text(labels, rows):
    """The best constant has a macro-F1 of about 0.4."""
    assert f1_score(Dataset.from_instances(rows).Y, labels, average="macro") > 0.75


@pytest.fixture
def operations(monkeypatch):
    """Those that Java asks Python for."""
    asked, answer = [], service.answer

    def recording(request):
        asked.extend(unpack(request).get("operation", ["resample"]))
        return answer(request)

    monkeypatch.setattr(service, "answer", recording)
    return asked


def svm():
    return MekaClassifier("BR", "-W FastSMO -- -M")


TWINS = {
    f'ResampledClassifier -F "{LCOS_FILTER} -S 7" {SVM}': ResampledClassifier(svm(), LCOS(random_state=7)),
    f"ResamplingEnsemble -S 7 -I 3 {SVM}": ResamplingEnsemble(svm(), n_estimators=3),
    f"TunedThresholds -S 7 {SVM}": TunedThresholds(svm()),
    f"LDAML -S 7 {SVM}": LDAML(svm()),
    f"LDAMLIMB -S 7 -learner FastSMO {SVM}": LDAMLIMB(svm(), learner=WekaClassifier("FastSMO")),
    "PythonClassifier -S 7 -learner Thresholds(Logistic)": "Thresholds(Logistic)",
}


@pytest.mark.parametrize("command", TWINS)
def test_it_learns_from_text_as_its_python_twin_does_and_still_after_saving(command):
    training, test = tickets(), tickets(50, seed=1)
    twin = make_learner(TWINS[command], seed=7).fit(Dataset.from_instances(training))
    expected = twin.predict_with_confidences(Dataset.from_instances(test))
    saved = JavaModel(trained(command, training)).to_bytes()
    FITTED.clear()
    found = confidences(JavaModel.from_bytes(saved).jobject, test)
    np.testing.assert_array_equal(found >= 0.5, expected.labels)
    thresholds = getattr(twin, "thresholds_", 0.5)
    np.testing.assert_allclose(found, centred(expected.confidences, thresholds), atol=1e-9)
    assert_reads_the_text(found >= 0.5, test)


@pytest.mark.parametrize("columns", [("body",), ("vector",), ("opened", "age"), ("ticket_id", "age")])
def test_each_kind_of_column_alone_gives_the_twins_answers(columns):
    training, test = tickets(columns=columns), tickets(30, seed=1, columns=columns)
    twin = LDAML(svm(), random_state=1).fit(Dataset.from_instances(training))
    found = confidences(trained(f"LDAML {SVM}", training), test)
    np.testing.assert_allclose(found, twin.predict_proba(Dataset.from_instances(test)), atol=1e-9)
    assert found.std(axis=0).max() > 0.1


def test_the_texts_of_other_folds_which_a_header_holds_too_teach_nothing():
    both = java_class("weka.core.Instances")(
        java_class("java.io.StringReader")(tickets_text(90, 0) + tickets_text(30, 1).partition("@data")[2])
    )
    both.setClassIndex(4)
    model = trained(f"ResampledClassifier {SVM}", java_class("weka.core.Instances")(both, 0, 90))
    assert "body:batch0" in model.getModel() and "batch1" not in model.getModel()
    assert b"T0x1" not in JavaModel(model).to_bytes()


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_python_is_never_asked_for_a_test_set(wrapper, operations):
    for columns in (("body",), ("ticket_id", "age")):
        model = trained(wrapper, tickets(40, columns=columns))
        operations.clear()
        confidences(model, tickets(10, seed=1, columns=columns))
        assert operations == []
    assert "Not used, since it is named like an ID" in model.getModel()


def test_a_row_that_is_in_no_data_set_gets_the_same_answer():
    model, test = trained(f"TunedThresholds {SVM}", tickets()), tickets(5, seed=1)
    expected, header = confidences(model, test), java_class("weka.core.Instances")(test, 0)
    for row, answer in zip(test, expected, strict=True):
        row.setDataset(header)
        np.testing.assert_array_equal(model.distributionForInstance(row), answer)


@pytest.mark.parametrize("wrapper", ["ResampledClassifier", "ResamplingEnsemble -I 2", "TunedThresholds"])
@pytest.mark.parametrize(
    "inner",
    [
        f"meka.classifiers.multilabel.meta.FilteredClassifier -- {WORDS} {SVM}",
        "BaggingML -- -I 2 -W PythonClassifier -- -learner Logistic",
        "PythonClassifier -- -learner Logistic",
    ],
    ids=["filtered", "bagged", "python"],
)
def test_strings_stay_with_a_classifier_that_reads_them(wrapper, inner, operations):
    test = tickets(50, seed=1, columns=("age", "body"))
    found = confidences(trained(f"{wrapper} -W {inner}", tickets(columns=("age", "body"))), test)
    assert "fit_features" not in operations
    assert_reads_the_text(found >= 0.5, test)


def test_br_which_would_hand_its_base_classifier_the_wrong_strings_gets_numbers():
    training, test = tickets(), tickets(50, seed=1)
    words = f"-W BR -- -W weka.classifiers.meta.FilteredClassifier -- {WORDS} -W FastSMO"
    assert_reads_the_text(confidences(trained(f"ResampledClassifier {words}", training), test) >= 0.5, test)
    with pytest.raises(JavaError, match="NaiveBayesMultinomialText reads only strings"):
        trained("TunedThresholds -W BR -- -W NaiveBayesMultinomialText", training)


@pytest.mark.parametrize("outer", ["", "TunedThresholds -W"])
def test_a_text_that_the_filter_ignores_is_not_learned_from(outer, operations):
    options = f'-F "{LCOS_FILTER} -ignore body" {SVM}'
    command = f"{outer} ResampledClassifier {'--' if outer else ''} {options}".strip()
    found, test = trained(command, tickets(columns=("body", "age"))), tickets(9, columns=("body", "age"))
    expected = trained(command.replace(" -ignore body", ""), tickets(columns=("age",)))
    np.testing.assert_array_equal(
        confidences(found, test), confidences(expected, tickets(9, columns=("age",)))
    )


def test_ids_alone_are_refused_with_the_cause():
    with pytest.raises(JavaError, match="no column to learn from"):
        trained("TunedThresholds", tickets(columns=("ticket_id",)))


@pytest.mark.parametrize("labels_last", [False, True])
def test_mulans_resampled_learner_reads_text(labels_last):
    training, test = (tickets(n_rows, seed, labels_last) for n_rows, seed in ((90, 0), (50, 1)))
    training.setClassIndex(-1)
    test.setClassIndex(-1)
    labels = java_class("mulan.data.LabelsMetaDataImpl")()
    for name in SHARES:
        labels.addRootNode(java_class("mulan.data.LabelNodeImpl")(name))
    base = java_class("weka.classifiers.functions.SMO")()
    relevance = java_class("mulan.classifier.transformation.BinaryRelevance")(base)
    learner = java_class("lcosmeka.mulan.ResampledLearner")(relevance)
    learner.build(java_class("mulan.data.MultiLabelInstances")(training, labels))
    outputs = java_class("lcosmeka.data.Models").outputs(learner.makeCopy(), test, 4)
    found = np.array(outputs).reshape(-1, 2, 4)[:, 0]
    twin = ResampledClassifier(MulanClassifier("BR"), LCOS(random_state=1))
    expected = twin.fit(Dataset.from_instances(training)).predict(Dataset.from_instances(test))
    np.testing.assert_array_equal(found, expected)
    assert_reads_the_text(found, test)


@pytest.mark.parametrize("columns", [("body",), ("ticket_id", "body", "opened", "age")])
@pytest.mark.parametrize("name", [LCOS_FILTER, ANY_FILTER])
def test_a_filtered_table_keeps_its_columns_and_its_text_counts_in_the_distances(name, columns):
    rows, chosen = tickets(columns=columns), java_class(name)()
    chosen.setInputFormat(rows)
    result = java_class("weka.filters.Filter").useFilter(rows, chosen)
    assert result.equalHeadersMsg(rows) is None and len(result) > len(rows)
    data, found = Dataset.from_instances(rows), Dataset.from_instances(result)
    sampler = LCOS(random_state=1)
    expected = sampler.resample(data)
    assert_same_rows(found, expected)
    for column, same in zip(found.sources, expected.sources, strict=True):
        np.testing.assert_array_equal(found.texts(column), expected.texts(same))
    numbers = FeatureStep.fitted_to(data).encoded(data)
    np.testing.assert_array_equal(LCOS(random_state=1).fit(numbers).parents_, sampler.parents_)


def test_mekas_command_line_saves_a_text_model_that_another_jvm_opens(tmp_path):
    for name, seed in (("training", 0), ("test", 1)):
        (tmp_path / f"{name}.arff").write_text(tickets_text(90, seed, labels_last=True), encoding="utf-8")
    tuned, common = "meka.classifiers.multilabel.meta.TunedThresholds", ("-T", "test.arff", "-threshold", 0.5)
    first = java(tuned, "-t", "training.arff", *common, "-d", "text.model", *SVM.split(), cwd=tmp_path)
    again = java(tuned, "-l", "text.model", *common, cwd=tmp_path)
    assert "Used as free text: 'body'; as dates: 'opened'" in first.stdout, first.stderr
    scores = [re.findall(r"^Exact match\s+(\S+)", run.stdout, re.MULTILINE) for run in (first, again)]
    assert scores[0] == scores[1] and float(scores[0][0]) > 0.8
