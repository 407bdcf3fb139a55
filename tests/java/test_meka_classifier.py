"""MEKA's classifiers as seen from Python."""

import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import f1_score, hamming_loss
from sklearn.preprocessing import minmax_scale
from support import first_columns

from lcos_meka import (
    LDAML,
    DataError,
    JavaError,
    LcosMekaWarning,
    MekaClassifier,
    MulanClassifier,
    ParameterError,
    TunedThresholds,
    WekaClassifier,
    from_instances,
    load_model,
    make_imbalanced,
    save_model,
)
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.installation import PLUGIN_JAR
from lcos_meka.java.jvm import java_class
from lcos_meka.java.meka import check_savable

DATA = make_imbalanced(400, random_state=0)
DATA = replace(DATA, X=minmax_scale(DATA.X))
TRAINING, TEST = DATA.take(slice(280)), DATA.take(slice(280, None))
SMALL = first_columns(DATA.take(slice(50)), 10, 4)
REGRESSION = "-W CR -- -W LinearRegression"
# With its defaults each of these fails with that message, and with those options it works.
NEEDS_OPTIONS = {
    "multilabel.MLCBMaD": ("at most the number of labels", "-size 3"),
    "multilabel.MULAN": ("fewer than 5 labels", "-S BR"),
    "multilabel.PLST": ("LinearRegression", f"-size 3 {REGRESSION}"),
    "multilabel.PMCC": ("-Is 20 -M 10", "-Is 20 -M 10"),
    "multilabel.meta.FilteredClassifier": ("a filter that needs no class", "-F weka.filters.AllFilter"),
    "multitarget.meta.FilteredClassifier": ("a filter that needs no class", "-F weka.filters.AllFilter"),
}
# WARAM never trains, and Maniac with a regressor takes minutes on any data.
ONLY_FAILS = {
    "multilabel.neurofuzzy.WARAM": "declares no capabilities",
    "multilabel.Maniac": "LinearRegression",
}
ALWAYS_THE_COMMONEST_SET = ("MajorityLabelset", "MajorityLabelsetUpdateable", "PSUpdateable")


def with_unknown_rows(data):
    Y = data.Y.copy()
    Y[::5] = np.nan
    return replace(data, Y=Y)


def concrete_classes():
    classifier, modifier = (
        java_class("meka.classifiers.MultiXClassifier"),
        java_class("java.lang.reflect.Modifier"),
    )
    with zipfile.ZipFile(PLUGIN_JAR.with_name("meka-1.9.9.jar")) as jar:
        files = [name for name in jar.namelist() if name.startswith("meka/classifiers/") and "$" not in name]
    for name in (file.removesuffix(".class").replace("/", ".") for file in files if file.endswith(".class")):
        found = java_class(name).class_
        if classifier.class_.isAssignableFrom(found) and not modifier.isAbstract(found.getModifiers()):
            yield name


def try_class(name):
    short, data = name.removeprefix("meka.classifiers."), SMALL
    if short in ONLY_FAILS:
        with pytest.raises(JavaError, match=ONLY_FAILS[short]):
            MekaClassifier(name).fit(data)
        return
    if short.endswith(("meta.EM", "meta.CM")):
        with pytest.raises(JavaError, match="needs training rows whose labels are unknown"):
            MekaClassifier(name).fit(data)
        data = with_unknown_rows(data)
    cause, options = NEEDS_OPTIONS.get(short, (None, None))
    if cause:
        with pytest.raises(JavaError, match=cause):
            MekaClassifier(name).fit(data)
    model = MekaClassifier(name, options).fit(data)
    labels, confidences = model.predict_with_confidences(SMALL)
    assert np.array_equal(labels, confidences >= 0.5)
    assert confidences.min() >= 0 and confidences.max() <= 1
    assert labels.any() or short.endswith(ALWAYS_THE_COMMONEST_SET)
    if model.scale_.tolist() == [0, 0.5, 1]:
        scores = model._scores(SMALL.X)
        assert scores.min() >= 0 and scores.max() <= 1 + 1e-9, "its scores are no probabilities"
    try:
        check_savable(model)
        saving = nullcontext()
    except ParameterError:
        saving = pytest.raises(JavaError, match="cannot be saved")
    with saving:
        model.model_.to_bytes()


def test_every_concrete_class_works_or_names_the_cause_and_is_known_to_be_savable_or_not(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    names, failures = list(concrete_classes()), {}
    for name in names:
        try:
            try_class(name)
        except (Exception, pytest.fail.Exception) as error:
            failures[name] = repr(error)
    assert len(names) == 68 and failures == {}


@pytest.mark.parametrize(
    "command", ["RAkEL", "FW", "RandomSubspaceML", "RT", "ARAMNetwork", "BaggingML -I 3 -W RAkEL"]
)
def test_scores_that_are_no_probabilities_get_a_sensible_cut_that_a_saved_model_keeps(command, tmp_path):
    model = MekaClassifier(command).fit(TRAINING)
    labels, confidences = model.predict_with_confidences(TEST)
    assert confidences.min() >= 0 and confidences.max() <= 1
    assert 0.7 < labels.sum() / TEST.Y.sum() < 1.4
    constant = np.broadcast_to(TRAINING.Y.mean(axis=0) > 0.5, TEST.Y.shape)
    assert f1_score(TEST.Y, labels, average="macro") > f1_score(TEST.Y, constant, average="macro") + 0.1
    np.testing.assert_array_equal(model.predict(TEST.take([7])), labels[[7]])  # Test rows set nothing.
    save_model(model, tmp_path / "saved.model")
    np.testing.assert_array_equal(load_model(tmp_path / "saved.model").predict_proba(TEST), confidences)


def mekas_own(command, threshold):
    name, *options = command.split()
    classifier = java_class("weka.classifiers.AbstractClassifier").forName(name, options)
    training, test = (with_labels_first(part).to_instances().jobject for part in (TRAINING, TEST))
    return java_class("meka.classifiers.multilabel.Evaluation").evaluateModel(
        classifier, training, test, str(threshold), "3"
    )


@pytest.mark.parametrize(
    ("name", "threshold"),
    [("RAkEL", "PCut1"), ("RAkEL", "PCutL"), ("RT", "PCut1"), ("BR", "PCutL"), ("BR", 0.3), ("CC", 0.5)],
)
def test_the_figures_are_exactly_mekas(name, threshold):
    model = MekaClassifier(name, threshold=threshold).fit(TRAINING)
    theirs, ours = mekas_own(f"meka.classifiers.multilabel.{name}", threshold), model.evaluate(TEST)
    assert hamming_loss(TEST.Y, model.predict(TEST)) == pytest.approx(theirs.output["Hamming loss"])
    assert {"Accuracy", "Hamming loss", "Rank loss", "Accuracy (per label)"} <= set(ours.measures)
    for measure, value in ours.measures.items():
        np.testing.assert_array_equal(value, np.array(theirs.output[measure]), measure)
    assert str(theirs).split("== ")[-2] in str(ours)  # The section on predictive performance.


def test_probabilities_are_passed_on_untouched():
    theirs = np.array(mekas_own("meka.classifiers.multilabel.BR", 0.5).allPredictions())
    np.testing.assert_array_equal(MekaClassifier().fit(TRAINING).predict_proba(TEST), theirs)


def test_evaluate_scores_what_predict_gives_and_finds_the_labels_by_name():
    model = MekaClassifier("RAkEL").fit(TRAINING)
    loss = hamming_loss(TEST.Y, model.predict(TEST))
    turned = replace(TEST, Y=TEST.Y[:, ::-1], columns=(*TEST.features, *TEST.columns[:-7:-1]))
    for test in ([TEST], [turned], [TEST.X, TEST.Y]):
        assert model.evaluate(*test).measures["Hamming loss"] == pytest.approx(loss)
    with pytest.raises(DataError, match="true labels are needed"):
        model.evaluate(TEST.X)


def test_pcut_says_when_there_are_too_few_rows():
    with pytest.raises(JavaError, match="1 are too few"):
        MekaClassifier(threshold="PCutL").fit(TRAINING).predict(TEST.take([0]))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["EM", "CM"])
def test_the_semi_supervised_get_the_rows_whose_labels_are_unknown(name):
    model = MekaClassifier(name, "-I 1").fit(with_unknown_rows(SMALL))
    field = java_class("meka.classifiers.multilabel.meta.EM").class_.getDeclaredField("D_")
    field.setAccessible(True)
    np.testing.assert_array_equal(from_instances(field.get(model.model_.jobject)).X, SMALL.X[::5])


def test_the_aram_networks_say_that_they_need_scaled_features():
    with pytest.raises(JavaError, match="scaled to between 0 and 1"):
        MekaClassifier("ARAMNetwork").fit(replace(SMALL, X=SMALL.X * 10 - 5))


def test_an_unsavable_class_is_refused_at_any_depth_before_training():
    for model in (MekaClassifier("HOMER"), TunedThresholds(MekaClassifier("BaggingML", "-W CCq"))):
        with pytest.raises(ParameterError, match="MEKA cannot save it"):
            check_savable(model)


def test_confidences_that_are_not_numbers_are_an_error():
    X = SMALL.X.copy()
    X[0, 0] = np.nan
    with pytest.raises(JavaError, match="BPNN gave confidences that are not numbers"):
        MekaClassifier("BPNN", "-E 5").fit(SMALL).predict(replace(SMALL, X=X))


def test_short_names_resolve_at_any_depth():
    options = MekaClassifier("BaggingML", "-I 2 -W BR -- -W Logistic").fit(SMALL).model_.jobject.getOptions()
    assert {"meka.classifiers.multilabel.BR", "weka.classifiers.functions.Logistic"} <= set(options)


@pytest.mark.parametrize("name", ["RAkEL", "RAkELd"])
def test_rakel_refuses_two_labels_so_br_learns_ldamls_topics_in_its_place(name):
    with pytest.raises(JavaError, match="Lower -k, or use BR"):
        MekaClassifier(name).fit(SMALL.X, SMALL.Y[:, :2])
    model = LDAML(MekaClassifier(name, "-W NaiveBayes"), random_state=0).fit(SMALL).topic_model_
    assert model.classname.endswith(".BR") and "weka.classifiers.bayes.NaiveBayes" in model.options


@pytest.mark.parametrize(
    "model", [MulanClassifier("RAkEL"), MekaClassifier("CC", "-W SMO"), WekaClassifier()]
)
def test_threads_that_share_a_model_get_the_serial_answers(model):
    model.fit(TEST.X, TEST.Y[:, 0] if isinstance(model, WekaClassifier) else TEST.Y)
    parts = [DATA.X[start : start + 200] for start in range(0, 200, 20)]
    serial = list(map(model.predict_proba, parts))
    with ThreadPoolExecutor(4) as pool:
        assert all(map(np.array_equal, pool.map(model.predict_proba, parts * 8), serial * 8))


def test_cross_validation_of_a_sorted_file_scores_as_that_of_a_shuffled_one():
    rng = np.random.default_rng(0)
    Y = np.eye(3)[np.arange(300) // 100]
    X, shuffled = Y + rng.normal(scale=0.2, size=Y.shape), rng.permutation(300)
    model = MekaClassifier("BR", "-W FastSMO")
    expected = model.cross_validate(X[shuffled], Y[shuffled], folds=3).measures["Exact match"]
    with pytest.warns(LcosMekaWarning, match="sorted by their labels"):
        found = model.cross_validate(X, Y, folds=3).measures["Exact match"]
    assert found == pytest.approx(expected, abs=0.03) and found > 0.9
